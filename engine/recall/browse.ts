/** Lists of memory for a person to look through. Browsing is not a use. */
import { isRetired } from '../cards/card';
import type { Kind } from '../cards/layers';
import type { Vault } from '../vault';
import { newestFirst } from './entry';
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
    .sort(newestFirst)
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
