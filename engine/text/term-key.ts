/**
 * A term is known by a 52-bit number, not a string: no allocation while indexing, and a dictionary that
 * loads as it lies on disk. Among a million terms, one query term in four billion meets a false twin.
 */
const HALF = 2 ** 32;

function finish(high: number, low: number): number {
  const mixedLow = Math.imul(low ^ (low >>> 15), 0x2c1b3c6d) ^ high;
  const mixedHigh = Math.imul(high ^ (high >>> 13), 0x297a2d39) ^ (mixedLow >>> 7);
  return (mixedHigh >>> 12) * HALF + (mixedLow >>> 0);
}

export function textKey(text: string): number {
  let high = 0x6a09e667;
  let low = 0x3c6ef372;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    high = Math.imul((high ^ code) + (high >>> 17), 0x85ebca6b);
    low = Math.imul((low ^ code) + (low >>> 14), 0x9e3779b1);
  }
  return finish(high, low);
}

/** The key of one term followed by another. */
export function pairKey(first: number, second: number): number {
  const a = Math.imul(first >>> 0, 0x9e3779b1) ^ ((first / HALF) >>> 0);
  const b = Math.imul(second >>> 0, 0x85ebca6b) + ((second / HALF) >>> 0);
  return finish(Math.imul(a ^ (a >>> 16), 0xc2b2ae35) + b, Math.imul(b ^ (b >>> 15), 0x27d4eb2f) ^ a);
}

/** Exact: a code point needs 21 bits. */
export function characterPairKey(first: number, second: number): number {
  return first * 2 ** 21 + second;
}
