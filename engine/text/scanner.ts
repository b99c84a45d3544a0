/** The one place that knows where maths, code and comments lie in Markdown. Everything else is prose. */
import { withoutLoneReturns } from './line-ends';

export interface Span {
  start: number;
  end: number;
}

export interface Region extends Span {
  kind: 'math' | 'display-math' | 'code' | 'fence' | 'comment';
  /** The part between the delimiters. */
  inner: Span;
}

const OPENER = /\\[^]|\$\$?|`+|~{3,}|<!--/g;
const FENCE_INDENT = /^(?:[ \t>]|[-*+] |\d+[.)] )*$/;
const PARAGRAPH_BREAK = /\n[ \t>]*\r?\n/;
/** An opener with no closer this near is a stray character, and the bound keeps scanning linear. */
const LONGEST_FORMULA = 8000;

/** Regions in order. They never overlap, and an unclosed one (a fence apart) stays prose. */
export function scanRegions(source: string, from = 0): Region[] {
  const regions: Region[] = [];
  if (source.search(OPENER) < 0) return regions;
  const text = withoutLoneReturns(source);
  const unclosed = new Set<string>();
  const openAdmonitions = new Set<string>();
  const opener = new RegExp(OPENER);
  opener.lastIndex = from;

  const closedBy = (closer: string, kind: Region['kind'], start: number, inner: number): Region | null => {
    const close = unclosed.has(closer) ? -1 : text.indexOf(closer, inner);
    if (close < 0) unclosed.add(closer);
    if (close < 0 || (kind !== 'comment' && close - inner > LONGEST_FORMULA)) return null;
    return { kind, start, end: close + closer.length, inner: { start: inner, end: close } };
  };
  const inOneParagraph = (region: Region | null): Region | null =>
    region && !PARAGRAPH_BREAK.test(text.slice(region.start, region.end)) ? region : null;

  for (let match = opener.exec(text); match; match = opener.exec(text)) {
    const mark = match[0];
    const start = match.index;
    const after = start + mark.length;
    let region: Region | null = null;
    if (mark === '$') region = inOneParagraph(inlineMath(text, start));
    else if (mark === '$$') region = closedBy('$$', 'display-math', start, after);
    else if (mark === '\\(') region = inOneParagraph(closedBy('\\)', 'math', start, after));
    else if (mark === '\\[') region = inOneParagraph(closedBy('\\]', 'display-math', start, after));
    else if (mark === '<!--') region = closedBy('-->', 'comment', start, after);
    else if (mark[0] !== '\\' && opensFence(text, start, mark)) {
      // An admonition fence holds ordinary Markdown.
      if (/^\s*ad-/.test(text.slice(after, after + 8))) openAdmonitions.add(mark);
      else if (!(isBare(text, after) && openAdmonitions.delete(mark)))
        region = fence(text, start, mark, unclosed);
    } else if (mark[0] === '`') region = inOneParagraph(closedBy(mark, 'code', start, after));
    if (region) {
      regions.push(region);
      opener.lastIndex = region.end;
    }
  }
  return regions;
}

/** Obsidian's rule: no space just inside either dollar sign, so "$5 and $6" is money. */
function inlineMath(text: string, start: number): Region | null {
  const limit = Math.min(text.length, start + LONGEST_FORMULA);
  for (let at = start + 1; at < limit; at++) {
    if (text[at] === '\\') at++;
    else if (text[at] === '$') {
      const body = text.slice(start + 1, at);
      const padded = /^\s|\s$/.test(body);
      // Models often pad a real formula, which its commands and scripts give away.
      const isFormula = padded ? /^\s[^]*[\\^_=][^]*\s$/.test(body) : !/\d/.test(text.charAt(at + 1));
      return isFormula ? { kind: 'math', start, end: at + 1, inner: { start: start + 1, end: at } } : null;
    }
  }
  return null;
}

export function lineEnd(text: string, from: number): number {
  const end = text.indexOf('\n', from);
  return end < 0 ? text.length : end;
}

export function lineStart(text: string, at: number): number {
  return at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1;
}

/** One-based, as editors count. */
export function lineNumber(source: string, at: number): number {
  const text = withoutLoneReturns(source);
  let line = 1;
  for (let next = text.indexOf('\n'); next >= 0 && next < at; next = text.indexOf('\n', next + 1)) line++;
  return line;
}

function isBare(text: string, from: number): boolean {
  return text.slice(from, lineEnd(text, from)).trim() === '';
}

function opensFence(text: string, start: number, mark: string): boolean {
  if (mark.length < 3) return false;
  const before = text.slice(Math.max(0, start - 40), start);
  if (!FENCE_INDENT.test(before.slice(before.lastIndexOf('\n') + 1))) return false;
  return mark[0] === '~' || !text.slice(start + mark.length, lineEnd(text, start)).includes('`');
}

function fence(text: string, start: number, mark: string, unclosed: Set<string>): Region | null {
  const innerStart = Math.min(text.length, lineEnd(text, start) + 1);
  const closer = new RegExp(`^[ \\t>]*${mark[0]}{${mark.length},}[ \\t]*$`, 'gm');
  closer.lastIndex = innerStart;
  const close = unclosed.has(closer.source) ? null : closer.exec(text);
  if (!close) unclosed.add(closer.source);
  // In a passage cut from a longer text, a lone bare fence is the end of a block and not the start of one.
  if (!close && isBare(text, start + mark.length)) return null;
  const innerEnd = close ? close.index : text.length;
  const end = close ? close.index + close[0].length : text.length;
  return { kind: 'fence', start, end, inner: { start: innerStart, end: innerEnd } };
}

/** A format example or an aside, whose lines are no items of the list around it. */
export function isFenceOrComment({ kind }: Region): boolean {
  return kind === 'fence' || kind === 'comment';
}

/** A formula's TeX. Inside a quotation its lines begin with the quotation's marks; elsewhere `>` is a sign. */
export function formulaOf(text: string, { start, inner }: Region): string {
  const formula = text.slice(inner.start, inner.end);
  if (!formula.includes('>') || !formula.includes('\n')) return formula;
  const opening = text.slice(lineStart(text, start), start).slice(0, 100);
  const depth = /^(?:[ \t>]|[-*+] |\d+[.)] )*/.exec(opening)![0].split('>').length - 1;
  return formula.replace(new RegExp(`\\n(?:[ \\t]*>){0,${depth}}`, 'g'), '\n');
}

export function isMath(region: Region): boolean {
  return region.kind === 'math' || region.kind === 'display-math';
}

/** Index of the first region that ends after `at`. */
function firstRegionAfter(regions: readonly Region[], at: number): number {
  let low = 0;
  let high = regions.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (regions[middle]!.end <= at) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The region that a cut at `at` would split, if any. */
export function regionAround(regions: readonly Region[], at: number): Region | undefined {
  const region = regions[firstRegionAfter(regions, at)];
  return region && region.start < at ? region : undefined;
}

/** Rewrites prose and regions separately, so that no rule for one can touch the other. */
export function rewrite(
  text: string,
  prose: (part: string) => string,
  region: (part: string, found: Region) => string = (part) => part,
): string {
  let result = '';
  let at = 0;
  for (const found of scanRegions(text)) {
    result += prose(text.slice(at, found.start)) + region(text.slice(found.start, found.end), found);
    at = found.end;
  }
  return result + prose(text.slice(at));
}

/** The text with regions blanked and every offset kept, for finding markers in what is left. */
export function blankRegions(text: string, blank: (region: Region) => boolean = () => true): string {
  return rewrite(
    text,
    (part) => part,
    (part, region) => (blank(region) ? part.replace(/[^\r\n]/g, ' ') : part),
  );
}
