/** One Markdown file for each change, holding every touched file before and after it. */
import { asText, field, writeValue } from '../cards/field-value';
import { readFrontMatter } from '../cards/frontmatter';
import { LemmaError } from '../errors';
import { join, vaultPath, within } from '../files/paths';
import { digest, randomId } from '../files/text-file';
import { localDay } from '../text/dates';
import type { Change } from './draft';
import { withLineEnds } from '../text/line-ends';

export type Actor = 'user' | 'model';

export interface HistoryEntry {
  id: string;
  at: string;
  action: string;
  actor: Actor;
  /** The file that the change is about. Others, such as indexes, may have changed with it. */
  path: string;
  changes: Change[];
}

/** A day, a random part, and for an undo the number of times the change has been turned over. */
const ID = /^(\d{4})(\d\d)\d\d-[\da-f]{8}(?:-\d+)?$/;
/** An unclosed version runs to the end, where it fails its revision. */
const VERSION =
  /^## (Before|After): (.+) \(revision ([\da-f]{16})\)\s+(`{3,})markdown(?:\r\n?|\n)([^]*?)(?:([\r\n])\4$|(?![^]))/gm;
/** Paths are kept relative to the root, so that history outlives a move of the root. */
const ROOT = '~/';

export function newChangeId(now: number): string {
  return `${localDay(now).replaceAll('-', '')}-${randomId(4)}`;
}

export function historyPath(root: string, id: string): string {
  const match = ID.exec(id);
  if (!match) throw unknownChange(id);
  return join(root, 'history', `${match[1]}-${match[2]}`, `${id}.md`);
}

export function unknownChange(id: string): LemmaError {
  return new LemmaError('not_found', `There is no change with the id ${id}. Use the id from its receipt.`);
}

export function writeHistory(root: string, { changes, path, ...fields }: HistoryEntry): string {
  const portable = (full: string): string =>
    within(root, full) === null ? `./${full}` : ROOT + within(root, full);
  const version = (side: string, file: string, text: string | null): string => {
    if (text === null) return '';
    const longestRun = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
    const fence = '`'.repeat(longestRun + 1);
    return `\n## ${side}: ${portable(file)} (revision ${digest(text)})\n\n${fence}markdown\n${text}\n${fence}\n`;
  };
  const head = Object.entries({ ...fields, path: portable(path), files: changes.length });
  const versions = changes.map(
    (change) => version('Before', change.path, change.before) + version('After', change.path, change.after),
  );
  return `---\n${head.map(([key, value]) => `${key}: ${writeValue(value)}\n`).join('')}---\n${versions.join('')}\n${END}\n`;
}

const END = '<!-- end -->';

export function readHistory(root: string, file: string, text: string): HistoryEntry {
  const damaged = new LemmaError(
    'unreadable',
    `${file} is damaged, so its earlier versions cannot be trusted.`,
    { path: file },
  );
  const full = (stored: string): string =>
    vaultPath(stored.startsWith(ROOT) ? join(root, stored.slice(2)) : stored);
  const { fields } = readFrontMatter(text);
  const changes = new Map<string, Change>();
  for (const [, side, stored = '', revision, , body = '', last = ''] of text.matchAll(VERSION)) {
    // Git may have converted the line endings of this file on its way here.
    const unix = withLineEnds(body + last).slice(0, -1);
    const original = [body, unix, withLineEnds(unix, '\r\n')].find((form) => digest(form) === revision);
    if (original === undefined) throw damaged;
    const change = changes.get(stored) ?? { path: full(stored), before: null, after: null };
    changes.set(stored, { ...change, [side === 'Before' ? 'before' : 'after']: original });
  }
  if (changes.size !== field(fields, 'files') || !text.trimEnd().endsWith(END)) throw damaged;
  const read = (key: string): string => asText(field(fields, key));
  const actor = read('actor') === 'model' ? 'model' : 'user';
  return {
    id: read('id'),
    at: read('at'),
    action: read('action'),
    actor,
    path: full(read('path')),
    changes: [...changes.values()],
  };
}
