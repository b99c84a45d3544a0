/** What the learner understands and where they are stuck: the map of concepts. */
import { isInUse } from '../../cards/in-use';
import type { Entry } from '../../recall/entry';
import { dayNumberAt, localDay } from '../../text/dates';
import type { Vault } from '../../vault';
import { isResolved, itemsInReview } from '../review/items';
import { keyOf } from '../study/events';
import { studyLog } from '../study/study-log';
import { conceptIndex, type Concept } from './concept-index';
import { quoteOf, type Quotation } from './quotes';
import { REASONS, STATES, verdictOn, type Reason, type State } from './state';

export interface Point {
  path: string;
  title: string;
  /** Set by `withQuotes`. */
  quote?: Quotation | null;
}

export interface Understood {
  name: string;
  /** `null` until something is recorded on the concept itself. */
  path: string | null;
  state: State;
  reason: Reason;
  /** The day of the evidence that decides. */
  since: string | null;
  prerequisites: string[];
  /** Under a concept that is stuck or shaky: the one to work on first. */
  weakest: { name: string; state: State } | null;
  stickingPoints: Point[];
  /** The notes that explain it. */
  notes: string[];
  inReview: number;
}

export interface Understanding {
  /** Weakest first, and within a state the most recent. */
  concepts: Understood[];
  /** Open sticking points that name no concept. */
  unplaced: Point[];
}

const isOpenPoint = (entry: Entry): boolean =>
  entry.kind === 'sticking-point' && isInUse(entry) && !isResolved(entry);
const asPoint = ({ path, title }: Entry): Point => ({ path, title });

export async function understanding(vault: Vault): Promise<Understanding> {
  await vault.ensureFresh();
  const unplaced = vault.catalog.index
    .all()
    .filter((entry) => isOpenPoint(entry) && !entry.card!.topic)
    .map(asPoint);
  if (conceptIndex(vault).all.length === 0) return { concepts: [], unplaced };

  const log = await studyLog(vault);
  const index = conceptIndex(vault);
  const today = dayNumberAt(vault.host.now());
  const inReview = new Map(itemsInReview(vault, log).items.map((item) => [item.entry, item]));
  const timeOf = ({ time }: Entry): number => time ?? 0;
  const judged = new Map(
    index.all.map((concept) => {
      const { cards, members } = concept;
      const items = [...cards, ...members].flatMap((entry) => inReview.get(entry) ?? []);
      const evidence = {
        own: cards.flatMap(({ card }) => log.get(keyOf(card!)) ?? []),
        items,
        openPoints: members.filter(isOpenPoint).map(timeOf),
        resolvedPoints: members.filter(isResolved).map(timeOf),
      };
      const { reason, time } = verdictOn(evidence, today);
      return [concept, { reason, time, state: REASONS[reason], inReview: items.length }];
    }),
  );
  const rankOf = (concept: Concept): number => STATES.indexOf(judged.get(concept)!.state);
  // Among equals, the deepest: the others may rest on it.
  const weakestUnder = (concept: Concept): Understood['weakest'] => {
    const [weakest] = index
      .allUnder(concept)
      .reverse()
      .sort((a, b) => rankOf(a) - rankOf(b));
    const state = weakest && judged.get(weakest)!.state;
    return state && state !== 'solid' ? { name: weakest.name, state } : null;
  };
  const concepts = [...judged]
    .sort(([a, ofA], [b, ofB]) => rankOf(a) - rankOf(b) || ofB.time - ofA.time || (a.name < b.name ? -1 : 1))
    .map(([concept, { time, ...verdict }]) => ({
      name: concept.name,
      path: concept.cards[0]?.path ?? null,
      ...verdict,
      since: time > 0 ? localDay(time) : null,
      prerequisites: index.prerequisitesOf(concept).map(({ name }) => name),
      weakest: verdict.state === 'stuck' || verdict.state === 'shaky' ? weakestUnder(concept) : null,
      stickingPoints: concept.members.filter(isOpenPoint).map(asPoint),
      notes: [...new Set(concept.cards.flatMap((card) => index.sourcesOf(card)))],
    }));
  return { concepts, unplaced };
}

export function withQuotes(vault: Vault, points: readonly Point[]): Promise<Point[]> {
  return Promise.all(
    points.map(async (point) => {
      const entry = vault.catalog.index.get(point.path);
      return { ...point, quote: entry ? await quoteOf(vault, entry) : null };
    }),
  );
}
