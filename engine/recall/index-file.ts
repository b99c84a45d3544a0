/**
 * The index on disk: a checksum, a JSON header, then the typed arrays exactly as they lie in memory,
 * so that loading is one read. Anything unexpected means "no cache", and the index is rebuilt.
 */
import { version } from '../../manifest.json';
import { encode } from '../files/text-file';
import { checksum, type NumberArray } from './arrays';
import type { PackedIndex } from './passage-index';

/** Raise it with any change to terms, passages or entries. */
const FORMAT = 4;
const PREFIX = 8;
const ARRAY_TYPES = { Uint8Array, Uint16Array, Int32Array, Uint32Array, Float64Array };

interface Header {
  identity: string;
  arrays: [name: string, type: keyof typeof ARRAY_TYPES, length: number][];
  rest: Record<string, unknown>;
}

const aligned = (offset: number): number => Math.ceil(offset / 8) * 8;
const identityOf = (owner: string): string => `${FORMAT} ${version} ${owner}`;

export function writeIndexFile(packed: PackedIndex, owner: string): Uint8Array {
  const header: Header = { identity: identityOf(owner), arrays: [], rest: {} };
  const arrays: NumberArray[] = [];
  for (const [name, value] of Object.entries(packed) as [string, unknown][]) {
    if (!ArrayBuffer.isView(value)) header.rest[name] = value;
    else {
      const array = value as NumberArray;
      header.arrays.push([name, array[Symbol.toStringTag] as keyof typeof ARRAY_TYPES, array.length]);
      arrays.push(array);
    }
  }
  const json = encode(JSON.stringify(header));
  const bytes = new Uint8Array(
    arrays.reduce((size, array) => aligned(size) + array.byteLength, PREFIX + json.length),
  );
  bytes.set(json, PREFIX);
  let at = PREFIX + json.length;
  for (const array of arrays) {
    bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), aligned(at));
    at = aligned(at) + array.byteLength;
  }
  const view = new DataView(bytes.buffer);
  view.setUint32(4, json.length, true);
  view.setUint32(0, checksum(bytes.subarray(4)), true);
  return bytes;
}

export function readIndexFile(read: Uint8Array, owner: string): PackedIndex | null {
  if (read.length < PREFIX) return null;
  const bytes = read.byteOffset % 8 === 0 ? read : new Uint8Array(read);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (view.getUint32(0, true) !== checksum(bytes.subarray(4))) return null;
  let at = PREFIX + view.getUint32(4, true);
  const header = JSON.parse(new TextDecoder().decode(bytes.subarray(PREFIX, at))) as Header;
  if (header.identity !== identityOf(owner)) return null;
  const packed = header.rest;
  for (const [name, type, length] of header.arrays) {
    const array = new ARRAY_TYPES[type](bytes.buffer as ArrayBuffer, bytes.byteOffset + aligned(at), length);
    packed[name] = array;
    at = aligned(at) + array.byteLength;
  }
  return packed as unknown as PackedIndex;
}
