export type NumberArray = Uint8Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

/** The same array if `length` items fit, else a larger copy. */
export function withRoom<T extends NumberArray>(array: T, length: number): T {
  if (length <= array.length) return array;
  const larger = new (array.constructor as new (length: number) => T)(Math.ceil(length * 1.5) + 64);
  larger.set(array);
  return larger;
}

/** Tells changed or damaged bytes from the original ones. It is no defence against forgery. */
export function checksum(bytes: Uint8Array): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let hash = bytes.length;
  let at = 0;
  for (; at + 4 <= bytes.length; at += 4)
    hash = Math.imul(hash ^ (hash >>> 15) ^ view.getInt32(at, true), 0x9e3779b1);
  for (; at < bytes.length; at++) hash = Math.imul(hash ^ (hash >>> 15) ^ bytes[at]!, 0x9e3779b1);
  return hash >>> 2;
}

/** The best `count` items in order. Most items cost one comparison, with the worst that is still in the running. */
export function bestOf<T>(items: readonly T[], count: number, isBetter: (a: T, b: T) => boolean): T[] {
  const inOrder = (some: T[]): T[] => some.sort((a, b) => (isBetter(a, b) ? -1 : 1)).slice(0, count);
  let kept: T[] = [];
  let bar: T | undefined;
  for (const item of items) {
    if ((bar !== undefined && !isBetter(item, bar)) || kept.push(item) < 2 * count) continue;
    kept = inOrder(kept);
    bar = kept.at(-1);
  }
  return inOrder(kept);
}
