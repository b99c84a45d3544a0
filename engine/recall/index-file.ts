/**
 * The index on disk: a checksum, a JSON header, then the typed arrays exactly as they lie in memory and the entries
 * in batches, so that loading is one read. Both directions yield between steps, to keep a window responsive.
 * Anything unexpected means "no cache", and the index is rebuilt.
 */
import { version } from '../../manifest.json';
import { encode } from '../files/text-file';
import { checksum, type NumberArray } from './arrays';
import type { Entry } from './entry';
import type { PackedIndex } from './passage-index';

/** Raise it with any change to terms, passages or entries. */
const FORMAT = 15;
const PREFIX = 8;
const ENTRIES = 'entries';
const ENTRIES_PER_STEP = 2000;
const BYTES_PER_STEP = 2 ** 21;
const ARRAY_TYPES = { Uint8Array, Uint16Array, Int32Array, Uint32Array, Float64Array };

interface Header {
  identity: string;
  arrays: [name: string, type: keyof typeof ARRAY_TYPES, length: number][];
  rest: Record<string, unknown>;
}

const aligned = (offset: number): number => Math.ceil(offset / 8) * 8;
const identityOf = (owner: string): string => `${FORMAT} ${version} ${owner}`;

function* checksumOf(bytes: Uint8Array): Generator<void, number> {
  let sum = 0;
  for (let at = 4; at < bytes.length; at += BYTES_PER_STEP) {
    sum = (Math.imul(sum, 31) + checksum(bytes.subarray(at, at + BYTES_PER_STEP))) >>> 0;
    yield;
  }
  return sum;
}

export function* writeIndexFile(
  { entries, ...packed }: PackedIndex,
  owner: string,
): Generator<void, Uint8Array> {
  const header: Header = { identity: identityOf(owner), arrays: [], rest: {} };
  const arrays: NumberArray[] = [];
  const add = (name: string, array: NumberArray): void => {
    header.arrays.push([name, array[Symbol.toStringTag] as keyof typeof ARRAY_TYPES, array.length]);
    arrays.push(array);
  };
  for (const [name, value] of Object.entries(packed) as [string, unknown][]) {
    if (ArrayBuffer.isView(value)) add(name, value as NumberArray);
    else header.rest[name] = value;
  }
  for (let at = 0; at < entries.length; at += ENTRIES_PER_STEP) {
    add(ENTRIES, encode(JSON.stringify(entries.slice(at, at + ENTRIES_PER_STEP))));
    yield;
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
    yield;
  }
  const view = new DataView(bytes.buffer);
  view.setUint32(4, json.length, true);
  view.setUint32(0, yield* checksumOf(bytes), true);
  return bytes;
}

export function* readIndexFile(read: Uint8Array, owner: string): Generator<void, PackedIndex | null> {
  if (read.length < PREFIX) return null;
  const bytes = read.byteOffset % 8 === 0 ? read : new Uint8Array(read);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (view.getUint32(0, true) !== (yield* checksumOf(bytes))) return null;
  const parse = (json: NumberArray): unknown => JSON.parse(new TextDecoder().decode(json));
  let at = PREFIX + view.getUint32(4, true);
  const header = parse(bytes.subarray(PREFIX, at)) as Header;
  if (header.identity !== identityOf(owner)) return null;
  const packed = header.rest;
  const entries: Entry[] = [];
  for (const [name, type, length] of header.arrays) {
    const array = new ARRAY_TYPES[type](bytes.buffer as ArrayBuffer, bytes.byteOffset + aligned(at), length);
    if (name === ENTRIES) entries.push(...(parse(array) as Entry[]));
    else packed[name] = array;
    at = aligned(at) + array.byteLength;
    yield;
  }
  return { ...packed, entries } as unknown as PackedIndex;
}
