/** Lists of memory for a person to look through. Browsing is not a use. */
import { isRetired } from '../cards/card';
import type { Kind } from '../cards/layers';
import { memoised } from '../memoised';
import type { Vault } from '../vault';
import { newestFirst } from './entry';
import { trustOf, type Trust } from './match';

export interface Listed {
  path: string;
  kind: Kind;
  title: string;
  summary: string;
  state: 'current' | 'retired' | 'archived';
  needsReview?: boolean;
  /** The line of a fault in its front matter. */
  problemLine?: number;
}

/** Every file under the memory root that holds something, newest first. */
export const listMemory = memoised<Vault, Listed[]>(
  ({ catalog }) => catalog.version,
  ({ catalog }) =>
    catalog.index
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
        needsReview: card?.needsReview,
      })),
);

/** For the few that are shown, since a card's uses are looked up in the log. */
export function withTrust({ catalog, log }: Vault, item: Listed): Listed & Partial<Trust> {
  const card = catalog.index.get(item.path)?.card;
  return { ...item, ...(card && trustOf(card, item.path, log)) };
}
