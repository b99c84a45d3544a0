/**
 * Turns are scored with their neighbours' words and with boosts that no note can earn. That orders them well among
 * themselves, but says nothing of how they compare with notes and cards. This puts them on the notes' scale.
 */
import { TURN, type PassageIndex } from './passage-index';

const JUST_BELOW = 0.99;

/**
 * The best turn gets the most that any turn's own words would score in a note (`alone`), and the rest follow in
 * proportion. One with no word of its own stays below every note and card that holds as much of the query (`held`).
 */
export function placeTurns(
  { rows, rowCount }: PassageIndex,
  scores: Float32Array,
  alone: Float32Array,
  held: Float32Array,
): void {
  const turns: number[] = [];
  const lowest = new Map<number, number>();
  let [best, bestAlone] = [0, 0];
  for (let row = 0; row < rowCount; row++) {
    const score = scores[row]!;
    if (score === 0) continue;
    if (rows.flags[row]! & TURN) {
      turns.push(row);
      best = Math.max(best, score);
      bestAlone = Math.max(bestAlone, alone[row]!);
    } else if (!(lowest.get(held[row]!)! <= score)) lowest.set(held[row]!, score);
  }

  const borrowers = turns.filter((row) => alone[row] === 0);
  const ceilings = new Map<number, number>();
  let ceiling = Infinity;
  for (const worth of new Float32Array([...lowest.keys(), ...borrowers.map((row) => held[row]!)])
    .sort()
    .reverse())
    ceilings.set(worth, (ceiling = Math.min(ceiling, lowest.get(worth) ?? Infinity)));

  for (const row of turns) scores[row]! *= bestAlone / best;
  for (const row of borrowers) {
    const most = JUST_BELOW * ceilings.get(held[row]!)!;
    // A soft limit keeps their order.
    if (most < Infinity) scores[row] = most * Math.tanh(scores[row]! / most);
  }
}
