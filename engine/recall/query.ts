/** From what a person typed to weighted terms, each with its postings. */
import { LemmaError } from '../errors';
import type { Span } from '../text/scanner';
import { textKey } from '../text/term-key';
import {
  CHARACTER,
  CHARACTER_PAIR,
  FORMULA,
  tokenize,
  tokenizeFormula,
  WORD,
  type TermSink,
} from '../text/tokenizer';
import { foldWord, stemWord } from '../text/words';
import { askedCategory } from './categories';
import type { PassageIndex } from './passage-index';

export interface QueryTerm {
  key: number;
  kind: number;
  weight: number;
  idf: number;
  postings: Uint32Array;
  /** Whether a passage that holds only this term is worth listing. */
  suffices: boolean;
  /** It spells a speaker's name, which in a conversation says who spoke rather than what about. */
  namesSpeaker: boolean;
}

/** A word or character of the query, with the terms that can answer for it. */
export interface QueryUnit extends Span {
  own: QueryTerm;
  /** The character pairs that it is in, or the words that it may stand for. */
  others: QueryTerm[];
}

export interface Query {
  /** What the units' offsets refer to. */
  text: string;
  terms: QueryTerm[];
  units: QueryUnit[];
  speakers: Set<string>;
  /** The share of its units that come from a script without spaces. */
  unspacedShare: number;
}

/** A pasted problem with its solution is a few thousand characters. */
export const QUERY_LIMIT = 20_000;

/** By kind of term. */
const WEIGHTS = [1, 0.6, 1, 0.35, 0.25];
const LATIN_LETTER_WEIGHT = 0.15;
const CATEGORY_WEIGHT = 2;
const COMPLETIONS = 4;
/** The Chinese counterpart of stop words: they shape a question and say nothing of its subject. */
const QUESTION_WORDS =
  /为什么|是什么|什么是|什么样|怎么样|有没有|是不是|什么|怎么|怎样|如何|哪些|哪个|哪里|请问|是否|能否|[吗呢吧]/g;
const BARE_FORMULA = /[ -~\u0370-\u03ff\u2070-\u22ff]{3,}/g;

export function checkQuery(text: string): void {
  if (text.length <= QUERY_LIMIT) return;
  throw new LemmaError('too_large', `The query is over the limit of ${QUERY_LIMIT} characters. Shorten it.`);
}

/** With `asTyped`, the last word may be unfinished. */
export function readQuery(index: PassageIndex, typed: string, asTyped = false): Query {
  const composed = typed.normalize('NFC');
  const stripped = composed.replace(QUESTION_WORDS, (word) => ' '.repeat(word.length));
  const text = /[\p{L}\p{N}]/u.test(stripped) ? stripped : composed;
  const terms = new Map<number, QueryTerm>();
  const termFor = (key: number, kind: number, weight: number): QueryTerm => {
    let term = terms.get(key);
    if (!term) {
      const postings = index.postings.of(key);
      const frequency = liveCount(index, postings);
      const idf = Math.log(1 + (index.liveCount - frequency + 0.5) / (frequency + 0.5));
      const live = frequency > 0 ? postings : postings.subarray(0, 0);
      term = { key, kind, weight, idf, postings: live, suffices: kind !== CHARACTER, namesSpeaker: false };
      terms.set(key, term);
    }
    return term;
  };

  const units = new Map<number, QueryUnit & { stem: string }>();
  const spans: { term: QueryTerm; start: number; end: number }[] = [];
  const collect: TermSink = (key, kind, start, end, stem) => {
    const isLetter = kind === CHARACTER && stem !== '';
    const term = termFor(key, kind, isLetter ? LATIN_LETTER_WEIGHT : WEIGHTS[kind]!);
    spans.push({ term, start, end });
    if (kind === CHARACTER_PAIR) {
      for (const code of [Math.floor(key / 2 ** 21), key % 2 ** 21]) units.get(code)?.others.push(term);
    } else if ((kind === WORD || kind === CHARACTER || kind === FORMULA) && !units.has(key)) {
      units.set(key, { own: term, others: [], start, end, stem });
    }
  };
  tokenize(text, collect);
  for (const { 0: run, index: start } of text.includes('$') ? [] : text.matchAll(BARE_FORMULA)) {
    if (!/\\[a-z]|[=^+<>|\u2070-\u22ff]|\b[a-z]_|\b[a-z]\(/i.test(run)) continue;
    tokenizeFormula(text, start, start + run.length, (key, kind, ...rest) => {
      if (kind === FORMULA) collect(key, kind, ...rest);
    });
  }

  const all = [...units.values()];
  for (const unit of all) {
    // A character that stands alone is a whole word.
    const isAlone = unit.own.kind === CHARACTER && unit.others.length === 0;
    if (isAlone && (unit.stem === '' || all.length === 1)) unit.own.suffices = true;
    const isUnfinished = unit.end === text.length && (asTyped || unit.own.postings.length === 0);
    if (unit.own.kind !== WORD || !isUnfinished || unit.end - unit.start < (asTyped ? 2 : 4)) continue;
    const weight = unit.own.postings.length === 0 ? 0.8 : 0.3;
    for (const stem of completions(index, foldWord(text.slice(unit.start)))) {
      if (stem !== unit.stem) unit.others.push(termFor(textKey(stem), WORD, weight));
    }
  }

  const category = askedCategory(text);
  if (category) {
    const term = termFor(textKey(stemWord(category.word)), WORD, CATEGORY_WEIGHT);
    const asks = (unit: QueryUnit): boolean =>
      category.spans.some(({ start, end }) => unit.start >= start && unit.end <= end);
    for (const unit of all.filter(asks)) unit.others.push(term);
  }

  const speakers = new Set<string>();
  for (const name of index.speakers.keys()) {
    const start = findName(text, name);
    const inName = spans.filter((span) => start >= 0 && span.start < start + name.length && span.end > start);
    if (inName.length === 0 || inName.length === spans.length) continue;
    speakers.add(name);
    for (const { term } of inName) term.namesSpeaker = true;
  }
  const unspaced = all.filter((unit) => unit.own.kind === CHARACTER && unit.stem === '').length;
  return {
    text,
    terms: [...terms.values()],
    units: all,
    speakers,
    unspacedShare: unspaced / Math.max(1, all.length),
  };
}

function liveCount({ rows, rowCount, liveCount: live }: PassageIndex, postings: Uint32Array): number {
  if (rowCount === live) return postings.length;
  let count = 0;
  for (const posting of postings) if (rows.owner[posting >>> 8]! >= 0) count++;
  return count;
}

/** The commonest stems that the unfinished word could become, or has already run a little past. */
function completions(index: PassageIndex, prefix: string): string[] {
  const overrun = [1, 2, 3].flatMap((extra) => (prefix.length - extra >= 6 ? prefix.slice(0, -extra) : []));
  return [...index.postings.stemsStartingWith(prefix), ...overrun]
    .map((stem) => ({ stem, count: liveCount(index, index.postings.of(textKey(stem))) }))
    .filter(({ stem, count }) => count > 0 && !stem.startsWith('lemmacategory'))
    .sort((a, b) => b.count - a.count || (a.stem < b.stem ? -1 : 1))
    .slice(0, COMPLETIONS)
    .map(({ stem }) => stem);
}

function findName(text: string, name: string): number {
  const start = text.toLowerCase().indexOf(name.toLowerCase());
  const touches = /[a-z]/i.test(text.charAt(start - 1) + text.charAt(start + name.length));
  return touches && /[a-z]/i.test(name) ? -1 : start;
}
