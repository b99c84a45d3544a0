/** Pictures from a conversation are copied beside its episode, since the agent's own copy may not last. */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { EPISODE_FOLDER } from '../cards/layers';

export const IMAGE_FOLDER = `${EPISODE_FOLDER}/images`;
export const IMAGE_SIZE_LIMIT = 32 * 1024 * 1024;

const SIGNATURES: [extension: string, start: RegExp][] = [
  ['png', /^\x89PNG/],
  ['jpg', /^\xff\xd8\xff/],
  ['gif', /^GIF8/],
  ['webp', /^RIFF[^]{4}WEBP/],
];
const IMAGE_LINK = /!\[image\]\(images\/([\da-f]{16}\.(?:png|jpg|gif|webp))\)/g;

/** Named by content. `null` unless the bytes are a picture: a log can name any file at all. */
export function imageName(bytes: Uint8Array): string | null {
  const head = String.fromCharCode(...bytes.subarray(0, 12));
  const extension = SIGNATURES.find(([, start]) => start.test(head))?.[0];
  if (!extension || bytes.length > IMAGE_SIZE_LIMIT) return null;
  return `${bytesToHex(sha256(bytes)).slice(0, 16)}.${extension}`;
}

export function imageLink(name: string | null): string {
  return name
    ? `![image](images/${name})`
    : '*(An image was here. It was missing, too large or not a picture.)*';
}

export function imagesIn(text: string): string[] {
  return [...text.matchAll(IMAGE_LINK)].map((match) => match[1]!);
}

export function withoutImages(text: string): string {
  return text.replace(IMAGE_LINK, '');
}
