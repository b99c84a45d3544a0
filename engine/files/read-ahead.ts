import type { Host } from '../host';
import type { FileStat } from './port';
import { readText } from './text-file';

const AT_ONCE = 32;
const STATS_AT_ONCE = 500;

/** In parts, since the desktop's port holds the window for as long as it looks. */
export async function statsOf(host: Host, paths: readonly string[]): Promise<(FileStat | null)[]> {
  const parts = [];
  for (let start = 0; start < paths.length; start += STATS_AT_ONCE) {
    parts.push(host.files.statListed(paths.slice(start, start + STATS_AT_ONCE)));
    await host.breathe();
  }
  return (await Promise.all(parts)).flat();
}

/** Many files in order, each with its finished reading. They wait for the disk together. */
export async function* readAhead<File, T>(
  host: Host,
  files: readonly File[],
  read: (file: File) => Promise<T>,
): AsyncGenerator<[file: File, reading: Promise<T>]> {
  for (let start = 0; start < files.length; start += AT_ONCE) {
    const readings = files.slice(start, start + AT_ONCE).map(read);
    await Promise.allSettled(readings);
    for (const [at, reading] of readings.entries()) {
      await host.breathe();
      yield [files[start + at]!, reading];
    }
  }
}

/** `null` for a file that is gone or unreadable. */
export async function* textsOf(
  host: Host,
  paths: readonly string[],
): AsyncGenerator<[path: string, text: string | null]> {
  const read = (path: string): Promise<string | null> => readText(host.files, path).catch(() => null);
  for await (const [path, text] of readAhead(host, paths, read)) yield [path, await text];
}
