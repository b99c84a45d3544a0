/** Small JSON files under `cache/`. They are this device's alone, and losing one costs only time. */
import type { Host } from '../host';
import type { Layout } from '../layout';
import { parseObject } from '../text/json';

interface Place {
  host: Host;
  layout: Layout;
}

export async function writeCacheFile(
  { host: { files }, layout }: Place,
  path: string,
  data: string | Uint8Array,
): Promise<void> {
  const ignoreFile = layout.inRoot('cache/.gitignore');
  if (!(await files.stat(ignoreFile))) await files.write(ignoreFile, '*\n');
  await files.write(path, data);
}

export async function readJson({ host }: Place, path: string): Promise<Record<string, unknown>> {
  const bytes = await host.files.read(path).catch(() => null);
  return parseObject(new TextDecoder().decode(bytes ?? undefined));
}

export const statePath = ({ host, layout }: Place, name: string): string =>
  layout.inRoot('cache', `${name}-${host.device}.json`);

export async function readState(place: Place, name: string): Promise<Map<string, unknown>> {
  return new Map(Object.entries(await readJson(place, statePath(place, name))));
}

export function writeState(place: Place, name: string, state: ReadonlyMap<string, unknown>): Promise<void> {
  return writeCacheFile(place, statePath(place, name), JSON.stringify(Object.fromEntries(state)));
}
