/** The few lines that stand for a passage, chosen by where the query is densest. */
import type { Document } from '../cards/document';
import { asFields, asText, field } from '../cards/field-value';
import { excerpt, LEAD } from '../text/excerpt';
import { regionAround, scanRegions, type Span } from '../text/scanner';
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
const SUMMARY_WIDTH = 160;
const STRUCTURE_LINE = /^(?:\uFEFF?#{1,6} |`{3,}).*$/gm;
/** The sections in which a card keeps its sources and its past, up to the next heading. */
const BOOKKEEPING =
  /^#{2,6} +(?:证据|来源|(?:变更|修订)?历史|(?:变更|打磨)记录|evidence|sources?|(?:change )?history|changelog) *$[^]*?(?=^#{1,6} |(?![^]))/gim;
const HEADING_LINE = /^\uFEFF?#{1,6}[ \u00A0\u3000].*$/gm;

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
  const found: Found[] = [];
  tokenize(text, (key, kind, start, end) => {
    const term = query.byKey.get(key);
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

function merge(spans: readonly Span[]): [number, number][] {
  const merged: [number, number][] = [];
  for (const { start, end } of spans) {
    const last = merged.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else merged.push([start, end]);
  }
  return merged;
}
