import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir, hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { digest, randomId } from '../../engine/files/text-file';
import type { Host } from '../../engine/host';

const ownFile = (name: string): string => join(homedir(), '.lemma-memory', name);

/**
 * One id for the desktop plugin and the command line. It includes the vault's place,
 * since two copies of a vault on one machine are two writers.
 */
export function deviceOf(vaultFolder: string): Pick<Host, 'device' | 'ledgerCopy'> {
  const device = digest(`${machineId()}\n${vaultFolder}`).slice(0, 12);
  const file = ownFile(`ledger-${device}.md`);
  const read = (): string => {
    try {
      return readFileSync(file, 'utf8');
    } catch {
      return ''; // Nothing has been erased.
    }
  };
  const append = (lines: string): void => {
    try {
      appendFileSync(file, lines, { mode: 0o600 });
    } catch {
      // A sandbox keeps the home folder read-only. The ledger in the root still holds.
    }
  };
  return { device, ledgerCopy: { read, append } };
}

function machineId(): string {
  const file = ownFile('device-id');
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
