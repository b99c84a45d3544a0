export type NumberArray = Uint8Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

/** The same array if `length` items fit, else a larger copy. */
export function withRoom<T extends NumberArray>(array: T, length: number): T {
  if (length <= array.length) return array;
  const larger = new (array.constructor as new (length: number) => T)(Math.ceil(length * 1.5) + 64);
  larger.set(array);
  return larger;
}

/** An array that each query uses in turn. A new one would have the system find and clear its pages every time. */
export class Workspace<T extends NumberArray> {
  constructor(private array: T) {}

  /** It is good until the next call. */
  zeroed(length: number): T {
    this.array = withRoom(this.array, length);
    return this.array.subarray(0, length).fill(0) as T;
  }
}

/** Tells changed or damaged bytes from the original ones. It is no defence against forgery. */
export function checksum(bytes: Uint8Array): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const inWords = bytes.length & ~3;
  let hash = mixWords(view, inWords, bytes.length);
  for (let at = inWords; at < bytes.length; at++) hash = mix(hash, bytes[at]!);
  return hash >>> 2;
}

/** Apart from the loop over the last bytes, which would make V8 drop the compiled code at every note. */
function mixWords(view: DataView, end: number, seed: number): number {
  let hash = seed;
  for (let at = 0; at < end; at += 4) hash = mix(hash, view.getInt32(at, true));
  return hash;
}

function mix(hash: number, value: number): number {
  return Math.imul(hash ^ (hash >>> 15) ^ value, 0x9e3779b1);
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
