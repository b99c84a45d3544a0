/** Why a query found little or nothing, and what to try. */
import MiniSearch from 'minisearch';
import { CHARACTER, WORD } from '../text/tokenizer';
import { foldWord } from '../text/words';
import type { PassageIndex } from './passage-index';
import type { Query } from './query';
import type { Search } from './search';

export type Status = 'found' | 'weak' | 'none';

type FilterCause = 'time' | 'event' | 'filter';

export interface Miss {
  cause: 'words' | 'no-terms' | 'boundary' | 'empty' | FilterCause;
  /** For an event that is not in use: the labels that are like it. */
  candidates?: string[];
  /** Words of the query that occur nowhere in the vault. */
  unknownWords: string[];
  /** The query with those words respelled as titles and aliases have them. */
  suggestion?: string;
  message: string;
}

/** Below this share of the query, a match is more often chance than an answer. */
export const WEAK_COVERAGE = 0.35;
const MOST_WORDS = 5;
const FILTER_ADVICE: Record<FilterCause, string> = {
  time: 'Nothing in that time matches, though something outside it does. Try a wider time.',
  event: 'Nothing in that event matches, though something outside it does. Try without the event.',
  filter: 'Nothing passes the filters. Try again without them.',
};

export function statusOf({ total, coverage }: Search): Status {
  if (total === 0) return 'none';
  return coverage < WEAK_COVERAGE ? 'weak' : 'found';
}

export function explainMiss(index: PassageIndex, found: Search, hiddenBy: FilterCause | null): Miss {
  const unknownWords = found.query ? unknownWordsOf(found.query) : [];
  const suggestion = found.query ? respell(index, found.query.text, unknownWords) : undefined;
  const miss = (cause: Miss['cause'], message: string): Miss => ({
    cause,
    unknownWords,
    suggestion,
    message,
  });
  if (index.liveCount === 0)
    return miss('empty', 'There are no notes or memories here yet. Check the vault folder.');
  if (hiddenBy || !found.query) return miss(hiddenBy ?? 'filter', FILTER_ADVICE[hiddenBy ?? 'filter']);
  if (found.query.terms.length === 0) {
    return miss('no-terms', 'The query has only common words or punctuation. Try naming the subject.');
  }
  if (found.excluded.length > 0) {
    return miss(
      'boundary',
      'The closest cards say that they do not apply to this case. Try describing the problem itself.',
    );
  }
  const sentences = [
    found.total > 0
      ? 'These matches share little with the query and may be coincidence.'
      : 'Nothing matches.',
    unknownWords.length > 0 ? `Not in the vault: ${unknownWords.join(', ')}.` : '',
    suggestion ? `Did you mean "${suggestion}"?` : '',
    'Try fewer words, a synonym, or the other language.',
  ];
  return miss('words', sentences.filter(Boolean).join(' '));
}

export function eventMiss(candidates: string[]): Miss {
  const advice = candidates.length > 0 ? `Try one of: ${candidates.join('; ')}.` : 'Try without the event.';
  return { cause: 'event', candidates, unknownWords: [], message: `No event has that label. ${advice}` };
}

function unknownWordsOf({ units, text }: Query): string[] {
  const spans: [number, number][] = [];
  for (const { own, others, start, end } of units) {
    const spellings = own.kind === CHARACTER && others.length > 0 ? others : [own, ...others];
    const isKnown = spellings.some((term) => term.postings.length > 0);
    if (isKnown || !(own.kind === WORD || others.length > 0)) continue;
    const last = spans.at(-1);
    if (last?.[1] === start) last[1] = end;
    else spans.push([start, end]);
  }
  const words = spans.map(([start, end]) => text.slice(start, end)).filter((word) => word.length > 1);
  return [...new Set(words)].slice(0, MOST_WORDS);
}

function respell(index: PassageIndex, query: string, unknownWords: readonly string[]): string | undefined {
  const misspelt = unknownWords.map(foldWord).filter((word) => /^[a-z]{4,}$/.test(word));
  if (misspelt.length === 0) return undefined;
  const counts = new Map<string, number>();
  for (const { title, aliases = [], count } of index.all()) {
    for (const word of count > 0
      ? ([title, ...aliases]
          .join(' ')
          .toLowerCase()
          .match(/[a-z]{4,}/g) ?? [])
      : []) {
      const isNear = misspelt.some(
        (typed) => typed[0] === word[0] && Math.abs(typed.length - word.length) <= 2,
      );
      if (isNear) counts.set(word, (counts.get(word) ?? 0) + 1);
    }
  }
  const names = new MiniSearch<{ id: string }>({ fields: ['id'] });
  names.addAll([...counts.keys()].sort().map((id) => ({ id })));
  const boostDocument = (id: string): number => 1 + Math.log(counts.get(id)!) / 100;
  const respelled = query.replace(/[\p{sc=Latin}]+/gu, (word) => {
    if (!misspelt.includes(foldWord(word))) return word;
    const [nearest] = names.search(foldWord(word), { fuzzy: word.length > 5 ? 2 : 1, boostDocument });
    return nearest ? (nearest.id as string) : word;
  });
  return respelled === query ? undefined : respelled;
}
