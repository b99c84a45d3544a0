/** The one rule by which a strategy earns its place, and loses it. Recording an attempt and the audit both ask here. */
import type { Card } from '../../cards/card';
import { rateOf, type Tally } from './record';

export const ENOUGH_OCCASIONS = 3;
const RATE = { earned: 0.6, weak: 0.4 };

export interface Merit {
  rate: number | null;
  trials: number;
  isWeak: boolean;
  /** What is due to a strategy. `cite`: it would be promoted if it named a source. */
  due: 'promote' | 'cite' | 'demote' | null;
}

export function meritOf(card: Card, uses: number, record: Tally): Merit {
  const rate = rateOf(card, record);
  // A model raises `uses` by reading, so they count only beside a rate that the user gave.
  const trials = record.worked + record.failed + (card.successRate === null ? 0 : uses);
  const isTried = trials >= ENOUGH_OCCASIONS;
  const isWeak = isTried && (rate ?? 1) <= RATE.weak;
  let due: Merit['due'] = null;
  if (card.status === 'candidate' && isTried && (rate ?? 0) >= RATE.earned && !card.needsReview)
    due = card.source !== '' || record.worked >= ENOUGH_OCCASIONS ? 'promote' : 'cite';
  if (card.status === 'active' && isWeak && record.failed >= ENOUGH_OCCASIONS) due = 'demote';
  return { rate, trials, isWeak, due };
}
