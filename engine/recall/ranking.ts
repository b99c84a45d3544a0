/** From scored passages to one page of hits: one per note or card, one per turn, gates applied. */
import type { Kind } from '../cards/layers';
import type { Span } from '../text/scanner';
import { bestFirst } from './arrays';
import { boundaryHits } from './boundary';
import type { Entry } from './entry';
import { TURN, type PassageIndex } from './passage-index';
import type { Query } from './query';
import { coverageOf, scorePassages } from './relevance';

/** The factors whose product is the score. */
export interface ScoreParts {
  relevance: number;
  kind: number;
  prior: number;
}

export interface Hit extends Span {
  entry: Entry;
  anchor: number;
  isTurn: boolean;
  score: number;
  parts: ScoreParts;
  coverage: number;
}

export interface RankRequest {
  text: string;
  /** `null` lists everything that `accepts` lets through, by time. */
  query: Query | null;
  accepts: ((entry: Entry, time: number | undefined) => boolean) | null;
  prior: (entry: Entry) => number;
  offset: number;
  limit: number;
}

export interface Ranking {
  hits: Hit[];
  excluded: { hit: Hit; phrases: string[] }[];
  /** Hits on all pages. */
  total: number;
  /** The best coverage among the leading hits, whichever page is asked for. */
  coverage: number;
}

interface Candidate {
  entry: Entry;
  row: number;
  relevance: number;
  score: number;
  time: number;
}

/** An index points at content, so it ranks below it. */
const KIND_WEIGHTS: Partial<Record<Kind, number>> = {
  'theorem-index': 0.7,
  'topic-index': 0.7,
  'episode-index': 0.4,
};
const LEADING_HITS = 3;

export function rank(index: PassageIndex, request: RankRequest): Ranking {
  const { query, offset, limit } = request;
  const { rows } = index;
  const open: Candidate[] = [];
  const barred: (Candidate & { phrases: string[] })[] = [];
  let best = 0;
  for (const candidate of withoutCopies(index, candidates(index, request))) {
    const { entry } = candidate;
    candidate.score = candidate.relevance;
    if (entry.kind !== 'note') candidate.score *= (KIND_WEIGHTS[entry.kind] ?? 1) * request.prior(entry);
    best = Math.max(best, candidate.relevance);
    const phrases = entry.card?.boundary ? boundaryHits(entry.card.boundary, request.text) : null;
    if (phrases?.length) barred.push({ ...candidate, phrases });
    else open.push(candidate);
  }

  if (query) keepIndexesBelowContent(index, query, open);

  const isBetter = (a: Candidate, b: Candidate): boolean => {
    if (!query && a.time !== b.time) return a.time < b.time;
    if (a.score !== b.score) return a.score > b.score;
    return a.entry === b.entry ? a.row < b.row : a.entry.path < b.entry.path;
  };
  const toHit = ({ entry, row, relevance, score }: Candidate): Hit => ({
    entry,
    start: rows.start[row]!,
    end: rows.end[row]!,
    anchor: rows.anchor[row]!,
    isTurn: (rows.flags[row]! & TURN) !== 0,
    score: score / best,
    parts: {
      relevance: relevance / best,
      kind: score / relevance / request.prior(entry),
      prior: request.prior(entry),
    },
    coverage: query ? coverageOf(index, query, row) : 1,
  });

  const leading: Candidate[] = [];
  for (const candidate of bestFirst(open, isBetter)) {
    if (leading.push(candidate) >= Math.max(offset + limit, LEADING_HITS)) break;
  }
  const judged = leading.slice(0, LEADING_HITS).filter(({ entry }) => entry.kind !== 'episode-index');
  return {
    hits: leading.slice(offset, offset + limit).map(toHit),
    excluded: [...bestFirst(barred, isBetter)].map((candidate) => ({
      hit: toHit(candidate),
      phrases: candidate.phrases,
    })),
    total: open.length,
    coverage: Math.max(0, ...judged.map((candidate) => toHit(candidate).coverage)),
  };
}

/** An index's short lines score well, but it leads only when it holds more of the query than the best content. */
function keepIndexesBelowContent(index: PassageIndex, query: Query, open: readonly Candidate[]): void {
  const indexes = open.filter(({ entry }) => entry.kind in KIND_WEIGHTS);
  if (indexes.length === 0 || indexes.length === open.length) return;
  const content = open
    .filter(({ entry }) => !(entry.kind in KIND_WEIGHTS))
    .reduce((a, b) => (b.score > a.score ? b : a));
  for (const pointer of indexes) {
    if (coverageOf(index, query, pointer.row) > coverageOf(index, query, content.row)) continue;
    pointer.score = Math.min(pointer.score, content.score * KIND_WEIGHTS[pointer.entry.kind]!);
  }
}

/** The best passage of each file or turn. Passages of one file are neighbours, so one pass finds them. */
function candidates(index: PassageIndex, { query, accepts }: RankRequest): Candidate[] {
  const { owner, flags, anchor, time } = index.rows;
  const { scores, matched } = query
    ? scorePassages(index, query)
    : {
        scores: null,
        matched: [...owner.subarray(0, index.rowCount).keys()].filter((row) => owner[row]! >= 0),
      };
  const found: Candidate[] = [];
  let last: Candidate | undefined;
  for (const row of matched) {
    const entry = index.entries[owner[row]!]!;
    const isTurn = (flags[row]! & TURN) !== 0;
    const relevance = scores ? scores[row]! : 1;
    if (last?.entry === entry && (!isTurn || anchor[row] === anchor[last.row])) {
      if (relevance > last.relevance) Object.assign(last, { row, relevance });
      continue;
    }
    const when = isTurn ? time[row] : entry.time;
    if (accepts && !accepts(entry, when)) continue;
    last = { entry, row, relevance, score: 0, time: when || Infinity };
    found.push(last);
  }
  return found;
}

/** Two devices can capture the same turn before they sync. The copy in the first path stands for both. */
function withoutCopies({ rows, sessions }: PassageIndex, found: Candidate[]): Candidate[] {
  const keyOf = ({ entry: { session }, row }: Candidate): string | null =>
    session && sessions.get(session)! > 1 ? `${session} ${rows.turnKey[row]}` : null;
  const firstPaths = new Map<string, string>();
  for (const candidate of found) {
    const key = keyOf(candidate);
    if (key && !(firstPaths.get(key)! < candidate.entry.path)) firstPaths.set(key, candidate.entry.path);
  }
  return firstPaths.size === 0
    ? found
    : found.filter(
        (candidate) =>
          (firstPaths.get(keyOf(candidate) ?? '') ?? candidate.entry.path) === candidate.entry.path,
      );
}
