import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir, hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { digest, randomId } from '../../engine/files/text-file';

/**
 * One id for the desktop plugin and the command line. It includes the vault's place,
 * since two copies of a vault on one machine are two writers.
 */
export function deviceId(vaultFolder: string): string {
  return digest(`${machineId()}\n${vaultFolder}`).slice(0, 12);
}

function machineId(): string {
  const file = join(homedir(), '.lemma-memory', 'device-id');
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, `${randomId(16)}\n`, { flag: 'wx' });
  } catch {
    // It exists already, or a sandbox keeps the home folder read-only.
  }
  try {
    return readFileSync(file, 'utf8').trim();
  } catch {
    return hostname();
  }
}
