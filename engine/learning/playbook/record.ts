/** A move's record, read from the log: on which occasions it was tried, and how it went. */
import type { Card } from '../../cards/card';
import { digest } from '../../files/text-file';
import { groupBy } from '../../group-by';
import { memoised } from '../../memoised';
import type { EventLog } from '../../store/event-log';
import { localDay } from '../../text/dates';
import { bareWords } from '../../text/words';

export const OUTCOMES = ['worked', 'failed', 'inapplicable'] as const;
export type AttemptOutcome = (typeof OUTCOMES)[number];

/** What an `attempted` event holds. `problem` and `source` are sealed, so they name no text. */
export interface AttemptData {
  outcome: AttemptOutcome;
  actor: 'user' | 'model';
  problem: string;
  source?: string;
}

export interface Attempt extends AttemptData {
  /** The hash under which one device logs the move. */
  move: string;
  day: string;
  /** Its place among all attempts, by time. */
  order: number;
}

export type Tally = Record<AttemptOutcome, number>;

/** Occasions, by who vouches for them. Only the user's count towards rank and status. */
export interface MoveRecord extends Tally {
  reported: Tally;
}

/** The rate on a card, or an even chance, weighs as much as this many occasions. */
const STARTING_WEIGHT = 2;

/** A move with no card is known by the id that its card would get, so that its record carries over. */
export function idOfMove(name: string): string {
  return `strat-${digest(bareWords(name)).slice(0, 12)}`;
}

/** By the id of the event, in order of time. A line that is no attempt is passed over. */
const attemptsByEvent = memoised(
  (log: EventLog) => log.version,
  (log) => {
    const attempts = log
      .ofType('attempted')
      .filter(({ at, data }) => isAttempt(data) && Date.parse(at) > 0)
      .sort((a, b) => Date.parse(a.at) - Date.parse(b.at))
      .map(({ id, at, data, subject }, order): [string, Attempt] => [
        id,
        { ...(data as AttemptData), move: subject, day: localDay(Date.parse(at)), order },
      ]);
    return new Map(attempts);
  },
);

function isAttempt(data: unknown): boolean {
  const { outcome, problem, source = '' } = (data ?? {}) as Partial<AttemptData>;
  return OUTCOMES.includes(outcome!) && typeof problem === 'string' && typeof source === 'string';
}

export function allAttempts(log: EventLog): Attempt[] {
  return [...attemptsByEvent(log).values()];
}

export function attemptsWith(log: EventLog, id: string): Attempt[] {
  return log
    .about('attempted', id)
    .flatMap((event) => attemptsByEvent(log).get(event.id) ?? [])
    .sort((a, b) => a.order - b.order);
}

/** One attempt for each problem and day: the user's last word, or else the model's. */
export function occasionsOf(attempts: readonly Attempt[]): Attempt[] {
  return [...groupBy(attempts, ({ problem, day }) => `${problem} ${day}`).values()]
    .map((same) => same.filter(({ actor }) => actor === 'user').at(-1) ?? same.at(-1)!)
    .sort((a, b) => a.order - b.order);
}

/** A model words one problem in many ways, so its reports from one source on one day are one occasion. */
export function separate(occasions: readonly Attempt[]): Attempt[] {
  const keyOf = ({ actor, problem, source, day, outcome }: Attempt): string =>
    `${actor === 'user' ? problem : source} ${day} ${outcome}`;
  return [...groupBy(occasions, keyOf).values()].map(([first]) => first!);
}

export function recordFrom(attempts: readonly Attempt[]): MoveRecord {
  const occasions = separate(occasionsOf(attempts));
  const tally = (isUser: boolean): Tally => {
    const counts = { worked: 0, failed: 0, inapplicable: 0 };
    for (const { actor, outcome } of occasions) if ((actor === 'user') === isUser) counts[outcome]++;
    return counts;
  };
  return { ...tally(true), reported: tally(false) };
}

export function recordOf(log: EventLog, card: Card): MoveRecord {
  return recordFrom(attemptsWith(log, card.id));
}

/** Not applying to a problem says nothing of how well a move works. */
export function rateOf({ successRate }: Card, { worked, failed }: Tally): number | null {
  if (worked + failed === 0) return successRate;
  return (STARTING_WEIGHT * (successRate ?? 0.5) + worked) / (STARTING_WEIGHT + worked + failed);
}

/** The card with its outcomes in its success rate. */
export function rated(log: EventLog, card: Card): Card {
  if (log.about('attempted', card.id).length === 0) return card;
  return { ...card, successRate: rateOf(card, recordOf(log, card)) };
}
