/** What this device knows of its last purge: which ledger it was for, which files were clean, and what the user should hear. */
import { readState, writeState } from '../files/device-state';
import { within } from '../files/paths';
import type { Change } from '../store/draft';
import type { Stamp, Stamps } from '../store/root-search';
import { linesOf } from '../text/lines';
import { pairKey, textKey } from '../text/term-key';
import type { Vault } from '../vault';
import { isLineByLine } from './scrub';

export const PURGE_STATE = 'purged';
const STRUCK_STATE = 'struck';

const keyOf = (path: string, stat: Stamp | null): number =>
  pairKey(pairKey(textKey(path), (stat?.stamp ?? 0) * 1000), stat?.size ?? 0);
const listOf = <T>(value: unknown): T[] => (Array.isArray(value) ? (value as T[]) : []);

/** The files that no purge has checked against this ledger as they now are. */
export async function readPurged(
  vault: Vault,
  files: Stamps,
): Promise<{ isForLedger: boolean; unchecked: string[] }> {
  const state = await readState(vault, PURGE_STATE);
  const isForLedger = state.get('ledger') === vault.erasures.signature;
  const clean = new Set(isForLedger ? listOf<number>(state.get('clean')) : []);
  const unchecked = [...files].filter(([path, stat]) => !clean.has(keyOf(path, stat))).map(([path]) => path);
  return { isForLedger, unchecked };
}

/** A sync tool can bring a file back with the stamp that it had, so one that needed cleaning is not noted as clean. */
export function untouched(files: Stamps, changes: readonly Change[]): Stamps {
  const left = new Map(files);
  for (const { path } of changes) left.delete(path);
  return left;
}

/** A file that has changed since `files` was listed has another stamp now, and so is looked at next time. */
export function writePurged(vault: Vault, ledger: string, files: Stamps): Promise<void> {
  const clean = [...files].map(([path, stat]) => keyOf(path, stat));
  return writeState(vault, PURGE_STATE, new Map(Object.entries({ ledger, clean })));
}

/**
 * An erased line that the user typed again in another editor cannot be told from one that a stale editor or a sync
 * tool put back, so it goes. The notice waits on disk, since an agent's server may be the one that removed it.
 */
export async function noteStruck(vault: Vault, removals: readonly Change[]): Promise<void> {
  const paths = removals.flatMap(({ path, before, after }) =>
    isLineByLine(within(vault.layout.root, path) ?? '') &&
    linesOf(after ?? '').length < linesOf(before ?? '').length
      ? path
      : [],
  );
  if (paths.length === 0) return;
  const waiting = await readState(vault, STRUCK_STATE);
  for (const path of paths) waiting.set(path, true);
  await writeState(vault, STRUCK_STATE, waiting);
}

/** The files that lost erased lines since the user was last told. */
export async function takeStruck(vault: Vault): Promise<string[]> {
  const paths = vault.erasures.signature === '' ? [] : [...(await readState(vault, STRUCK_STATE)).keys()];
  // Being told twice does no harm.
  if (paths.length > 0) await writeState(vault, STRUCK_STATE, new Map()).catch(() => undefined);
  return paths;
}
