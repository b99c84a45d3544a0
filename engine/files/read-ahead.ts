import type { Host } from '../host';
import { readText } from './text-file';

const AT_ONCE = 32;

/** Many files in order, each with its finished reading. They wait for the disk together. */
export async function* readAhead<T>(
  host: Host,
  paths: readonly string[],
  read: (path: string) => Promise<T>,
): AsyncGenerator<[path: string, reading: Promise<T>]> {
  for (let start = 0; start < paths.length; start += AT_ONCE) {
    const readings = paths.slice(start, start + AT_ONCE).map(read);
    await Promise.allSettled(readings);
    for (const [at, reading] of readings.entries()) {
      await host.breathe();
      yield [paths[start + at]!, reading];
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
