/** Recall: the passages of notes, cards and conversations that best answer a query. */
import { LemmaError } from '../errors';
import type { Skipped } from '../files/walk';
import { simplified } from '../text/simplified';
import type { Vault } from '../vault';
import { matchEvent } from './events';
import { allOf, fieldFilter, inWindow, type FieldFilters, type Filter } from './filters';
import { toExcluded, toMatch, type Excluded, type Match } from './match';
import { eventMiss, explainMiss, statusOf, unknownWordsOf, type Miss, type Status } from './miss';
import { checkQuery } from './query';
import { search, type Search, type SearchRequest } from './search';
import type { Correction } from './spelling';
import { daysOf, favouring, findTimePhrase, widenings, windowBetween } from './time-window';

export interface RecallRequest extends FieldFilters {
  query?: string;
  limit?: number;
  offset?: number;
  from?: string;
  to?: string;
  event?: string;
  explain?: boolean;
  /** The last word may be unfinished. */
  asTyped?: boolean;
}

/** The days that were searched; `null` is an open end. */
export interface SearchedTime {
  from: string | null;
  to: string | null;
  /** The words of the query that named a time. */
  phrase?: string;
  /** Nothing good lay in the time named, so the search went wider. */
  widened: boolean;
}

export interface RecallResult {
  query: string;
  status: Status;
  /** `fallback`: no card has the operator, so that filter was dropped. `enumeration`: filters with no words. */
  mode: 'unified' | 'fallback' | 'enumeration';
  matches: Match[];
  excluded: Excluded[];
  /** Matches after this page. */
  omitted: number;
  time?: SearchedTime;
  miss?: Miss;
  /** Words of the query that occur nowhere in the vault, whatever the status. */
  unknownWords?: string[];
  /** Words that were taken for misspellings of the vault's. */
  corrections?: Correction[];
  skipped: Skipped[];
}

type Look = (text: string, accepts: Filter | null, favours?: SearchRequest['favours']) => Promise<Search>;

export const DEFAULT_LIMIT = 10;
/** "What did we talk about last week?" names a time and no subject. */
const ONLY_TALK =
  /\b(?:what|which|did|do|have|was|were|I|we|you|me|my|our|the|about|on|in|from|show|all|happened|conversations?|chats?|(?:discuss|talk|ask|learn|cover|work)(?:ed|ing)?|say|said|stud(?:y|ied))\b|我们?|[聊说学问做谈讲]|讨论|学习|对话|内容|什么|哪些|[了过的都在些啥]|[\s\p{P}]/giu;

export async function recall(vault: Vault, request: RecallRequest): Promise<RecallResult> {
  const { query = '', limit = DEFAULT_LIMIT, offset = 0, from, to, event, asTyped, explain } = request;
  checkQuery(query);
  await vault.ensureFresh();
  const { catalog, host } = vault;
  const hasWords = query.trim() !== '';
  const { filter: byFields, fellBack } = fieldFilter(catalog.index, request, hasWords);
  const window = (from ?? to) === undefined ? null : windowBetween(from, to, host.now());
  const labelled = event?.trim() ? matchEvent(catalog.index, event) : null;
  if (!hasWords && !byFields && !window && !labelled) {
    throw new LemmaError(
      'bad_request',
      'Give some words to look for, or a filter such as a tag, a kind or a time.',
    );
  }
  const byEvent = labelled && ('accepts' in labelled ? labelled.accepts : () => false);
  const byTime = window && inWindow(window);
  const accepts = allOf(byFields, byEvent, byTime);

  const look: Look = (text, filter, favours) =>
    search(vault, {
      text,
      browse: text.trim() === '',
      asTyped,
      isFresh: true,
      accepts: filter,
      favours,
      offset,
      limit,
    });
  const { found, time } = window
    ? { found: await look(query, accepts), time: { ...daysOf(window), widened: false } }
    : await lookAroundPhrase(query, accepts, host.now(), look);
  const unknownWords = found.query ? unknownWordsOf(found.query) : [];
  const corrections = found.query?.corrections ?? [];
  const result: RecallResult = {
    query,
    status: statusOf(found),
    mode: !found.query ? 'enumeration' : fellBack ? 'fallback' : 'unified',
    matches: found.hits.map((hit) => toMatch(hit, found, vault, explain)),
    excluded: toExcluded(found),
    omitted: Math.max(0, found.total - offset - found.hits.length),
    ...(time && { time }),
    ...(unknownWords.length > 0 && { unknownWords }),
    ...(corrections.length > 0 && { corrections }),
    skipped: catalog.skipped,
  };
  if (result.status === 'found') return result;
  if (labelled && 'candidates' in labelled) return { ...result, miss: eventMiss(labelled.candidates) };

  // The cause is the first filter without which there would be a better answer.
  const loosened = [
    ['time', byTime, allOf(byFields, byEvent)],
    ['event', byEvent, byFields],
    ['filter', byFields, null],
  ] as const;
  for (const [cause, dropped, rest] of loosened) {
    const other = dropped && (await look(query, rest));
    if (
      other &&
      other.total > 0 &&
      (found.total === 0 || other.coverage > found.coverage || statusOf(other) === 'found')
    )
      return { ...result, miss: explainMiss(catalog.index, found, cause) };
  }
  return { ...result, miss: explainMiss(catalog.index, found, null, accepts !== null) };
}

/** A time in the query is soft: people misremember, tell of things later, and a date may be the subject itself. */
async function lookAroundPhrase(
  query: string,
  accepts: Filter | null,
  now: number,
  look: Look,
): Promise<{ found: Search; time?: SearchedTime }> {
  const named = findTimePhrase(query, now);
  if (!named) return { found: await look(query, accepts) };
  const { phrase, rest, window } = named;
  const windows = widenings(window);
  const searched = (step: number): SearchedTime => {
    const days = windows[step] ? daysOf(windows[step]) : { from: null, to: null };
    return { ...days, phrase, widened: step !== 0 };
  };
  if (simplified(rest).replace(ONLY_TALK, '') === '') {
    for (const [step, wider] of windows.entries()) {
      const found = await look('', allOf(accepts, inWindow(wider)));
      if (found.total > 0) return { found, time: searched(step) };
    }
    const literal = await look(query, accepts);
    const isTalk: Filter = (entry) => entry.kind === 'episode';
    const found = statusOf(literal) === 'found' ? literal : await look('', allOf(accepts, isTalk));
    return { found, time: searched(-1) };
  }

  const found = await look(rest, accepts, favouring(window));
  const { best } = found;
  const step = windows.findIndex((wider) => best && inWindow(wider)(best.entry, best.time));
  // "Last week" is when something was said. A date with its year is more often when it happened, and is told of later.
  if (step === 0 && statusOf(found) === 'found' && !/\d{4}/.test(phrase)) {
    return { found: await look(rest, allOf(accepts, inWindow(window))), time: searched(0) };
  }
  if (step < 0) {
    const literal = await look(query, accepts);
    if (statusOf(literal) === 'found' && literal.coverage >= found.coverage)
      return { found: literal, time: searched(-1) };
  }
  return { found, time: searched(step) };
}

/** How the query's words were taken, where that could surprise. A miss names its unknown words itself. */
export function readingOf({ corrections = [], unknownWords = [], miss }: RecallResult): string {
  const repaired = corrections.map(({ typed, read }) => `Read "${typed}" as "${read}".`);
  return [
    ...repaired,
    ...(unknownWords.length > 0 && !miss ? [`Not in the vault: ${unknownWords.join(', ')}.`] : []),
  ].join(' ');
}
