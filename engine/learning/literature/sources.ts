/** The library as a person looks through it, and how far they have read. */
import { cardsInUse } from '../../cards/in-use';
import { entryNamed } from '../../cards/look-up';
import type { Reading, Work } from '../../cards/work';
import { LemmaError } from '../../errors';
import type { Receipt } from '../../store/store';
import { localDay } from '../../text/dates';
import { wordFilter } from '../../text/words';
import type { Vault } from '../../vault';

export interface Source extends Work {
  path: string;
  title: string;
}

/** What is being read comes first, then the newest cards, then the newest works. */
export function listSources(vault: Vault): Source[] {
  const isOpen = ({ work }: { work?: Work }): number => Number(work!.reading === 'reading');
  const yearOf = ({ work }: { work?: Work }): number => Number(work!.year) || 0;
  return cardsInUse(vault, 'source')
    .sort(
      (a, b) =>
        isOpen(b) - isOpen(a) ||
        (b.time ?? 0) - (a.time ?? 0) ||
        yearOf(b) - yearOf(a) ||
        (a.path < b.path ? -1 : 1),
    )
    .map(({ path, title, work }) => ({ path, title, ...work! }));
}

export function filterSources(sources: readonly Source[], query: string, wanted?: Reading): Source[] {
  const matches = wordFilter(query);
  return sources.filter(
    ({ title, authors, year, venue, keys, doi, reading }) =>
      (!wanted || reading === wanted) &&
      matches([title, ...authors, year, venue, ...keys.map((key) => `@${key}`), doi]),
  );
}

/** `source` is a path or a citation key. */
export function setReading(vault: Vault, source: string, reading: Reading): Promise<Receipt> {
  return vault.store.commit('reading', 'user', async (draft) => {
    const entry = await entryNamed(vault, source);
    if (!entry?.work)
      throw new LemmaError('not_found', `There is no source with the path or key ${source}.`, {
        path: source,
      });
    const { path, title } = entry;
    const edits = [
      [['reading'], reading],
      [['updated'], localDay(draft.now)],
    ] as const;
    await draft.setFields(path, edits);
    return { path, message: `"${title}" is marked ${reading}.` };
  });
}
