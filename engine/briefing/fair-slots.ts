/** Who gets the few places in a briefing. There is no randomness: the same history gives the same choice. */

export interface Contender {
  key: string;
  importance: number;
}

export interface Dealt<T> {
  chosen: T[];
  /** Important ones for which there was no place. They are still named. */
  overflow: T[];
}

export const IMPORTANT = 0.6;
/** However many important cards match, the best matches keep this many places. */
const BEST_MATCHES = 2;

/** `ranked` is best first. `lastShown` gives the round in which one was last shown, or 0. */
export function deal<T extends Contender>(
  ranked: readonly T[],
  slots: number,
  lastShown: (key: string) => number,
): Dealt<T> {
  const important = ranked
    .filter((item) => item.importance >= IMPORTANT)
    .sort((a, b) => b.importance - a.importance);
  const lesser = ranked.filter((item) => item.importance < IMPORTANT);
  const rotating = Math.max(1, Math.round(slots / 5));
  const places = slots - Math.min(lesser.length, rotating + BEST_MATCHES);
  const kept = important.slice(0, places);
  const best = lesser.slice(0, Math.max(0, slots - kept.length - rotating));
  // The longest unseen go next, so every match has its turn within a bounded number of rounds.
  const waiting = lesser.slice(best.length).sort((a, b) => lastShown(a.key) - lastShown(b.key));
  return {
    chosen: [...kept, ...best, ...waiting.slice(0, slots - kept.length - best.length)],
    overflow: important.slice(places),
  };
}
