/** The few lines that stand for a passage. A formula is kept whole or left out, never cut. */
import type { Document } from '../cards/document';
import { asFields, asText, field } from '../cards/field-value';
import { HTML_TAG } from '../text/html';
import { linksAsText } from '../text/links';
import {
  isMath,
  lineStart,
  regionAround,
  rewrite,
  scanRegions,
  type Region,
  type Span,
} from '../text/scanner';
import { flattenTables } from '../text/tables';
import { CHARACTER, tokenize, WORD_PAIR } from '../text/tokenizer';
import type { Query } from './query';

export interface Snippet {
  text: string;
  /** Start and end of each matched stretch of `text`. */
  highlights: [number, number][];
  /** Where in the passage the match begins. */
  offset: number;
}

interface Found extends Span {
  key: number;
  worth: number;
}

const WIDTH = 220;
const LEAD = 60;
/** A longer formula would be the whole snippet, so it is left out. */
const LONGEST_FORMULA = 200;
const SUMMARY_WIDTH = 160;
const TAGS = new RegExp(HTML_TAG, 'gi');
const LINE_MARKUP =
  /^[ \t]*(?:>[ \t]*)*(?:\[![^\]\n]*\][+-]?|#{1,6} |[-*+] (?:\[.\] )?|`{3,}.*|title: |[-|: ]{3,}$)?/gm;
const STRUCTURE_LINE = /^(?:\uFEFF?#{1,6} |`{3,}).*$/gm;
/** The sections in which a card keeps its sources and its past, up to the next heading. */
const BOOKKEEPING =
  /^#{2,6} +(?:证据|来源|(?:变更|修订)?历史|变更记录|evidence|sources?|(?:change )?history|changelog) *$[^]*?(?=^#{1,6} |(?![^]))/gim;
const HEADING_LINE = /^\uFEFF?#{1,6}[ \u00A0\u3000].*$/gm;

/** Markdown as one line of plain text. Formulas stand between dollar signs: two, if they hold one themselves. */
export function plainText(markdown: string, longestFormula = Infinity): string {
  const source = `\n${flattenTables(markdown)}`;
  const prose = (part: string): string =>
    linksAsText(`x${part}`.replace(LINE_MARKUP, '').slice(1).replace(TAGS, ' ')).replace(/\*\*|==|~~/g, '');
  const region = (_: string, found: Region): string => {
    const inner = source.slice(found.inner.start, found.inner.end).trim();
    if (!isMath(found)) return found.kind === 'comment' ? '' : found.kind === 'code' ? inner : ` ${inner} `;
    const isQuoted = /^\s*>/.test(source.slice(lineStart(source, found.start), found.start));
    const formula = (
      isQuoted ? source.slice(found.inner.start, found.inner.end).replace(/\n(?:[ \t]*>)+/g, ' ') : inner
    )
      .replace(/\\(?:begin|end)\{equation\*?\}/g, '')
      .trim()
      .replace(/\s+/g, ' ');
    if (formula === '' || formula.length > longestFormula) return formula && ' […] ';
    const mark = formula.includes('$') ? '$$' : '$';
    // Without a space, a neighbouring dollar sign or digit would change how it is read.
    const gap = /[$\d]/.test(source.charAt(found.end)) ? ' ' : '';
    return `${mark}${formula}${formula.endsWith('$') ? ' ' : ''}${mark}${gap}`;
  };
  return rewrite(source, prose, region).replace(/\s+/g, ' ').trim();
}

/** A card's statement, unless only its bookkeeping has anything of the query. */
export function cardSnippet(passage: string, query: Query | null): Snippet {
  const statement = passage.replace(BOOKKEEPING, (section) => ' '.repeat(section.length));
  const matches = (text: string): boolean => query !== null && findTerms(text, query, true).length > 0;
  const isUseless =
    statement.replace(HEADING_LINE, '').trim() === '' || (!matches(statement) && matches(passage));
  return makeSnippet(isUseless ? passage : statement, query);
}

export function makeSnippet(passage: string, query: Query | null): Snippet {
  const regions = scanRegions(passage);
  const breaks: number[] = [];
  const prose = passage.replace(STRUCTURE_LINE, (line, at: number) => {
    if (regionAround(regions, at + line.length - 1)) return line;
    if (line.includes('# ')) breaks.push(at);
    return ' '.repeat(line.length);
  });
  const text = prose.trim() === '' ? passage : prose;
  const offset = densestStart(query ? findTerms(text, query) : []) ?? Math.max(0, text.search(/\S/));
  // Running on into the next section would join two thoughts as if they were one.
  const shown = excerpt(
    text.slice(
      0,
      breaks.find((at) => at > offset),
    ),
    offset,
    WIDTH,
  );
  return { text: shown, highlights: query ? merge(findTerms(shown, query, true)) : [], offset };
}

/** A line that says what a memory file is about, for lists. */
export function summarize({ text, fields, bodyStart }: Document, opening?: Span): string {
  const stated = ['summary', 'description', 'abstract', 'one_liner'].map((key) => asText(field(fields, key)));
  const body = text.slice(opening?.start ?? bodyStart, opening?.end).slice(0, 10_000);
  const [firstSection = ''] = body
    .replace(/<!--[^]*?-->/g, '')
    .replace(opening ? /^$/ : /^>(?! ?\[!).*$/gm, '')
    .split(HEADING_LINE)
    .filter((section) => section.trim() !== '');
  const fallbacks = [
    field(asFields(field(fields, 'abstraction')), 'principle'),
    field(asFields(field(fields, 'hook')), 'pattern'),
  ];
  const source = [...stated, firstSection.trim(), ...fallbacks.map(asText)].find(Boolean) ?? '';
  return excerpt(source, 0, SUMMARY_WIDTH);
}

function findTerms(text: string, query: Query, forHighlight = false): Found[] {
  const terms = new Map(query.terms.map((term) => [term.key, term]));
  const found: Found[] = [];
  tokenize(text, (key, kind, start, end) => {
    const term = terms.get(key);
    if (!term || (forHighlight && (kind === WORD_PAIR || (kind === CHARACTER && !term.suffices)))) return;
    found.push({ key, start, end, worth: term.weight * term.idf * (term.suffices ? 1 : 0.1) });
  });
  return found.sort((a, b) => a.start - b.start);
}

/** The start of the stretch that holds the most of the query. */
function densestStart(found: readonly Found[]): number | undefined {
  const counts = new Map<number, number>();
  let best: { start?: number; worth: number } = { worth: 0 };
  let [worth, next] = [0, 0];
  for (const first of found) {
    for (; next < found.length && found[next]!.start < first.start + WIDTH - LEAD; next++) {
      const count = counts.get(found[next]!.key) ?? 0;
      if (count === 0) worth += found[next]!.worth;
      counts.set(found[next]!.key, count + 1);
    }
    if (worth > best.worth + 1e-6) best = { start: first.start, worth };
    counts.set(first.key, counts.get(first.key)! - 1);
    if (counts.get(first.key) === 0) worth -= first.worth;
  }
  return best.start;
}

/** About `width` columns of text from a little before `offset`. A Chinese character is two columns wide. */
export function excerpt(markdown: string, offset: number, width: number): string {
  const text = flattenTables(markdown);
  const regions = scanRegions(text).filter((region) => region.kind !== 'fence');
  const markup = [...text.matchAll(/\[\[[^[\]\n]*\]\]|\[[^[\]\n]*\]\([^()\n]*\)|<[a-z/][^<>\n]*>/gi)];
  const around = (at: number): Span | undefined => {
    const match = markup.find(({ index, 0: whole }) => index < at && at < index + whole.length);
    return regionAround(regions, at) ?? (match && { start: match.index, end: match.index + match[0].length });
  };

  let start = lineStart(text, offset);
  let isCut = false;
  if (offset - start > LEAD) {
    const lead = text.slice(offset - LEAD, offset);
    const sentence = /^[^]*(?:[。！？]|[.!?]\s)/.exec(lead)?.[0].length;
    isCut = sentence === undefined;
    start = offset - LEAD + (sentence ?? /^[^]*?[\s，、；：]/.exec(lead)?.[0].length ?? LEAD / 2);
  }
  start = around(start)?.start ?? start;

  let end = start;
  for (let columns = 0; end < text.length && (columns < width || end < offset + 20);) {
    const whole = around(end + 1);
    const next = whole?.end ?? end + 1;
    const code = text.charCodeAt(end);
    if (whole) columns += next - end > 2 * LONGEST_FORMULA ? LEAD : (next - end) / 2;
    else if (code > 32 || text.charCodeAt(end - 1) > 32) columns += code > 0x2e7f ? 1.7 : 1;
    end = next;
  }
  end += /^(?:[\udc00-\udfff]|[a-z]{0,20})/i.exec(text.slice(end, end + 20))![0].length;
  const shown = plainText(text.slice(start, end).replace(/^[\udc00-\udfff]/, ''), LONGEST_FORMULA);
  return `${isCut ? '…' : ''}${shown}${plainText(text.slice(end, end + 200)) === '' ? '' : '…'}`;
}

function merge(spans: readonly Span[]): [number, number][] {
  const merged: [number, number][] = [];
  for (const { start, end } of spans) {
    const last = merged.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else merged.push([start, end]);
  }
  return merged;
}
