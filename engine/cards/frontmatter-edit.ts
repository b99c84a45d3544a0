/** Changes single fields and leaves every other byte of the file as it was. */
import { LemmaError } from '../errors';
import { lineEndingOf } from '../files/text-file';
import {
  asFields,
  DEEPEST_NESTING,
  isWithinLimits,
  LONGEST_YAML,
  parseYaml,
  readValue,
  sameKey,
  withoutComment,
  writeValue,
  type FieldValue,
} from './field-value';
import { opensBlock, readEntries, readFrontMatter, type Entry, type Problem } from './frontmatter';
import { withoutLoneReturns } from '../text/line-ends';
import { lineNumber } from '../text/scanner';

export type FieldPath = readonly [key: string] | readonly [parent: string, key: string];
export type FieldEdit = readonly [path: FieldPath, value: FieldValue];

export function setFields(text: string, edits: readonly FieldEdit[], file: string): string {
  return edits.reduce((current, [path, value]) => setField(current, path, value, file), text);
}

export function malformed(file: string, { line, message }: Problem): LemmaError {
  const advice = `${file}, line ${line}: ${message}. Fix that line first; nothing was changed.`;
  return new LemmaError('malformed_frontmatter', advice, { path: file, line });
}

/** Of `Status` and `status`, the one that `field` reads. */
function entryFor(entries: readonly Entry[], key: string): Entry | undefined {
  return entries.find((entry) => entry.key === key) ?? entries.find((entry) => sameKey(entry.key, key));
}

function setField(text: string, [key, childKey]: FieldPath, value: FieldValue, file: string): string {
  const { block, bodyStart, entries, faults } = readFrontMatter(text);
  if (faults[0]) throw malformed(file, faults[0]);
  const eol = lineEndingOf(text);
  const insert = (at: number, lines: string[]): string =>
    text.slice(0, at) + lines.map((line) => line + eol).join('') + text.slice(at);
  const indentOf = (entry: Entry | undefined): string =>
    entry ? text.slice(entry.head.start, entry.head.start + entry.head.indent) : '';

  const entry = entryFor(entries, key);
  const written = writeValue(value);
  if (!entry) {
    const lines = childKey ? [`${key}:`, `  ${childKey}: ${written}`] : [`${key}: ${written}`];
    if (!block) return insert(bodyStart, ['---', ...lines, '---']);
    return insert(
      block.end,
      lines.map((line) => indentOf(entries[0]) + line),
    );
  }
  if (!childKey) return replaceValue(text, entry, written);

  const notAMap = { line: entry.head.number, message: `"${key}" should hold "key: value" lines` };
  if (!opensBlock(entry.inline)) {
    const inline = readValue([entry.inline, ...entry.nested.map((line) => line.text)].join(' ').trim()).value;
    if (inline !== null && asFields(inline) !== inline) throw malformed(file, notAMap);
    return replaceValue(text, entry, writeValue({ ...asFields(inline), [childKey]: value }));
  }
  const children = readEntries(entry.nested, []);
  if (children.length === 0 && entry.nested.length > 0) throw malformed(file, notAMap);
  const child = entryFor(children, childKey);
  if (child) return replaceValue(text, child, written);
  const indent = children[0] ? indentOf(children[0]) : `${indentOf(entry)}  `;
  return insert((entry.nested.at(-1) ?? entry.head).next, [`${indent}${childKey}: ${written}`]);
}

function replaceValue(text: string, { valueStart, inline, nested }: Entry, written: string): string {
  const comment = /^\s*["'[{]/.test(inline)
    ? (/["'\]}](\s+#[^"'\]}]*)$/.exec(inline)?.[1] ?? '')
    : inline.slice(withoutComment(inline).trimEnd().length);
  const end = nested.at(-1)?.end ?? valueStart + inline.length - comment.length;
  const gap = /^[ \t]+(?=[^\s#])/.exec(inline)?.[0] ?? ' ';
  return text.slice(0, valueStart) + gap + written + text.slice(end);
}

/** Lines that a strict YAML reader, such as Obsidian's, would reject. */
export function frontMatterProblems(text: string): Problem[] {
  const { block, faults } = readFrontMatter(text);
  if (!block || faults.length > 0) return faults;
  const source = withoutLoneReturns(text.slice(block.start, block.end));
  if (!isWithinLimits(source)) {
    const message = `The front matter is over ${LONGEST_YAML} characters long, or over ${DEEPEST_NESTING} brackets deep`;
    return [{ line: block.firstLine, message }];
  }
  const [error] = parseYaml(source).errors;
  if (!error) return [];
  const line = lineNumber(text, block.start + error.pos[0]);
  return [{ line, message: 'This line is not valid YAML. Put its value in single quotes' }];
}
