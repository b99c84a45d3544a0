/** How well each passage answers a query, by its words alone: BM25, with conversations read in context. */
import { CHARACTER, CHARACTER_PAIR } from '../text/tokenizer';
import { ASKS, TURN, type PassageIndex } from './passage-index';
import { holdsAny } from './postings';
import type { Query, QueryTerm, QueryUnit } from './query';

const SECTION = { k1: 1.2, b: 0.75 };
/** Turns are short, and a long one is no more diffuse than a short one. */
const CHAT = { k1: 0.6, b: 0.2 };
/** A turn shares in the words of its neighbours, most of all an answer in those of its question. */
const NEIGHBOUR = { answer: 0.5, next: 0.25, second: 0.2 };
const NAMED_SPEAKER = 1.6;
/** Single characters match by chance, so alone they must make up most of the query. */
const CHARACTERS_NEEDED = 0.75;

export interface Relevance {
  /** By passage; 0 for no match. */
  scores: Float32Array;
  /** The passages with a score, in order. */
  matched: number[];
}

export function scorePassages(index: PassageIndex, query: Query): Relevance {
  const { owner, length, flags, speaker } = index.rows;
  const scores = new Float32Array(index.rowCount);
  const termCounts = new Uint16Array(index.rowCount);
  const sufficient = new Uint8Array(index.rowCount);
  const shares = new Float32Array(index.turns.count > 0 ? index.rowCount : 0);
  const sectionSlope = (SECTION.k1 * SECTION.b * index.sections.count) / Math.max(1, index.sections.length);
  const turnSlope = (CHAT.k1 * CHAT.b * index.turns.count) / Math.max(1, index.turns.length);
  const reached: number[] = [];
  const share = (row: number, from: number, amount: number): void => {
    if (row < 0 || row >= index.rowCount || owner[row] !== owner[from]) return;
    if (shares[row] === 0) reached.push(row);
    shares[row]! += amount;
  };

  for (const { postings, weight, idf, kind, suffices, namesSpeaker } of query.terms) {
    const worth = weight * idf;
    const counted = kind === CHARACTER || kind === CHARACTER_PAIR ? 1 : 0;
    for (let at = 0; at < postings.length; at++) {
      const row = postings[at]! >>> 8;
      const count = postings[at]! & 255;
      if (owner[row]! < 0) continue;
      if ((flags[row]! & TURN) === 0) {
        const damping = SECTION.k1 * (1 - SECTION.b) + sectionSlope * length[row]!;
        scores[row]! += (worth * count * (SECTION.k1 + 1)) / (count + damping);
        termCounts[row]! += counted;
        if (suffices) sufficient[row] = 1;
      } else if (!namesSpeaker) {
        const present = Math.min(count, 2);
        share(row, row, count);
        share(row + 1, row, present * (flags[row]! & ASKS ? NEIGHBOUR.answer : NEIGHBOUR.next));
        share(row - 1, row, present * NEIGHBOUR.next);
        share(row + 2, row, present * NEIGHBOUR.second);
        share(row - 2, row, present * NEIGHBOUR.second);
        termCounts[row]! += counted;
      }
    }
    for (const row of reached) {
      const damping = CHAT.k1 * (1 - CHAT.b) + turnSlope * length[row]!;
      scores[row]! += (worth * shares[row]! * (CHAT.k1 + 1)) / (shares[row]! + damping);
      if (suffices) sufficient[row] = 1;
      shares[row] = 0;
    }
    reached.length = 0;
  }

  const characters = query.terms.filter((term) => term.kind === CHARACTER).length;
  const unspacedTerms = characters + query.terms.filter((term) => term.kind === CHARACTER_PAIR).length;
  const matched: number[] = [];
  for (let row = 0; row < scores.length; row++) {
    if (scores[row] === 0) continue;
    if (!sufficient[row] && termCounts[row]! < CHARACTERS_NEEDED * query.units.length) continue;
    // Without word boundaries, matching much of the query matters more than matching a rare part of it.
    if (unspacedTerms > 0)
      scores[row]! *= 1 - 0.7 * query.unspacedShare * (1 - termCounts[row]! / unspacedTerms);
    if (speaker[row] !== 0 && query.speakers.has(index.entries[owner[row]!]!.speakers![speaker[row]! - 1]!)) {
      scores[row]! *= NAMED_SPEAKER;
    }
    matched.push(row);
  }
  return { scores, matched };
}

/** The share of the query, weighted by rarity, that a passage holds. Low coverage marks a coincidence. */
export function coverageOf(index: PassageIndex, query: Query, row: number): number {
  const isTurn = (index.rows.flags[row]! & TURN) !== 0;
  const { first, count } = index.entries[index.rows.owner[row]!]!;
  const reach = isTurn ? 2 : 1;
  const holds = ({ postings }: QueryTerm): boolean =>
    holdsAny(postings, Math.max(first, row - reach), Math.min(first + count - 1, row + reach));
  const credit = ({ own, others }: QueryUnit): number => {
    if (others.some(holds)) return 1;
    if (!holds(own)) return 0;
    return own.kind === CHARACTER && others.length > 0 ? 0.4 : 1;
  };

  let [held, total] = [0, 0];
  for (const unit of query.units) {
    if (isTurn && unit.own.namesSpeaker) continue;
    const worth = unit.own.weight * unit.own.idf;
    held += worth * credit(unit);
    total += worth;
  }
  return total > 0 ? held / total : 0;
}
