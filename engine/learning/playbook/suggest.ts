/** The strategies for one problem: those that its words find, reordered by what has been tried on it, each with its reasons. */
import { groupBy } from '../../group-by';
import { checkPage, MOST_RESULTS } from '../../recall/search';
import {
  findStrategies,
  strategiesAt,
  type StrategyMatch,
  type StrategyRequest,
  type StrategyResult,
} from '../../recall/strategy';
import type { Vault } from '../../vault';
import { pairUp, trialsIn, type Partner, type Partners, type Trial } from './pairs';
import { sealsOf } from './problem';
import {
  allAttempts,
  attemptsWith,
  occasionsOf,
  recordFrom,
  type AttemptOutcome,
  type MoveRecord,
} from './record';

export interface Suggestion extends StrategyMatch, Partners {
  record: MoveRecord;
  /** How it last went on this very problem. */
  tried: { outcome: AttemptOutcome; actor: Trial['actor']; day: string } | null;
  /** Moves that failed on this problem, and after which this one has worked on others. */
  rescues: Partner[];
}

export interface Approach extends StrategyResult {
  matches: Suggestion[];
  candidates: Suggestion[];
  /** Whether something has failed on this problem, and nothing has worked since. */
  isStuck: boolean;
  /** When stuck: the best strategy that has not failed on it. */
  next: Suggestion | null;
}

/** Scores are relative to the best match in words, so one rescue counts for half of that. */
const RESCUE = 0.5;
const MOST_RESCUES = 3;
const POOL = 50;

export async function suggestApproach(vault: Vault, request: StrategyRequest): Promise<Approach> {
  const { limit = 5, query } = request;
  checkPage(limit);
  const found = await findStrategies(vault, { ...request, limit: Math.min(MOST_RESULTS, limit + POOL) });
  const [trials, seals] = [trialsIn(vault), sealsOf(vault.log, query)];
  const partnersOf = pairUp(trials);
  const here = new Map(
    trials.filter(({ problem }) => seals.has(problem)).map((one) => [one.entry.path, one]),
  );
  const elsewhere = pairUp(trials.filter(({ problem }) => !seals.has(problem)));
  const rescues = [...here.values()].flatMap(({ entry: { path, title }, outcome }) =>
    outcome === 'failed'
      ? elsewhere(path).followedBy.map(({ path: by, count }) => ({ by, failed: { path, title, count } }))
      : [],
  );

  // The record can speak for a strategy that shares no word with the problem. Its boundary still holds.
  const byWords = [...found.matches, ...found.candidates];
  const wanted = new Set([...here.keys(), ...rescues.map(({ by }) => by)]);
  for (const { path } of [...byWords, ...found.excluded]) wanted.delete(path);
  const byRecord = await strategiesAt(vault, request, wanted);
  const all = [...byWords, ...byRecord.matches]
    .map((match): Suggestion => {
      const trial = here.get(match.path);
      return {
        ...match,
        ...partnersOf(match.path),
        record: recordFrom(attemptsWith(vault.log, match.id!)),
        tried: trial ? { outcome: trial.outcome, actor: trial.actor, day: trial.day } : null,
        rescues: rescues.flatMap(({ by, failed }) => (by === match.path ? failed : [])),
      };
    })
    .sort(byPromise);

  const isStuck = isStuckOn(vault, seals);
  const take = (isCandidate: boolean): Suggestion[] =>
    all.filter(({ status }) => (status === 'candidate') === isCandidate).slice(0, limit);
  const [matches, candidates] = [take(false), take(true)];
  const isVouchedFor = all.some(({ tried, rescues }) => tried?.outcome === 'worked' || rescues.length > 0);
  return {
    ...found,
    ...(isVouchedFor && { status: 'found', hint: undefined }),
    matches,
    candidates,
    excluded: [...found.excluded, ...byRecord.excluded],
    omitted: found.omitted + all.length - matches.length - candidates.length,
    isStuck,
    next: (isStuck && all.find((one) => tierOf(one) >= 0 && !one.needsReview)) || null,
  };
}

/** Proven strategies and candidates in one list, with the next move first. */
export function inOrder({ matches, candidates, next }: Approach): Suggestion[] {
  const rest = [...matches, ...candidates].filter(({ path }) => path !== next?.path).sort(byPromise);
  return next ? [next, ...rest] : rest;
}

function byPromise(a: Suggestion, b: Suggestion): number {
  return tierOf(b) - tierOf(a) || promiseOf(b) - promiseOf(a);
}

function tierOf({ tried }: Suggestion): number {
  return tried === null ? 0 : tried.outcome === 'worked' ? 1 : -1;
}

function promiseOf({ score, rescues }: Suggestion): number {
  const count = rescues.reduce((sum, rescue) => sum + rescue.count, 0);
  return score + RESCUE * Math.min(MOST_RESCUES, count);
}

/** Moves without a card count here too. */
function isStuckOn({ log }: Vault, seals: ReadonlySet<string>): boolean {
  const attempts = allAttempts(log).filter(({ problem }) => seals.has(problem));
  const [last] = [...groupBy(attempts, ({ move }) => move).values()]
    .flatMap(occasionsOf)
    .sort((a, b) => b.order - a.order);
  return last !== undefined && last.outcome !== 'worked';
}
