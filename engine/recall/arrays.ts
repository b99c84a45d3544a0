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

/** Yields items best first, sorting no more than is taken. It reorders `items`. */
export function* bestFirst<T>(items: T[], isBetter: (a: T, b: T) => boolean): Generator<T> {
  const sink = (from: number, size: number): void => {
    const item = items[from]!;
    let at = from;
    for (let child = 2 * at + 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size && isBetter(items[child + 1]!, items[child]!)) child++;
      if (!isBetter(items[child]!, item)) break;
      items[at] = items[child]!;
      at = child;
    }
    items[at] = item;
  };
  for (let at = (items.length >> 1) - 1; at >= 0; at--) sink(at, items.length);
  for (let size = items.length; size > 0; size--) {
    yield items[0]!;
    items[0] = items[size - 1]!;
    sink(0, size - 1);
  }
}
