/** Lists of memory for a person to look through. Browsing is not a use. */
import { isRetired } from '../cards/card';
import type { Kind } from '../cards/layers';
import { nameOf, parentOf } from '../files/paths';
import { linkMatches } from '../text/links';
import type { Vault } from '../vault';
import { trustOf, type Trust } from './match';

export interface Listed extends Partial<Trust> {
  path: string;
  kind: Kind;
  title: string;
  summary: string;
  state: 'current' | 'retired' | 'archived';
  /** The line of a fault in its front matter. */
  problemLine?: number;
}

/** Every file under the memory root that holds something, newest first. */
export function listMemory({ catalog, log }: Vault): Listed[] {
  return catalog.index
    .all()
    .filter(
      ({ kind, count }) =>
        kind !== 'note' && kind !== 'episode-index' && (count > 0 || !kind.endsWith('-index')),
    )
    .sort((a, b) => (b.time ?? 0) - (a.time ?? 0) || (a.path < b.path ? -1 : 1))
    .map(({ path, kind, title, summary = '', archived, card, problem }) => ({
      path,
      kind,
      title,
      summary,
      state: archived ? 'archived' : card && isRetired(card) ? 'retired' : 'current',
      problemLine: problem?.line,
      ...(card && trustOf(card, path, log)),
    }));
}

/** The file that a wikilink means. Obsidian cannot tell, since it does not see a hidden root. */
export function resolveLink({ catalog }: Vault, target: string, from: string): string | null {
  const found = (name: string): string[] =>
    catalog.index.all().flatMap(({ path }) => (linkMatches(name, path) ? path : []));
  const exact = found(target);
  // Archiving moves a file and leaves the links to it.
  const paths = exact.length > 0 ? exact : found(nameOf(target)).filter((path) => path.includes('/archive/'));
  const distance = (path: string): number => (parentOf(path) === parentOf(from) ? 0 : path.length);
  return paths.sort((a, b) => distance(a) - distance(b) || (a < b ? -1 : 1))[0] ?? null;
}
