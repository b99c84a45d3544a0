/** Which moves go together: what worked after one failed, and what worked alongside it. */
import { cardsInUse } from '../../cards/in-use';
import { groupBy } from '../../group-by';
import type { Entry } from '../../recall/entry';
import type { Vault } from '../../vault';
import { attemptsWith, occasionsOf, type Attempt } from './record';

export interface Partner {
  path: string;
  title: string;
  /** On how many problems. */
  count: number;
}

export interface Partners {
  /** These worked on a problem after this one had failed on it. */
  followedBy: Partner[];
  /** These worked on a problem on which this one worked too. */
  alongside: Partner[];
}

export interface Trial extends Attempt {
  entry: Entry;
}

/** Every occasion on which a strategy in use was tried, in order. An erased or excluded card has none. */
export function trialsIn(vault: Vault): Trial[] {
  return cardsInUse(vault, 'strategy')
    .flatMap((entry) =>
      occasionsOf(attemptsWith(vault.log, entry.card!.id)).map((attempt) => ({ ...attempt, entry })),
    )
    .sort((a, b) => a.order - b.order);
}

/** Gives the partners of a strategy, by its path. */
export function pairUp(trials: readonly Trial[]): (path: string) => Partners {
  const successes = groupBy(
    trials.filter(({ outcome }) => outcome === 'worked'),
    ({ problem }) => problem,
  );
  const byPath = groupBy(trials, ({ entry }) => entry.path);
  return (path) => {
    const partners = (outcome: Trial['outcome']): Partner[] => {
      const met = (byPath.get(path) ?? [])
        .filter((own) => own.outcome === outcome)
        .flatMap((own) =>
          (successes.get(own.problem) ?? []).filter(
            (other) => other.entry.path !== path && (outcome === 'worked' || other.order > own.order),
          ),
        );
      return [...groupBy(met, ({ entry }) => entry)]
        .map(([entry, same]) => ({
          path: entry.path,
          title: entry.title,
          count: new Set(same.map(({ problem }) => problem)).size,
        }))
        .sort((a, b) => b.count - a.count || (a.path < b.path ? -1 : 1));
    };
    return { followedBy: partners('failed'), alongside: partners('worked') };
  };
}
