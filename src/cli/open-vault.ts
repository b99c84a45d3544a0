import { existsSync, readdirSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { DEFAULT_ROOT, ROOT_MARKER } from '../../engine/cards/layers';
import { LemmaError } from '../../engine/errors';
import { Vault } from '../../engine/vault';
import { expandHome } from '../node/home';
import { deviceOf } from '../node/device';
import { isFolder, NodeFiles } from '../node/node-files';

const VAULT_SIGNS = [
  '.obsidian',
  ...['memory', 'strategy', 'inbox', 'config.md'].map((name) => join(DEFAULT_ROOT, name)),
];

/** The given folder, else the nearest vault at or above the working folder, else the working folder itself. */
export function findVault(given: string | undefined): string {
  if (given !== undefined) {
    const folder = resolve(expandHome(given));
    if (given !== '' && isFolder(folder)) return folder;
    throw new LemmaError(
      'not_found',
      `${given || '""'} is not a folder. Give the vault's folder with --vault.`,
    );
  }
  for (let folder = process.cwd(); folder !== dirname(folder); folder = dirname(folder)) {
    if (isVault(folder)) return folder;
  }
  return process.cwd();
}

function isVault(folder: string): boolean {
  if (VAULT_SIGNS.some((sign) => existsSync(join(folder, sign)))) return true;
  try {
    const entries = readdirSync(folder, { withFileTypes: true });
    return entries.some((entry) => entry.isDirectory() && existsSync(join(folder, entry.name, ROOT_MARKER)));
  } catch {
    return false; // A folder that cannot be listed is nobody's vault.
  }
}

export function openVault(folder: string, scope?: string[]): Promise<Vault> {
  const files = new NodeFiles(folder, 'blocking');
  return Vault.open({
    files,
    scope,
    folder: files.folder,
    ...deviceOf(files.folder),
    now: Date.now,
    breathe: () => undefined,
  });
}

/** Shells complete to absolute paths, so one that lies inside the vault is accepted. */
export function pathInVault(folder: string, typed: string): string {
  const inside = relative(folder, typed);
  return isAbsolute(typed) && !inside.startsWith('..') ? inside : typed;
}
