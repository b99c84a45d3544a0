import { scrub } from '../text/secrets';

/** Marks recalled text as data. Nothing inside can close the fence, and capture leaves the whole block out. */
export function fenced(text: string): string {
  return `<lemma-memory>\n${defused(text)}\n</lemma-memory>`;
}

export function defused(text: string): string {
  return scrub(text).replace(/<(?=\s*\/?\s*lemma-memory)/gi, '‹');
}
