/** Walks zstd frames (RFC 8878) itself, so that a torn or damaged one costs only its own rows. */

import { concatBytes } from '@noble/hashes/utils.js';
import { Decompress, decompress } from 'fzstd';
import { LemmaError } from '../../errors';
import { frameChecksum } from './checksum';
import { checkLogSize, type LogProblem } from './reader';

const MAGIC = [0x28, 0xb5, 0x2f, 0xfd];
const LARGEST_BLOCK = 128 * 1024;
const BLOCK_HEADER = 3;
const [RLE, COMPRESSED, RESERVED] = [1, 2, 3];
const NEWLINE = Uint8Array.of(10);

interface Frame {
  start: number;
  /** Past the end of the file when the frame is torn. */
  end: number;
  /** Offsets of the first and the last whole block, and the end of that one. */
  blocks: { first: number; last: number; end: number };
  window: number;
  declaredSize: number;
  /** Bounds on the decoded size, from the block headers alone. */
  atLeast: number;
  atMost: number;
}

function littleEndian(bytes: Uint8Array, at: number, length: number): number {
  let value = 0;
  for (let index = length - 1; index >= 0; index--) value = value * 256 + (bytes[at + index] ?? 0);
  return value;
}

const startsFrame = (bytes: Uint8Array, at: number): boolean =>
  MAGIC.every((byte, index) => bytes[at + index] === byte);

const startsSkippable = (bytes: Uint8Array, at: number): boolean =>
  littleEndian(bytes, at, 4) >>> 4 === 0x184d2a5;

export function isZstd(bytes: Uint8Array): boolean {
  return startsFrame(bytes, 0) || startsSkippable(bytes, 0);
}

function nextFrame(bytes: Uint8Array, from: number): number {
  let at = from;
  while (at < bytes.length && !startsFrame(bytes, at)) at++;
  return at;
}

function measureFrame(bytes: Uint8Array, start: number): Frame | null {
  const flags = bytes[start + 4] ?? 0;
  // The low bits are a reserved flag and a dictionary, which no log uses.
  if (!startsFrame(bytes, start) || flags & 0b1011) return null;
  const singleSegment = (flags >> 5) & 1;
  const sizeAt = start + 6 - singleSegment;
  const sizeLength = flags >> 6 ? 1 << (flags >> 6) : singleSegment;
  const declaredSize = littleEndian(bytes, sizeAt, sizeLength) + (sizeLength === 2 ? 256 : 0);
  const descriptor = bytes[start + 5] ?? 0;
  const window = singleSegment ? declaredSize : 2 ** (10 + (descriptor >> 3)) * (1 + (descriptor & 7) / 8);

  const first = sizeAt + sizeLength;
  const blocks = { first, last: first, end: first };
  const frame = { start, end: Infinity, blocks, window, declaredSize, atLeast: 0, atMost: 0 };
  while (blocks.end + BLOCK_HEADER <= bytes.length) {
    const header = littleEndian(bytes, blocks.end, BLOCK_HEADER);
    const [type, size] = [(header >> 1) & 3, header >> 3];
    if (type === RESERVED || size > LARGEST_BLOCK) return null;
    const end = blocks.end + BLOCK_HEADER + (type === RLE ? 1 : size);
    if (end > bytes.length) break;
    frame.atLeast += type === COMPRESSED ? 0 : size;
    frame.atMost += type === COMPRESSED ? LARGEST_BLOCK : size;
    blocks.last = blocks.end;
    blocks.end = end;
    if (header & 1) return { ...frame, end: end + (flags & 0b100 ? 4 : 0) };
  }
  return frame;
}

/**
 * The whole blocks under a header with the smallest window that holds them. dsh declares 2 MB for
 * every append, and fzstd allocates and shifts all of it, which is most of the time taken.
 */
function withSmallWindow(bytes: Uint8Array, { blocks, window, atMost }: Frame): Uint8Array {
  const exponent = Math.ceil(Math.log2(Math.max(1024, Math.min(window, atMost))));
  const header = Uint8Array.of(...MAGIC, 0, (exponent - 10) << 3);
  const frame = concatBytes(header, bytes.subarray(blocks.first, blocks.end));
  frame[header.length + blocks.last - blocks.first]! |= 1;
  return frame;
}

function decodeFrame(bytes: Uint8Array, frame: Frame, reserve: (size: number) => void): Uint8Array[] {
  if (frame.atMost === 0) return [];
  if (frame.declaredSize > 0 && frame.end <= bytes.length) {
    if (frame.declaredSize > frame.atMost) throw new RangeError('The frame is shorter than it declares.');
    reserve(frame.declaredSize);
    return [decompress(bytes.subarray(frame.start, frame.end))];
  }
  const blocks: Uint8Array[] = [];
  new Decompress((block) => {
    reserve(block.length);
    blocks.push(block);
  }).push(withSmallWindow(bytes, frame), true);
  return blocks;
}

/** Everything that can be decoded. A torn tail is normal in a live log, and is no problem. */
export function decompressLog(bytes: Uint8Array, name: string, problems: LogProblem[]): Uint8Array {
  const parts: Uint8Array[] = [];
  let total = 0;
  const reserve = (size: number): void => checkLogSize(name, (total += size));

  /** Where the next frame starts, or `null` when this one is damaged. */
  const takeFrame = (at: number): number | null => {
    if (startsSkippable(bytes, at)) return at + 8 + littleEndian(bytes, at + 4, 4);
    const frame = measureFrame(bytes, at);
    // A frame that runs off the end with another inside it was cut short and then appended to.
    if (!frame || (frame.end === Infinity && nextFrame(bytes, frame.blocks.end) < bytes.length)) return null;
    checkLogSize(name, total + Math.max(frame.atLeast, Math.min(frame.window, frame.atMost)));
    try {
      const content = joined(decodeFrame(bytes, frame, reserve));
      const hasChecksum = frame.end > frame.blocks.end && frame.end <= bytes.length;
      if (hasChecksum && frameChecksum(content) !== littleEndian(bytes, frame.blocks.end, 4)) return null;
      parts.push(content);
      return frame.end;
    } catch (error) {
      if (error instanceof LemmaError) throw error;
      return null;
    }
  };

  for (let at = 0; at + MAGIC.length <= bytes.length;) {
    const next = takeFrame(at);
    if (next === null) {
      problems.push({ message: `The compressed data at byte ${at} is damaged. Its rows were left out.` });
      parts.push(NEWLINE);
    }
    at = next ?? nextFrame(bytes, at + 1);
  }
  return joined(parts);
}

function joined(parts: Uint8Array[]): Uint8Array {
  if (parts.length === 1) return parts[0]!;
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}
