/** From scored passages to one page of hits: one per note or card, one per turn, gates applied. */
import type { Kind } from '../cards/layers';
import type { Span } from '../text/scanner';
import { bestOf, Workspace } from './arrays';
import { boundaryHits } from './boundary';
import { coverageOf, supportOf } from './coverage';
import type { Entry } from './entry';
import { MEMORY, TURN, type PassageIndex } from './passage-index';
import type { Query } from './query';
import { Relevance, type RelevanceParts } from './relevance';

/** The factors whose product is the score. */
export interface ScoreParts extends RelevanceParts {
  time: number;
  kind: number;
  prior: number;
}

export interface Hit extends Span {
  entry: Entry;
  anchor: number;
  isTurn: boolean;
  time: number | undefined;
  score: number;
  parts: ScoreParts;
  coverage: number;
  /** Its coverage, counted for more where it is unlikely to be chance. */
  evidence: number;
}

export interface RankRequest {
  text: string;
  /** `null` lists everything that `accepts` lets through, by time. */
  query: Query | null;
  accepts: ((entry: Entry, time: number | undefined) => boolean) | null;
  /** Asked only about memory; a note has none. */
  prior: (entry: Entry) => number;
  /** How much a passage gains from when it was written. */
  favours?: (time: number | undefined) => number;
  offset: number;
  limit: number;
}

export interface Ranking {
  hits: Hit[];
  excluded: { hit: Hit; phrases: string[] }[];
  /** Hits on all pages. */
  total: number;
  /** The best coverage and evidence among the leading hits, whichever page is asked for. */
  coverage: number;
  evidence: number;
  /** The first hit of the first page. */
  best?: Hit;
}

/** An index points at content, so it ranks below it. */
const KIND_WEIGHTS: Partial<Record<Kind, number>> = {
  'theorem-index': 0.7,
  'topic-index': 0.7,
  'episode-index': 0.4,
};
const LEADING_HITS = 3;
const finalScores = new Workspace(new Float64Array(0));

/** Passages are handled by their numbers throughout, since a common word matches most of the vault. */
export function rank(index: PassageIndex, request: RankRequest): Ranking {
  const { query, offset, limit, favours } = request;
  const { rows } = index;
  const relevance = query && new Relevance(index, query);
  const scores = finalScores.zeroed(index.rowCount);
  const open: number[] = [];
  const indexes: number[] = [];
  const barred = new Map<number, string[]>();
  let best = 0;
  for (const row of withoutCopies(index, candidates(index, relevance?.scores, request.accepts))) {
    let score = relevance ? relevance.scores[row]! : 1;
    if (favours) score *= favours(timeOf(index, row));
    if (score > best) best = score;
    scores[row] = score;
    if (!(rows.flags[row]! & MEMORY)) {
      open.push(row);
      continue;
    }
    const entry = index.entryOf(row);
    scores[row] *= (KIND_WEIGHTS[entry.kind] ?? 1) * request.prior(entry);
    const phrases = entry.card?.boundary ? boundaryHits(entry.card.boundary, request.text) : null;
    if (phrases?.length) barred.set(row, phrases);
    else (entry.kind in KIND_WEIGHTS ? indexes : open).push(row);
  }
  if (query) keepIndexesBelowContent(index, query, scores, indexes, open);
  open.push(...indexes);

  const isBetter = (a: number, b: number): boolean => {
    if (!query) {
      const [timeA, timeB] = [timeOf(index, a) || Infinity, timeOf(index, b) || Infinity];
      if (timeA !== timeB) return timeA < timeB;
    }
    if (scores[a] !== scores[b]) return scores[a]! > scores[b]!;
    return rows.owner[a] === rows.owner[b] ? a < b : index.entryOf(a).path < index.entryOf(b).path;
  };
  const toHit = (row: number): Hit => {
    const entry = index.entryOf(row);
    const { words, title, context } = relevance?.partsOf(row) ?? { words: 1, title: 1, context: 1 };
    const [time, prior] = [favours?.(timeOf(index, row)) ?? 1, request.prior(entry)];
    const kind = scores[row]! / (words * title * context * time * prior);
    const coverage = query ? coverageOf(index, query, row) : 1;
    return {
      entry,
      start: rows.start[row]!,
      end: rows.end[row]!,
      anchor: rows.anchor[row]!,
      isTurn: (rows.flags[row]! & TURN) !== 0,
      time: timeOf(index, row),
      score: scores[row]! / best,
      parts: { words: words / best, title, context, time, kind, prior },
      coverage,
      evidence: query ? coverage * supportOf(index, query, row, title) : 1,
    };
  };

  const leading = bestOf(open, Math.max(offset + limit, LEADING_HITS), isBetter);
  const judged = leading.slice(0, LEADING_HITS).map(toHit);
  const telling = judged.filter(({ entry }) => entry.kind !== 'episode-index');
  return {
    hits: leading.slice(offset, offset + limit).map((row, at) => judged[offset + at] ?? toHit(row)),
    excluded: bestOf([...barred.keys()], barred.size, isBetter).map((row) => ({
      hit: toHit(row),
      phrases: barred.get(row)!,
    })),
    total: open.length,
    coverage: Math.max(0, ...telling.map(({ coverage }) => coverage)),
    evidence: Math.max(0, ...telling.map(({ evidence }) => evidence)),
    best: judged[0],
  };
}

function timeOf(index: PassageIndex, row: number): number | undefined {
  return index.rows.flags[row]! & TURN ? index.rows.time[row] : index.entryOf(row).time;
}

/** An index's short lines score well, but it leads only when it holds more of the query than the best content. */
function keepIndexesBelowContent(
  index: PassageIndex,
  query: Query,
  scores: Float64Array,
  indexes: readonly number[],
  contents: readonly number[],
): void {
  if (indexes.length === 0 || contents.length === 0) return;
  const content = contents.reduce((a, b) => (scores[b]! > scores[a]! ? b : a));
  for (const row of indexes) {
    if (coverageOf(index, query, row) > coverageOf(index, query, content)) continue;
    scores[row] = Math.min(scores[row]!, scores[content]! * KIND_WEIGHTS[index.entryOf(row).kind]!);
  }
}

/** The best passage of each file or turn. Passages of one file are neighbours, so one pass finds them. */
function candidates(
  index: PassageIndex,
  scores: Float32Array | undefined,
  accepts: RankRequest['accepts'],
): number[] {
  const { owner, flags, anchor } = index.rows;
  const found: number[] = [];
  let last = -1;
  for (let row = 0; row < index.rowCount; row++) {
    if (scores ? scores[row] === 0 : owner[row]! < 0) continue;
    if (last >= 0 && owner[row] === owner[last] && (!(flags[row]! & TURN) || anchor[row] === anchor[last])) {
      if (scores && scores[row]! > scores[last]!) found[found.length - 1] = last = row;
    } else if (!accepts || accepts(index.entryOf(row), timeOf(index, row))) found.push((last = row));
  }
  return found;
}

/** Two devices can capture the same turn before they sync. The copy in the first path stands for both. */
function withoutCopies(index: PassageIndex, found: number[]): number[] {
  const { rows, sessions } = index;
  if (![...sessions.values()].some((episodes) => episodes > 1)) return found;
  const keyOf = (row: number): string => {
    const { session } = index.entryOf(row);
    return session && sessions.get(session)! > 1 ? `${session} ${rows.turnKey[row]}` : '';
  };
  const firstPaths = new Map<string, string>();
  for (const row of found) {
    const [key, { path }] = [keyOf(row), index.entryOf(row)];
    if (key && !(firstPaths.get(key)! < path)) firstPaths.set(key, path);
  }
  return found.filter((row) => {
    const key = keyOf(row);
    return key === '' || firstPaths.get(key) === index.entryOf(row).path;
  });
}
