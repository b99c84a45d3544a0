/** Why a query found little or nothing, and what to try. */
import MiniSearch from 'minisearch';
import { WORD } from '../text/tokenizer';
import { foldWord } from '../text/words';
import type { PassageIndex } from './passage-index';
import type { Query } from './query';
import { isKnown, isUnspaced, worthOf, type QueryUnit } from './query-terms';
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

/** Below this share of a query of a few words, a match is more often chance than an answer. */
export const WEAK_COVERAGE = 0.35;
const BAR = { oneWord: 0.9, fall: 0.3, least: 0.2, lacking: 0.6, muchLacked: 0.4, mostlyLacked: 0.6 };
const MOST_WORDS = 5;
const FILTER_ADVICE: Record<FilterCause, string> = {
  time: 'Nothing in that time matches, though something outside it does. Try a wider time.',
  event: 'Nothing in that event matches, though something outside it does. Try without the event.',
  filter: 'Nothing passes the filters. Try again without them.',
};

export function statusOf(found: Search): Status {
  if (found.total === 0) return 'none';
  return found.query && !holdsEnough(found, found.query) ? 'weak' : 'found';
}

/** A long query is never matched in full, so the bar falls with its length. A term that the vault lacks raises it. */
function holdsEnough({ coverage, evidence }: Search, { units, absentPhrases }: Query): boolean {
  const subject = units.filter(({ own }) => !own.namesSpeaker);
  const shareOf = (counts: (unit: QueryUnit) => boolean): number =>
    worthOf(subject.filter(counts)) / (worthOf(subject) || 1);
  const absent = shareOf((unit) => unit.isTerm && !isKnown(unit));
  const scattered = shareOf((unit) =>
    absentPhrases.some(({ start, end }) => unit.start >= start && unit.end <= end),
  );
  // The monotone convergence theorem is no answer about the dominated one, though it has most of its words.
  if (shareOf((unit) => unit.isLacked === true) > BAR.mostlyLacked) return false;
  const words = subject.length - subject.filter(isUnspaced).length / 2;
  const bar = Math.max(BAR.least, BAR.oneWord / Math.max(1, words) ** BAR.fall);
  // "Limit theorem", side by side or as a title, is no sign of the central limit theorem, nor of a martingale one.
  const support = (evidence - coverage) * Math.max(0, 1 - scattered - (absent > BAR.muchLacked ? absent : 0));
  return coverage + support >= bar + BAR.lacking * (absent + scattered / 4);
}

export function explainMiss(
  index: PassageIndex,
  found: Search,
  hiddenBy: FilterCause | null,
  isFiltered = false,
): Miss {
  const scattered =
    found.query?.absentPhrases.map(({ start, end }) => found.query!.text.slice(start, end)) ?? [];
  const unknownWords = found.query ? [...unknownWordsOf(found.query), ...scattered] : [];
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
    isFiltered ? 'A filter is on, but the answer is no better without it.' : '',
    'Try fewer words, a synonym, or the other language.',
  ];
  return miss('words', sentences.filter(Boolean).join(' '));
}

export function eventMiss(candidates: string[]): Miss {
  const advice = candidates.length > 0 ? `Try one of: ${candidates.join('; ')}.` : 'Try without the event.';
  return { cause: 'event', candidates, unknownWords: [], message: `No event has that label. ${advice}` };
}

export function unknownWordsOf({ units, text }: Query): string[] {
  const spans: [number, number][] = [];
  for (const unit of units) {
    const { own, others, start, end, worth } = unit;
    if (isKnown(unit) || own.namesSpeaker || worth === 0 || !(own.kind === WORD || others.length > 0))
      continue;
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
