/** Files and folders that the user names, which may lie anywhere on the disk. */
import { mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { LemmaError } from '../../engine/errors';
import { checkSize } from '../../engine/files/text-file';
import { expandHome } from '../node/home';
import { isFolder } from '../node/node-files';

/** Refused unread if it is over `limit` bytes. */
export function readGivenFile(file: string, limit: number): Uint8Array {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new LemmaError('not_found', `${file} is not a file.`);
  checkSize(file, stats.size, limit);
  return readFileSync(file);
}

/** Whole or not at all, so that a failure leaves the earlier file. It holds the user's memory, so only they may read it. */
export async function writeGivenFile(file: string, data: string | Uint8Array): Promise<void> {
  const { default: writeAtomically } = await import('write-file-atomic');
  mkdirSync(dirname(file), { recursive: true });
  await writeAtomically(file, Buffer.from(data), { mode: 0o600 });
}

export function checkDshHome(typed: string | undefined): void {
  if (typed !== undefined && !isFolder(expandHome(typed)))
    throw new LemmaError('not_found', `${typed} is not a folder.`);
}
