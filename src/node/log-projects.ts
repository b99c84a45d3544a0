/**
 * dsh and Claude Code name a folder after each working folder. The names lose detail, so a match only
 * says that a log is worth opening.
 */

import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { isFullPath, pathBelow } from '../../engine/sessions/readers/working-folder';

interface Naming {
  keyOf: (folder: string) => string;
  /** Longer keys are cut here. */
  longest: number;
}

const escapeUnit = (unit: string): string => `~${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;

export const DSH_NAMING: Naming = {
  keyOf: (folder) =>
    `--${folder
      .replace(/[/\\:]+/g, '-')
      .replace(/[^\w.-]/g, escapeUnit)
      .replace(/^-+/, '')}`,
  longest: 253,
};

export const CLAUDE_NAMING: Naming = { keyOf: (folder) => folder.replace(/[^a-z0-9]/gi, '-'), longest: 200 };

function realFolder(folder: string): string {
  try {
    return realpathSync.native(folder);
  } catch {
    // A folder that is gone, or is on another machine, has only the spelling given.
    return folder;
  }
}

function spellingsOf(vaultFolder: string): string[] {
  const given = isFullPath(vaultFolder) ? vaultFolder : resolve(vaultFolder);
  return [given, realFolder(given)];
}

/** `pathBelow`, following symbolic links and this disk's rule on letter case. */
export function folderInVault(cwd: string | undefined, vaultFolder: string): string | null {
  if (cwd === undefined || !isFullPath(cwd)) return null;
  const below = (folder: string): string | undefined =>
    spellingsOf(vaultFolder)
      .map((vault) => pathBelow(folder, vault))
      .find((path) => path !== null);
  return pathBelow(cwd, vaultFolder) ?? below(cwd) ?? below(realFolder(cwd)) ?? null;
}

/** Tests whether a project folder's name could stand for the vault or a folder inside it. */
export function projectFilter(vaultFolder: string, { keyOf, longest }: Naming): (name: string) => boolean {
  const keys = spellingsOf(vaultFolder)
    .map((folder) => folder.replace(/[\\/]+$/, ''))
    .flatMap((folder) => [folder, folder.normalize('NFC'), folder.normalize('NFD')])
    .map((folder) => `${keyOf(folder)}-`.slice(0, longest).toLowerCase());
  return (name) => keys.some((key) => `${name.toLowerCase()}-`.startsWith(key));
}
