/** Which card, if any, a reference already has. */
import { readFrontMatter } from '../../cards/frontmatter';
import { familyOf, foldKey, type Work } from '../../cards/work';
import type { Entry } from '../../recall/entry';
import type { Draft } from '../../store/draft';
import { termsOf } from '../../store/likeness';
import { foldWord } from '../../text/words';
import type { Reference } from './read-bib';
import { isSameWork, lettersOf, mainTitle, traitsOf, type Traits } from './same-work';
import { sourceName } from './source-card';

export interface Shelved extends Pick<Entry, 'path' | 'title' | 'archived'> {
  work: Pick<Work, 'keys' | 'doi' | 'arxiv' | 'authors' | 'pages'>;
}

const ALIKE = 0.7;
/** Of one title, such as "Preface". Past this many, none can be told from the others quickly. */
const MOST_NAMESAKES = 100;
/** arXiv's and bioRxiv's, which give way to the journal's. */
const PREPRINT_DOI = /^10\.(?:48550|1101)\//;

const isSameTitle = (a: string, b: string): boolean => a === b || lettersOf(a) === lettersOf(b);

function areUnlike(a: string, b: string): boolean {
  const [first, second] = [termsOf(a), termsOf(b)];
  return [...first].filter((term) => second.has(term)).length < ALIKE * Math.min(first.size, second.size);
}

/**
 * Keys such as `wang2020deep` are made by rule, so two works can have one. Another title alone may be a correction,
 * unless both stand in one file.
 */
function isAnotherWork({ title, work }: Shelved, reference: Reference, isInThisFile: boolean): boolean {
  const { doi, authors, pages } = reference.fields;
  if ((doi !== '' && doi === work.doi) || isSameTitle(title, reference.title)) return false;
  const differ = (a = '', b = ''): boolean => a !== '' && b !== '' && a !== b;
  const names = (all: string[]): string => foldWord(all.slice(0, 2).map(familyOf).join());
  // An article that is online ahead of its issue is paged from 1.
  const firstPage = (range: string): string | undefined => /^(?!1\b)\d+/.exec(range)?.[0];
  return (
    isInThisFile ||
    differ(firstPage(pages), firstPage(work.pages)) ||
    (differ(doi, work.doi) && ![doi, work.doi].some((one) => PREPRINT_DOI.test(one))) ||
    (differ(names(authors), names(work.authors)) && areUnlike(title, reference.title))
  );
}

export class Shelf {
  private readonly byKey = new Map<string, Shelved>();
  private readonly byId = new Map<string, Shelved>();
  private readonly byDoi = new Map<string, Shelved[]>();
  /** By arXiv id and by main title, and then by path. */
  private readonly namesakes = new Map<string, Map<string, Shelved>>();
  private readonly traits = new Map<string, Traits>();
  private readonly keysInFile: Set<string>;

  constructor(
    private readonly draft: Draft,
    entries: readonly Entry[],
    references: readonly Reference[],
  ) {
    this.keysInFile = new Set(references.map(({ key }) => foldKey(key)));
    for (const { path, title, archived, work, card } of entries) {
      if (!work || !card) continue;
      this.put({ path, title, archived, work });
      this.byId.set(card.id, { path, title, archived, work });
    }
  }

  put(card: Shelved): void {
    const { keys, doi, arxiv } = card.work;
    for (const key of keys)
      if (!card.archived || !this.byKey.has(foldKey(key))) this.byKey.set(foldKey(key), card);
    if (doi !== '' && !this.byDoi.get(doi)?.push(card)) this.byDoi.set(doi, [card]);
    for (const name of [arxiv, mainTitle(card.title)].filter(Boolean))
      this.namesakes.set(name, (this.namesakes.get(name) ?? new Map<string, Shelved>()).set(card.path, card));
    this.traits.delete(card.path);
  }

  /** The reference's own card, or `key-taken` if its key is another work's. `seen` are the cards of this file so far. */
  async find(reference: Reference, seen: ReadonlySet<string>): Promise<Shelved | 'key-taken' | undefined> {
    const named = this.named(reference);
    if (named && !isAnotherWork(named, reference, seen.has(named.path))) return named;
    const own = traitsOf(reference.title, reference.fields);
    if (named) return isSameWork(own, await this.traitsOf(named)) ? named : 'key-taken';
    const alike = this.namesakes.get(own.isPreprint ? own.arxiv : own.main);
    if (!alike || alike.size > MOST_NAMESAKES) return undefined;
    const twins: Shelved[] = [];
    for (const card of alike.values()) if (isSameWork(own, await this.traitsOf(card))) twins.push(card);
    return twins.length === 1 ? twins[0] : undefined;
  }

  private async traitsOf({ path, title }: Shelved): Promise<Traits> {
    if (!this.traits.has(path))
      this.traits.set(path, traitsOf(title, readFrontMatter((await this.draft.read(path)) ?? '').fields));
    return this.traits.get(path)!;
  }

  private named({ key, title, fields }: Reference): Shelved | undefined {
    // The chapters of a book may share its DOI. They stand side by side in the file, each under its own key.
    const isSibling = (card: Shelved): boolean =>
      card.work.keys.some((own) => this.keysInFile.has(foldKey(own))) && !isSameTitle(card.title, title);
    return (
      this.byKey.get(foldKey(key)) ??
      this.byId.get(sourceName(key).id) ??
      this.byDoi.get(fields.doi)?.find((card) => !isSibling(card))
    );
  }
}
