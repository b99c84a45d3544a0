/** A proposal on disk: the request in its front matter, and the proposed text as its body. */
import {
  asFields,
  asNumber,
  asText,
  field,
  sameKey,
  type Fields,
  type FieldValue,
} from '../cards/field-value';
import { readFrontMatter, type FrontMatter } from '../cards/frontmatter';
import type { Correction } from './correct';
import type { NewMemory } from './new-card';
import type { NoteEdit } from './note-changes';
import { withLineEnds } from '../text/line-ends';

export const PROPOSAL_FOLDER = 'proposals';

export type Request = { title: string } & (
  | ({ action: 'remember' } & NewMemory)
  | ({ action: 'correct' } & Correction)
  | ({ action: 'edit' } & NoteEdit)
);

export interface StoredProposal {
  request: Request;
  /** When it was last made. */
  at: string;
  repeats: number;
}

export function writeProposal({ request: { text, ...request }, at, repeats }: StoredProposal): string {
  // JSON is valid YAML, and keeps every line break of the text that an edit replaces.
  const json = JSON.stringify(request).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029');
  return `---\nat: '${at}'\nrepeats: ${repeats}\nrequest: ${json}\n---\n${text}`;
}

/** Obsidian's property editor writes the JSON again as YAML. */
function requestIn({ fields, entries }: FrontMatter): Fields {
  try {
    return asFields(
      JSON.parse(entries.find(({ key }) => sameKey(key, 'request'))?.inline ?? '') as FieldValue,
    );
  } catch {
    return asFields(field(fields, 'request'));
  }
}

/** `null` for a file that is no proposal. */
export function readProposal(file: string): StoredProposal | null {
  const frontMatter = readFrontMatter(file);
  const { fields, bodyStart } = frontMatter;
  const request = requestIn(frontMatter);
  const { action, title, path, source = [] } = request;
  const paths = action === 'remember' ? source : (action === 'correct' || action === 'edit') && [path];
  if (typeof title !== 'string' || !Array.isArray(paths) || paths.some((one) => typeof one !== 'string'))
    return null;
  return {
    request: { ...request, text: withLineEnds(file.slice(bodyStart)) } as Request,
    at: asText(field(fields, 'at')),
    repeats: asNumber(field(fields, 'repeats')) ?? 1,
  };
}
