import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import { LemmaError } from '../errors';
import type { FilePort } from './port';

/** Real notes stay under 200 KB; a file past this is a drawing or a data dump. */
export const NOTE_SIZE_LIMIT = 4 * 1024 * 1024;
/** One device's events or reviews of one month. It holds over 200,000 of either. */
export const MONTHLY_LOG_LIMIT = 64 * 1024 * 1024;

// A byte order mark is kept, so that an edit writes back every byte that it did not mean to change.
const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
const encoder = new TextEncoder();

export function decode(bytes: Uint8Array, path: string): string {
  try {
    if (!bytes.includes(0)) return decoder.decode(bytes);
  } catch {
    // Reported below, with the file's name.
  }
  throw new LemmaError('unreadable', `${path} is not UTF-8 text. Save it again as UTF-8.`, { path });
}

export function encode(text: string): Uint8Array {
  return encoder.encode(text);
}

export async function readText(files: FilePort, path: string): Promise<string | null> {
  const bytes = await files.read(path);
  return bytes && decode(bytes, path);
}

export function checkSize(path: string, size: number, limit = NOTE_SIZE_LIMIT): void {
  if (size <= limit) return;
  throw new LemmaError('too_large', `${path} is over the limit of ${limit / 2 ** 20} MB. Split it up.`, {
    path,
  });
}

/** Names one exact content: a file's revision, or a salted reference in the log. */
export function digest(text: string): string {
  return bytesToHex(sha256(encode(text))).slice(0, 16);
}

export function randomId(bytes: number): string {
  return bytesToHex(randomBytes(bytes));
}

export function lineEndingOf(text: string): string {
  return /\r?\n/.exec(text)?.[0] ?? (text.includes('\r') ? '\r' : '\n');
}
