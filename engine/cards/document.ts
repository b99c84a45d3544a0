/** The one codec: a Markdown file as title, fields, outline and tags. */
import { foldName, stemOf } from '../files/paths';
import { regionAround, scanRegions, type Region, type Span } from '../text/scanner';
import { asList, asText, field, type Fields, type FieldValue } from './field-value';
import { readFrontMatter } from './frontmatter';

export interface Heading extends Span {
  level: number;
  text: string;
}

export interface Document {
  path: string;
  text: string;
  fields: Fields;
  bodyStart: number;
  regions: Region[];
  headings: Heading[];
  title: string;
  aliases: string[];
  /** Lower case, without the `#`. */
  tags: string[];
}

const HEADING = /^\uFEFF?(#{1,6})[ \t\u00A0\u3000]+(.*)$/gm;
const INLINE_TAG = /(?:^|\s)#([\p{L}\p{M}\p{N}_/-]*[\p{L}_][\p{L}\p{M}\p{N}_/-]*)/gu;

export function readDocument(path: string, text: string): Document {
  const { fields, bodyStart } = readFrontMatter(text);
  const regions = scanRegions(text, bodyStart);
  const inProse = (at: number): boolean => at >= bodyStart && !regionAround(regions, at);

  const headings: Heading[] = [];
  const tags = namesIn(field(fields, 'tags') ?? field(fields, 'tag'), /[\s,，、;；]+/);
  if (text.includes('#', bodyStart)) {
    for (const match of text.matchAll(HEADING)) {
      const end = match.index + match[0].length;
      if (!inProse(match.index + match[0].indexOf('#'))) continue;
      headings.push({ start: match.index, end, level: match[1]!.length, text: headingText(match[2]!) });
    }
    for (const match of text.matchAll(INLINE_TAG)) if (inProse(match.index + 1)) tags.push(match[1]!);
  }
  const firstHeading = headings.find((heading) => heading.level === 1)?.text;
  return {
    path,
    text,
    fields,
    bodyStart,
    regions,
    headings,
    title: asText(field(fields, 'title')) || firstHeading || stemOf(path),
    aliases: namesIn(field(fields, 'aliases') ?? field(fields, 'alias'), /[,，]/),
    tags: [...new Set(tags.map(foldTag))],
  };
}

/** YAML takes `[甲，乙]` for a list of one. */
function namesIn(value: FieldValue, separators: RegExp): string[] {
  const isOneItem = Array.isArray(value) && value.length === 1 && /[，、]/.test(asText(value));
  return asList(isOneItem ? asText(value) : value, separators);
}

export function foldTag(tag: string): string {
  return foldName(tag.trim().replace(/^#/, ''));
}

export function headingText(raw: string): string {
  return raw
    .replace(/<!--(?:(?!<!--).)*?-->/g, '')
    .trimEnd()
    .replace(/ #+$/, '')
    .trim();
}

/** The sections in which a 0.7.8 card keeps its evidence and its changes. */
const BOOKKEEPING = /^(?:证据|变更历史|打磨记录)$/;

/** Where a card says what it says: after its title, and before its bookkeeping. */
export function statementSpan({ text, bodyStart, headings }: Document): Span {
  const isLeading = ({ start }: Heading, from: number): boolean => text.slice(from, start).trim() === '';
  let start = bodyStart;
  for (const heading of headings.slice(0, 2)) {
    if (isLeading(heading, start) && (heading.level === 1 || heading.text === '内容')) start = heading.end;
  }
  return {
    start,
    end:
      headings.find((heading) => heading.start >= start && BOOKKEEPING.test(heading.text))?.start ??
      text.length,
  };
}

export function statementOf(document: Document): string {
  const { start, end } = statementSpan(document);
  return document.text.slice(start, end).trim();
}

/** What stands under a heading, or `null` if the note has no such heading. */
export function sectionOf({ text, headings }: Document, name: string): string | null {
  // Obsidian drops these from a heading when it links to it.
  const linkable = (words: string): string => foldName(words).replace(/[\s#|^:%\\[\]_]+/g, '');
  const heading =
    headings.find((one) => one.text === name) ??
    headings.find((one) => linkable(one.text) === linkable(name));
  if (!heading || name === '') return null;
  const next = headings.find(({ start, level }) => start > heading.start && level <= heading.level);
  return text.slice(heading.end, next?.start).trim();
}
