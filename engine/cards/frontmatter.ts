/**
 * Reads front matter one field at a time. Models write it, so it is often not valid YAML as a whole:
 * a bad line must cost only itself. Each field keeps its offsets, so that an edit can splice one value.
 */
import { lineEnd } from '../text/scanner';
import {
  DEEPEST_NESTING,
  LONGEST_YAML,
  readValue,
  sameKey,
  withoutComment,
  unquote,
  type FieldValue,
  type Fields,
} from './field-value';
import { withoutLoneReturns } from '../text/line-ends';

export interface Line {
  start: number;
  /** Before the line ending. */
  end: number;
  /** Start of the next line. */
  next: number;
  number: number;
  indent: number;
  /** Without the indent. */
  text: string;
}

export interface Entry {
  key: string;
  head: Line;
  /** Just after the colon. */
  valueStart: number;
  /** What follows the colon on the key's own line. */
  inline: string;
  /** The lines nested below the key. */
  nested: Line[];
}

export interface Problem {
  line: number;
  message: string;
}

export interface FrontMatter {
  /** Offsets of the lines between the fences; `null` when there is no usable block. */
  block: { start: number; end: number; firstLine: number } | null;
  bodyStart: number;
  entries: Entry[];
  fields: Fields;
  /** Faults in the block's structure, which make it unsafe to edit. */
  faults: Problem[];
}

const KEY = /^("[^"]*"[ \t]*|'[^']*'[ \t]*|[^\s:：#[{'"-][^:：]*)(?::(?=\s|$)|：|:(?!\/\/))/;
const OPENS_TEXT = /[:-] [|>][+-]?[ \t]*$/;
const ITEM = /^-(?:\s+|$)/;

export function readFrontMatter(file: string): FrontMatter {
  const text = withoutLoneReturns(file);
  const bom = text.startsWith('\uFEFF') ? 1 : 0;
  const none: FrontMatter = { block: null, bodyStart: bom, entries: [], fields: {}, faults: [] };
  const opening = /^\uFEFF?((?:[ \t]*\r?\n){0,5})---[ \t]*\r?\n/.exec(text);
  if (!opening) return none;

  const start = opening[0].length;
  const firstLine = opening[0].split('\n').length;
  const closer = /\n---[ \t]*(?:\r?\n|$)/g;
  closer.lastIndex = start - 1;
  const closing = closer.exec(text);
  const end = closing ? closing.index + 1 : lineEnd(text, start);
  const lines = splitLines(text, start, end, firstLine);
  const faults: Problem[] = [];
  const entries = readEntries(lines, faults);
  // Without a single field, the fence was a horizontal rule.
  if (entries.length === 0 && (lines.length > 0 || !closing)) return none;
  if (!closing) {
    return { ...none, faults: [{ line: firstLine - 1, message: 'The front matter has no closing ---' }] };
  }
  if (opening[1] && faults.length > 0) return none;
  const past = entries.findIndex(({ head }) => head.start - start > LONGEST_YAML);
  if (past >= 0) {
    const message = `The front matter is over ${LONGEST_YAML} characters long, so it is read only up to this line`;
    faults.push({ line: entries[past]!.head.number, message });
  }
  return {
    block: { start, end, firstLine },
    bodyStart: closing.index + closing[0].length,
    entries,
    fields: toFields(past < 0 ? entries : entries.slice(0, past), faults, 0),
    faults: faults.sort((a, b) => a.line - b.line),
  };
}

function splitLines(text: string, from: number, to: number, firstNumber: number): Line[] {
  const lines: Line[] = [];
  /** The indent of the line that opened a `|` or `>` text. Deeper than that, a hash begins no comment. */
  let textBelow = Infinity;
  for (let start = from, number = firstNumber; start < to; number++) {
    const newline = lineEnd(text, start);
    const end = text[newline - 1] === '\r' ? newline - 1 : newline;
    const content = text.slice(start, end).trimStart();
    const indent = end - start - content.length;
    if (content !== '' && (content[0] !== '#' || indent > textBelow)) {
      lines.push({ start, end, next: newline + 1, number, indent, text: content });
      if (indent <= textBelow) textBelow = OPENS_TEXT.test(content) ? indent : Infinity;
    }
    start = newline + 1;
  }
  return lines;
}

export function readEntries(lines: readonly Line[], faults: Problem[]): Entry[] {
  const entries: Entry[] = [];
  let open: Entry | undefined;
  for (const line of lines) {
    // YAML lets a list sit at its key's own indent, and a closing bracket anywhere.
    if (open && (line.indent > open.head.indent || ITEM.test(line.text) || /^[\]}]/.test(line.text))) {
      open.nested.push(line);
      continue;
    }
    const match = KEY.exec(line.text);
    if (!match) {
      faults.push({ line: line.number, message: 'This line is not "key: value"' });
      open = undefined;
      continue;
    }
    const key = unquote(match[1]!.trimEnd());
    const inline = line.text.slice(match[0].length);
    open = { key, head: line, valueStart: line.end - inline.length, inline, nested: [] };
    entries.push(open);
  }
  return entries;
}

function toFields(entries: readonly Entry[], faults: Problem[], depth: number): Fields {
  const fields = new Map<string, FieldValue>();
  for (const { key, head, inline, nested } of entries) {
    if (fields.has(key)) faults.push({ line: head.number, message: `"${key}" appears twice` });
    const value = valueOf(head, inline, nested, faults, depth);
    // Exercise 3.10 is not exercise 3.1.
    const isNumbered = typeof value === 'number' && !opensBlock(inline) && sameKey(key, 'title');
    fields.set(key, isNumbered ? withoutComment(inline).trim() : value);
  }
  return Object.fromEntries(fields);
}

export function opensBlock(inline: string): boolean {
  return /^\s*(?:#\s.*)?$/.test(inline);
}

function valueOf(head: Line, inline: string, nested: Line[], faults: Problem[], depth: number): FieldValue {
  const first = nested[0];
  if (first && opensBlock(inline) && depth < DEEPEST_NESTING) {
    if (ITEM.test(first.text)) return readItems(nested, faults, depth + 1);
    if (KEY.test(first.text)) return toFields(readEntries(nested, faults), faults, depth + 1);
  }
  const source = [inline, ...nested.map((line) => ` ${line.text}`)].join('\n').trim();
  const { value, unclosed } = readValue(source);
  if (unclosed)
    faults.push({ line: head.number, message: `This line opens ${source[0]} and never closes it` });
  return value;
}

function readItems(lines: readonly Line[], faults: Problem[], depth: number): FieldValue[] {
  const items: Line[][] = [];
  for (const line of lines) {
    const dash = line.indent <= lines[0]!.indent ? ITEM.exec(line.text)?.[0] : undefined;
    if (dash === undefined) items.at(-1)?.push(line);
    else items.push([{ ...line, indent: line.indent + dash.length, text: line.text.slice(dash.length) }]);
  }
  return items.map((item) => {
    const [head, ...rest] = item as [Line, ...Line[]];
    return /^[\w-]+(?::(?:\s|$)|：)/.test(head.text)
      ? toFields(readEntries(item, faults), faults, depth)
      : valueOf(head, head.text, rest, faults, depth);
  });
}
