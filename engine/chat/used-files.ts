/** Which files a reply drew on, and how far. */
import type { Reply, Use } from './chat';

const STRENGTH: Use[] = ['offered', 'attached', 'read', 'cited'];

export function noteUse({ used }: Reply, path: string, use: Use): void {
  if (STRENGTH.indexOf(use) >= STRENGTH.indexOf(used[path] ?? 'offered')) used[path] = use;
}

/** The files that a reading tool's answer is about. */
export function pathsIn(data: object): string[] {
  type Found = { path?: string } | null;
  const {
    matches = [],
    candidates = [],
    thread,
  } = data as { matches?: Found[]; candidates?: Found[]; thread?: Found };
  return [data as Found, ...matches, ...candidates, thread].flatMap((found) => found?.path ?? []);
}
