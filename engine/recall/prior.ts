/** What a card's record adds to its rank. It multiplies relevance, so it can order hits but never make one. */
import { LEVELS, type Card } from '../cards/card';
import { DAY_MS } from '../text/dates';

/** A verdict says whether a card is true, not whether it answers the next question, so it only settles close calls. */
const SHARE = 0.125;
/**
 * A card in doubt gives way to a close rival, but stays in sight: a mistaken verdict is put right only if the card is
 * seen again. One verdict may be a slip, and two seldom are. A card that had been confirmed has one on each side.
 */
const IN_DOUBT = { once: 0.96, again: 0.86, contested: 0.99 };

/** 1 for an unrated card, the same as for a note. */
export function priorOf(card: Card, uses: number, now: number): number {
  const ageInDays = card.updated === null ? Infinity : Math.floor((now - card.updated) / DAY_MS);
  const standing =
    0.45 * (2 * (card.successRate ?? 0.5) - 1) +
    0.2 * (LEVELS.indexOf(card.verified) / 2) +
    0.15 * Math.min(uses / 10, 1) +
    0.1 * card.gain +
    0.1 * Math.min(1, Math.max(0, 1 - ageInDays / 90));
  const record = 1 + SHARE * standing;
  return card.needsReview ? Math.min(1, record) * doubtOf(card) : record;
}

function doubtOf({ harmed, verified }: Card): number {
  if (harmed > 0 && verified !== 'single-source') return IN_DOUBT.contested;
  return harmed > 1 ? IN_DOUBT.again : IN_DOUBT.once;
}
