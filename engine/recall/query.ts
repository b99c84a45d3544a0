/** From what a person typed to weighted terms, each with its postings. */
import { LemmaError } from '../errors';
import type { Span } from '../text/scanner';
import { simplified } from '../text/simplified';
import { textKey } from '../text/term-key';
import {
  CHARACTER,
  CHARACTER_PAIR,
  FORMULA,
  tokenize,
  tokenizeFormula,
  WORD,
  WORD_PAIR,
  type TermSink,
} from '../text/tokenizer';
import { stemWord } from '../text/words';
import { askedCategory } from './categories';
import { addEquivalents } from './equivalents';
import type { PassageIndex } from './passage-index';
import { isUnspaced, occurs, QueryTerms, type QueryTerm, type QueryUnit, type Token } from './query-terms';
import { addCompletions, addCompounds, addOperatorNames, findCorrections, type Correction } from './spelling';
import { asksForTime } from './turn-traits';

export interface Query {
  /** What the units' offsets refer to. */
  text: string;
  terms: QueryTerm[];
  byKey: ReadonlyMap<number, QueryTerm>;
  units: QueryUnit[];
  /** Its neighbouring words and characters, as typed. */
  pairs: QueryTerm[];
  /** The speakers that it names, in order. */
  speakers: string[];
  corrections: Correction[];
  /** The share of its units that come from a script without spaces. */
  unspacedShare: number;
  /** How many characters and character pairs those make. */
  unspacedTerms: number;
  asksWhen: boolean;
  /** Terms of the glossary whose words the vault has, but never together. */
  absentPhrases: Span[];
}

/** A pasted problem with its solution is a few thousand characters. */
export const QUERY_LIMIT = 20_000;

const WEIGHTS: Record<number, number> = {
  [WORD]: 1,
  [CHARACTER]: 0.6,
  [CHARACTER_PAIR]: 1,
  [WORD_PAIR]: 0.35,
  [FORMULA]: 0.25,
};
/** For a Latin letter or a sign. */
const LETTER_WEIGHT = 0.15;
/** An unknown character or run of symbols is more often another language or notation than a rare subject. */
const WRITTEN_OTHERWISE = 0.25;
const CATEGORY_WEIGHT = 2;
/** The Chinese counterpart of stop words: they shape a question and say nothing of its subject. */
const QUESTION_WORDS =
  /为什么|是什么|什么是|什么时候|什么样|怎么样|有没有|是不是|什么|怎么|怎样|如何|为何|哪些|哪个|哪里|多少|请问|是否|能否|[吗呢吧谁哪]/g;
const SHORTHAND: Record<string, string> = { thm: 'theorem', thms: 'theorems', defn: 'definition' };
/** Chinese particles. They help to rank, but a passage that lacks them lacks nothing of the subject. */
const PARTICLES = /[的地得是了在和与及或则都也就而且之其这那个我你它把被对从到为有用中上时]/;
const BARE_FORMULA = /[ -~\u00b2\u00b3\u00b9\u00d7\u0370-\u03ff\u2016\u2070-\u22ff\u27e8\u27e9]{3,}/g;

export function checkQuery(text: string): void {
  if (text.length <= QUERY_LIMIT) return;
  throw new LemmaError('too_large', `The query is over the limit of ${QUERY_LIMIT} characters. Shorten it.`);
}

/** With `asTyped`, the last word may be unfinished. */
export function readQuery(index: PassageIndex, typed: string, asTyped = false): Query {
  const composed = typed
    .normalize('NFC')
    .replace(/\b(?:thms?|defn|pls|plz)\b/gi, (word) => SHORTHAND[word.toLowerCase()] ?? '');
  const blanked = simplified(composed).replace(QUESTION_WORDS, (word) => ' '.repeat(word.length));
  const stripped = composed.replace(/\S/g, (character, at: number) =>
    blanked[at] === ' ' ? ' ' : character,
  );
  const text = /[\p{L}\p{N}]/u.test(stripped) ? stripped : composed;
  const asksWhen = asksForTime(simplified(composed));
  const corrections: Correction[] = [];
  let read = readText(index, text, asTyped);
  // One repair can vouch for that of its neighbour.
  for (let round = 0; round < 2; round++) {
    const found = findCorrections(read.terms, read.query.text, read.tokens);
    if (found.length === 0) break;
    corrections.push(...found);
    const mend = (word: string): string => found.find(({ typed }) => typed === word)?.read ?? word;
    read = readText(index, read.query.text.replace(/\p{sc=Latin}+/gu, mend), asTyped);
  }
  return { ...read.query, corrections, asksWhen };
}

function readText(
  index: PassageIndex,
  written: string,
  asTyped: boolean,
): { query: Omit<Query, 'corrections' | 'asksWhen'>; terms: QueryTerms; tokens: Token[] } {
  const text = simplified(written);
  const terms = new QueryTerms(index);
  const { units, tokens, spans } = readUnits(terms, text);
  const typedPairs = [...terms.byKey.values()].filter(
    ({ kind }) => kind === WORD_PAIR || kind === CHARACTER_PAIR,
  );
  const unspacedTerms = [...terms.byKey.values()].reduce((sum, term) => sum + term.unspaced, 0);
  for (const unit of units) {
    // A character that stands alone is a whole word.
    const isAlone = unit.own.kind === CHARACTER && unit.others.length === 0;
    if (isAlone && (unit.stem === '' || units.length === 1)) unit.own.suffices = true;
    if (!isAlone && isUnspaced(unit) && PARTICLES.test(text[unit.start]!)) unit.worth = 0;
  }
  for (const unit of units) addOperatorNames(terms, text, unit);
  addCompounds(terms, text, tokens);
  const absentPhrases = addEquivalents(terms, text, tokens);
  for (const unit of units)
    if ((isUnspaced(unit) || unit.own.kind === FORMULA) && !unit.isTerm && !occurs(unit.own))
      unit.worth *= WRITTEN_OTHERWISE;
  for (const unit of units) addCompletions(terms, text, unit, asTyped);

  const category = askedCategory(text);
  if (category) {
    const term = terms.add(textKey(stemWord(category.word)), WORD, CATEGORY_WEIGHT);
    const asks = (unit: QueryUnit): boolean =>
      category.spans.some(({ start, end }) => unit.start >= start && unit.end <= end);
    for (const unit of units.filter(asks)) unit.others.push(term);
  }

  const speakers: string[] = [];
  for (const name of index.speakers.keys()) {
    const start = findName(written, name);
    const inName = spans.filter((span) => start >= 0 && span.start < start + name.length && span.end > start);
    if (inName.length === 0 || inName.length === spans.length) continue;
    speakers.push(name);
    for (const { term } of inName) term.namesSpeaker = true;
  }
  speakers.sort((a, b) => findName(written, a) - findName(written, b));
  const unspacedShare = units.filter(isUnspaced).length / Math.max(1, units.length);
  const query = {
    text: written,
    terms: [...terms.byKey.values()],
    byKey: terms.byKey,
    units,
    pairs: typedPairs.filter(({ namesSpeaker }) => !namesSpeaker),
    speakers,
    unspacedShare,
    unspacedTerms,
    absentPhrases,
  };
  return { query, terms, tokens };
}

function readUnits(
  terms: QueryTerms,
  text: string,
): { units: QueryUnit[]; tokens: Token[]; spans: { term: QueryTerm; start: number; end: number }[] } {
  const units = new Map<number, QueryUnit>();
  const tokens: Token[] = [];
  const spans: { term: QueryTerm; start: number; end: number }[] = [];
  const collect: TermSink = (key, kind, start, end, stem) => {
    const isLetter = kind === CHARACTER && stem !== '';
    const own = terms.add(key, kind, isLetter ? LETTER_WEIGHT : WEIGHTS[kind]!);
    spans.push({ term: own, start, end });
    if (kind === CHARACTER_PAIR || (kind === CHARACTER && !isLetter)) own.unspaced = 1;
    if (kind === CHARACTER_PAIR)
      for (const code of [Math.floor(key / 2 ** 21), key % 2 ** 21]) units.get(code)?.others.push(own);
    if (kind !== WORD && kind !== CHARACTER && kind !== FORMULA) return;
    if (!units.has(key))
      units.set(key, {
        own,
        stem,
        worth: own.weight * own.idf,
        others: [],
        equivalents: [],
        isTerm: false,
        start,
        end,
      });
    if (kind !== FORMULA) tokens.push({ unit: units.get(key)!, start, end });
  };
  tokenize(text, collect);
  for (const { 0: run, index: start } of text.includes('$') ? [] : text.matchAll(BARE_FORMULA)) {
    if (!/\\[a-z]|[=^+<>|\u2070-\u22ff]|\b[a-z]_|\b[a-z]\(/i.test(run)) continue;
    tokenizeFormula(text, start, start + run.length, (key, kind, ...rest) => {
      if (kind === FORMULA) collect(key, kind, ...rest);
    });
  }
  return { units: [...units.values()], tokens, spans };
}

function findName(text: string, name: string): number {
  const start = text.toLowerCase().indexOf(name.toLowerCase());
  const touches = /[a-z]/i.test(text.charAt(start - 1) + text.charAt(start + name.length));
  return touches && /[a-z]/i.test(name) ? -1 : start;
}
