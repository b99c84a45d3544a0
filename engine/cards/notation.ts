/** The one reader of the notation file, for recall, the audit and the panel. */
import { blankRegions, isFenceOrComment, rewrite, type Span } from '../text/scanner';
import { readFrontMatter } from './frontmatter';
import { withoutLoneReturns } from '../text/line-ends';

export const NOTATION_FILE = 'memory/notation.md';
export const STANDINGS = ['adopted', 'candidate', 'rejected'] as const;
export type Standing = (typeof STANDINGS)[number];

export interface Convention {
  line: number;
  /** The whole line, by which an edit finds it again. */
  text: string;
  symbol: string;
  meaning: string;
  /** Further cells of a table row, or the links after a list item. */
  remark: string;
  standing: Standing;
  /** `words` is a rule such as "Vectors: bold". */
  form: 'row' | 'item' | 'words';
  /** Within the line. */
  spans: Record<'symbol' | 'meaning', Span>;
}

export interface Ledger {
  conventions: Convention[];
  /** The last table of adopted notation. */
  table?: { lastLine: number; columns: number };
}

const SECTIONS: [Standing | 'history', RegExp][] = [
  ['rejected', /否决|弃用|reject/i],
  ['candidate', /候选|candidate/i],
  ['history', /历史|history|revision/i],
  ['adopted', /采纳|adopted/i],
];
/** Formulas and code hold bars and colons, so the patterns see this sign in their place. */
const OPAQUE = '\uE000';
const BULLET = String.raw`\s*(?:[-*+]|\d+[.)])\s+(?=\S)`;
const ITEM = new RegExp(
  String.raw`^((?:${BULLET}(?:[^${OPAQUE}:：]*[:：]\s*)?)?(?:(?:I|[Ww]e) (?:use|write) |(?:我们?)?用 ?)?\**)(${OPAQUE}+)(\**\s*(?:[:：=—–-]+|表示|代表|是|(?:means|denotes|is|(?:stands )?for|to (?:mean|denote))\b)\s*)(\S.*)`,
);
const WORDS = new RegExp(
  String.raw`^((?:${BULLET})?)([^\s|:：=—](?:[^|:：=—]*[^\s|:：=—])?)(\s*[:：=—]+\s*)([^\s/].*)`,
);
const RULE = /^[\s:|]*-[\s:|-]*$/;

function withoutTrailingLinks(said: string): string {
  const start = said.endsWith(']])') ? said.indexOf('([[') : -1;
  return start < 0 ? said : said.slice(0, start).trimEnd();
}

function cellsOf(masked: string): Span[] {
  const opaque = masked.replace(/\\\||\[\[[^[\]]*\]\]/g, (part) => OPAQUE.repeat(part.length));
  return [...opaque.matchAll(/\|(?!\s*$)(\s*)([^|]*)/g)].map(({ 1: gap = '', 2: cell = '', index }) => {
    const start = index + 1 + gap.length;
    return { start, end: start + cell.trimEnd().length };
  });
}

function partsOf(masked: string): { form: Convention['form']; spans: Span[] } | null {
  if (/^\s*\|/.test(masked)) return { form: 'row', spans: cellsOf(masked) };
  const item = ITEM.exec(masked);
  const [, lead = '', symbol, separator = '', said = ''] = item ?? WORDS.exec(masked) ?? [];
  if (symbol === undefined) return null;
  const start = lead.length + symbol.length + separator.length;
  const end = start + withoutTrailingLinks(said).length;
  const spans = [
    { start: lead.length, end: lead.length + symbol.length },
    { start, end },
    { start: end, end: masked.length },
  ];
  return { form: item ? 'item' : 'words', spans };
}

export function readNotation(file: string): Ledger {
  const text = withoutLoneReturns(file);
  const { bodyStart } = readFrontMatter(text);
  const body = blankRegions(text.slice(bodyStart), isFenceOrComment);
  const above = text.slice(0, bodyStart).split('\n').length - 1;
  const written = text.split('\n').slice(above);
  const lines = (text.slice(0, bodyStart).split('\n').at(-1)!.replace(/./g, ' ') + body).split('\n');
  const ledger: Ledger = { conventions: [] };
  let [outer, section]: (Standing | 'history')[] = ['adopted', 'adopted'];
  lines.forEach((visible, at) => {
    const line = above + at + 1;
    const level = /^\s?(#{1,6}) /.exec(visible)?.[1]!.length;
    if (level) {
      section = SECTIONS.find(([, words]) => words.test(visible))?.[0] ?? (level > 2 ? outer : 'adopted');
      if (level <= 2) outer = section;
    }
    if (level || section === 'history' || /^\s*>/.test(visible)) return;
    const masked = rewrite(
      visible.trimEnd(),
      (prose) => prose,
      (part) => OPAQUE.repeat(part.length),
    );
    const parts = partsOf(masked);
    if (!parts) return;
    const { form, spans } = parts;
    if (form === 'row' && section === 'adopted' && spans.length > 1)
      ledger.table = { lastLine: line, columns: spans.length };
    if (RULE.test(visible) || (form === 'row' && RULE.test(lines[at + 1] ?? ''))) return;
    const [symbol, meaning, ...rest] = spans.map(({ start, end }) =>
      rewrite(visible.slice(start, end).trim(), (prose) =>
        form === 'row' ? prose.replaceAll('\\|', '|') : prose,
      ),
    );
    if (!symbol || !meaning) return;
    ledger.conventions.push({
      line,
      text: written[at]!.replace(/\r$/, ''),
      symbol,
      meaning,
      remark: rest
        .filter(Boolean)
        .join(' · ')
        .replace(/^\((\[\[.*\]\])\)$/, '$1'),
      standing: section!,
      form,
      spans: { symbol: spans[0]!, meaning: spans[1]! },
    });
  });
  return ledger;
}
