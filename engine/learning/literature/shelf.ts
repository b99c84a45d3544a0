/** Which card, if any, a reference already has. */
import { familyOf, foldKey, type Work } from '../../cards/work';
import type { Entry } from '../../recall/entry';
import { termsOf } from '../../store/likeness';
import { foldWord } from '../../text/words';
import type { Reference } from './read-bib';
import { sourceName } from './source-card';

export interface Shelved extends Pick<Entry, 'path' | 'title' | 'archived'> {
  work: Pick<Work, 'keys' | 'doi' | 'authors'>;
}

const ALIKE = 0.7;

function titlesDiffer(a: string, b: string): boolean {
  if (a === b) return false;
  const [first, second] = [termsOf(a), termsOf(b)];
  return [...first].filter((term) => second.has(term)).length < ALIKE * Math.min(first.size, second.size);
}

/** Keys such as `wang2020deep` are made by rule, so two works can have one. */
export function isAnotherWork({ title, work }: Shelved, reference: Reference): boolean {
  const { doi, authors } = reference.fields;
  if ((doi !== '' && doi === work.doi) || !titlesDiffer(title, reference.title)) return false;
  const names = (all: string[]): string => foldWord(all.slice(0, 2).map(familyOf).join());
  const differ = (a: string, b: string): boolean => a !== '' && b !== '' && a !== b;
  return differ(doi, work.doi) || differ(names(authors), names(work.authors));
}

export class Shelf {
  private readonly byKey = new Map<string, Shelved>();
  private readonly byId = new Map<string, Shelved>();
  private readonly byDoi = new Map<string, Shelved[]>();
  private readonly keysInFile: Set<string>;

  constructor(entries: readonly Entry[], references: readonly Reference[]) {
    this.keysInFile = new Set(references.map(({ key }) => foldKey(key)));
    for (const { path, title, archived, work, card } of entries) {
      if (!work || !card) continue;
      this.put({ path, title, archived, work });
      this.byId.set(card.id, { path, title, archived, work });
    }
  }

  put(card: Shelved): void {
    const { keys, doi } = card.work;
    for (const key of keys)
      if (!card.archived || !this.byKey.has(foldKey(key))) this.byKey.set(foldKey(key), card);
    if (doi !== '' && !this.byDoi.get(doi)?.push(card)) this.byDoi.set(doi, [card]);
  }

  find({ key, title, fields }: Reference): Shelved | undefined {
    // The chapters of a book may share its DOI. They stand side by side in the file, each under its own key.
    const isSibling = (card: Shelved): boolean =>
      card.work.keys.some((own) => this.keysInFile.has(foldKey(own))) && titlesDiffer(card.title, title);
    return (
      this.byKey.get(foldKey(key)) ??
      this.byId.get(sourceName(key).id) ??
      this.byDoi.get(fields.doi)?.find((card) => !isSibling(card))
    );
  }
}
