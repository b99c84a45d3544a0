/** A proposal on disk: the request in its front matter, and the proposed text as its body. */
import { asFields, asNumber, asText, type FieldValue } from '../cards/field-value';
import { readFrontMatter } from '../cards/frontmatter';
import type { Correction } from './correct';
import type { NewMemory } from './new-card';
import type { NoteEdit } from './note-changes';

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
  return `---\nat: '${at}'\nrepeats: ${repeats}\nrequest: ${JSON.stringify(request).replace(/[\u2028\u2029]/g, ' ')}\n---\n${text}`;
}

/** `null` for a file that is no proposal. */
export function readProposal(file: string): StoredProposal | null {
  const { fields, entries, bodyStart } = readFrontMatter(file);
  try {
    const request = asFields(
      JSON.parse(entries.find(({ key }) => key === 'request')?.inline ?? '') as FieldValue,
    );
    if (
      !['remember', 'correct', 'edit'].includes(asText(request.action ?? null)) ||
      typeof request.title !== 'string'
    )
      return null;
    return {
      request: { ...request, text: file.slice(bodyStart) } as Request,
      at: asText(fields.at ?? null),
      repeats: asNumber(fields.repeats ?? null) ?? 1,
    };
  } catch {
    return null;
  }
}
