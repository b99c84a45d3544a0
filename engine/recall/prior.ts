/** What a card's record adds to its rank. It multiplies relevance, so it can order hits but never make one. */
import { LEVELS, type Card } from '../cards/card';
import { DAY_MS } from '../text/dates';

const SHARE = 0.15;
/** A card that the user called wrong gives way to any fair rival until it is corrected or confirmed. */
const AWAITING_REVIEW = 0.6;

/** 1 for an unrated card, the same as for a note. */
export function priorOf(card: Card, uses: number, now: number): number {
  const ageInDays = card.updated === null ? Infinity : Math.floor((now - card.updated) / DAY_MS);
  const standing =
    0.45 * (2 * (card.successRate ?? 0.5) - 1) +
    0.2 * (LEVELS.indexOf(card.verified) / 2) +
    0.15 * Math.min(uses / 10, 1) +
    0.1 * card.gain +
    0.1 * Math.min(1, Math.max(0, 1 - ageInDays / 90));
  return (1 + SHARE * standing) * (card.needsReview ? AWAITING_REVIEW : 1);
}
