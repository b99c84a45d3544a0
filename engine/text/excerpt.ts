/** Markdown as a line of plain text, whole or cut to a width. A formula is kept whole or left out, never cut. */
import { HTML_TAG } from './html';
import { linksAsText } from './links';
import {
  formulaOf,
  isMath,
  lineStart,
  regionAround,
  rewrite,
  scanRegions,
  type Region,
  type Span,
} from './scanner';
import { flattenTables } from './tables';

/** How far before its offset an excerpt may begin. */
export const LEAD = 60;
/** A longer formula would be the whole snippet, so it is left out. */
const LONGEST_FORMULA = 200;
const TAGS = new RegExp(HTML_TAG, 'gi');
const LINE_MARKUP =
  /^[ \t]*(?:>[ \t]*)*(?:\[![^\]\n]*\][+-]?|#{1,6} |[-*+] (?:\[.\] )?|`{3,}.*|title: |[-|: ]{3,}$)?/gm;

/** Markdown as one line of plain text. Formulas stand between dollar signs: two, if they hold one themselves. */
export function plainText(markdown: string, longestFormula = Infinity): string {
  const source = `\n${flattenTables(markdown)}`;
  const prose = (part: string): string =>
    linksAsText(`x${part}`.replace(LINE_MARKUP, '').slice(1).replace(TAGS, ' ')).replace(/\*\*|==|~~/g, '');
  const region = (_: string, found: Region): string => {
    const inner = source.slice(found.inner.start, found.inner.end).trim();
    if (!isMath(found)) return found.kind === 'comment' ? '' : found.kind === 'code' ? inner : ` ${inner} `;
    const formula = formulaOf(source, found)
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
  // The line's quotation marks tell which `>` in a formula below are marks too.
  const marks = /^[ \t>]*/.exec(text.slice(lineStart(text, start), start))![0];
  const shown = plainText(marks + text.slice(start, end).replace(/^[\udc00-\udfff]/, ''), LONGEST_FORMULA);
  return `${isCut ? '…' : ''}${shown}${plainText(text.slice(end, end + 200)) === '' ? '' : '…'}`;
}
