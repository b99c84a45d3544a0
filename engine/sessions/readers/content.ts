/** The content blocks that agents' messages are made of. */

import type { TurnImage } from '../model';
import type { LogText } from './reader';
import { asRows, type Row } from './rows';

/** Agents differ only in what they call a block of plain text. */
const TEXT_BLOCKS = new Set<unknown>(['text', 'Text', 'input_text', 'output_text']);

export function textBlocks(content: unknown): string[] {
  if (typeof content === 'string') return [content];
  return asRows(content).flatMap(({ type, text }) =>
    TEXT_BLOCKS.has(type) && typeof text === 'string' ? [text] : [],
  );
}

export const joinBlocks = (blocks: string[]): string => blocks.join('\n\n');

export const imageBlocks = (content: unknown): Row[] =>
  asRows(content).filter(({ type }) => type === 'image');

export function base64Image(mediaType: unknown, data: unknown): TurnImage | null {
  if (typeof mediaType !== 'string' || !mediaType.startsWith('image/') || typeof data !== 'string')
    return null;
  try {
    const binary = atob(data);
    const bytes = new Uint8Array(binary.length);
    for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
    return bytes.length > 0 ? { mediaType, bytes } : null;
  } catch {
    return null;
  }
}

export function dataUrlImage(url: unknown): TurnImage | null {
  const head = typeof url === 'string' ? /^data:([^;,]+);base64,/.exec(url) : null;
  return head && base64Image(head[1], head.input.slice(head[0].length));
}

/** Reports the images that could not be had: damaged ones, and remote ones, which are never fetched. */
export function readableImages(
  images: (TurnImage | null)[],
  { problems }: LogText,
  line: number,
): TurnImage[] {
  if (images.includes(null))
    problems.push({ line, message: 'An image is damaged or is not stored in the log, so it was left out.' });
  return images.filter((image) => image !== null);
}
