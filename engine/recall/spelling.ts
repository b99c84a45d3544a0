/** Other spellings of a query's words: finished, joined, split or mended. Only the vault's words are offered. */
import { glossaryHas } from '../glossary/glossary';
import { SYMBOLS } from '../text/symbols';
import { pairKey, textKey } from '../text/term-key';
import { WORD, WORD_PAIR } from '../text/tokenizer';
import { foldWord, formKey, stemWord } from '../text/words';
import { isGlossaryWord } from './equivalents';
import { isKnown, occurs, type QueryTerms, type QueryUnit, type Token } from './query-terms';

/** A word of the query, and the word of the vault that it was taken for. */
export interface Correction {
  typed: string;
  read: string;
}

const COMPLETIONS = 4;
const RESPELT = { forAbsent: 0.8, beside: 0.3 };
/** With more unknown words than this, the query is about something else and is not mistyped. */
const MOST_TYPOS = 3;
/** A shorter word is one slip away from too many others, unless its neighbour vouches for the repair. */
const SURE_LENGTH = 6;
export const MENDABLE = /^[a-z]{4,20}$/;
/** One wrong letter of 25 is a less likely slip than a letter dropped, doubled or swapped. */
const WRONG_LETTER = 0.1;
const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];

const keyOf = (word: string): number => textKey(stemWord(word));

/** The commonest stems that the last word could become, or has already run a little past. */
export function addCompletions(terms: QueryTerms, text: string, unit: QueryUnit, asTyped: boolean): void {
  const isUnfinished = unit.end === text.length && (asTyped || !isKnown(unit));
  if (unit.own.kind !== WORD || !isUnfinished || unit.end - unit.start < (asTyped ? 2 : 4)) return;
  const prefix = foldWord(text.slice(unit.start));
  const overrun = [1, 2, 3].flatMap((extra) => (prefix.length - extra >= 6 ? prefix.slice(0, -extra) : []));
  const commonest = [...terms.index.postings.stemsStartingWith(prefix), ...overrun]
    .map((stem) => ({ stem, count: terms.frequency(textKey(stem)) }))
    .filter(({ stem, count }) => count > 0 && stem !== unit.stem && !stem.startsWith('lemmacategory'))
    .sort((a, b) => b.count - a.count || (a.stem < b.stem ? -1 : 1))
    .slice(0, COMPLETIONS);
  const weight = occurs(unit.own) ? RESPELT.beside : RESPELT.forAbsent;
  for (const { stem } of commonest) unit.others.push(terms.add(textKey(stem), WORD, weight));
}

/** Notes write `\ker`, which is indexed as "kernel", and people type "ker". */
export function addOperatorNames(terms: QueryTerms, text: string, unit: QueryUnit): void {
  const typed = text.slice(unit.start, unit.end);
  const name = SYMBOLS.get(typed)?.words.find(
    (word) => word !== typed && word.startsWith(typed.toLowerCase()),
  );
  if (name)
    unit.others.push(terms.add(keyOf(name), WORD, occurs(unit.own) ? RESPELT.beside : RESPELT.forAbsent));
}

/** "Self-adjoint" and "selfadjoint" meet, whichever of them was typed. */
export function addCompounds(terms: QueryTerms, text: string, tokens: readonly Token[]): void {
  const words = tokens.map(({ start, end, unit }) =>
    unit.own.kind === WORD ? foldWord(text.slice(start, end)) : '',
  );
  tokens.forEach(({ unit, end }, at) => {
    const [word, next] = [words[at]!, tokens[at + 1]];
    if (!/^[a-z]+$/.test(word)) return;
    if (words[at + 1] && next!.start === end + 1) {
      const joined = keyOf(word + words[at + 1]);
      if (terms.frequency(joined) > 0)
        for (const part of [unit, next!.unit]) part.others.push(terms.add(joined, WORD, RESPELT.forAbsent));
    }
    for (let cut = 2; cut <= word.length - 3; cut++) {
      const head = keyOf(word.slice(0, cut));
      if (terms.frequency(head) === 0) continue;
      const tail = keyOf(word.slice(cut));
      if (terms.frequency(pairKey(head, tail)) === 0) continue;
      unit.others.push(terms.add(pairKey(head, tail), WORD_PAIR, RESPELT.forAbsent));
      if (!occurs(unit.own)) for (const key of [head, tail]) terms.add(key, WORD, RESPELT.forAbsent);
    }
  });
}

/** Words that the vault lacks, where one slip would make them a word that it has. */
export function findCorrections(terms: QueryTerms, text: string, tokens: readonly Token[]): Correction[] {
  const unknown = tokens.filter(({ unit }) => unit.own.kind === WORD && !isKnown(unit));
  if (unknown.length > MOST_TYPOS) return [];
  return unknown.flatMap((token) => {
    const typed = text.slice(token.start, token.end);
    const word = foldWord(typed);
    if (!MENDABLE.test(word) || isGlossaryWord(word)) return [];
    const at = tokens.indexOf(token);
    const [before = 0, after = 0] = [at - 1, at + 1].map((place) => tokens[place]?.unit.own.key);
    let best = { read: '', support: 0 };
    for (const read of slipsOf(word)) {
      const key = keyOf(read);
      const alone = terms.frequency(key);
      if (alone === 0) continue;
      const inPhrase = terms.frequency(pairKey(before, key)) + terms.frequency(pairKey(key, after));
      if (inPhrase === 0 && word.length < SURE_LENGTH && !isSwapOf(read, word)) continue;
      if (inPhrase === 0 && !isWord(terms, read)) continue;
      // Spellings with one stem are level, and the user should be shown "theory", not "theori".
      const support =
        (alone + inPhrase * terms.index.liveCount + (glossaryHas(read) ? 0.5 : 0)) *
        (read.length === word.length && !isSwapOf(read, word) ? WRONG_LETTER : 1);
      if (support > best.support) best = { read, support };
    }
    return best.read ? { typed, read: best.read } : [];
  });
}

/** For a word whose stem the vault has: whether its ending is plain, or has been seen on that stem. */
function isWord(terms: QueryTerms, word: string): boolean {
  const form = formKey(word, stemWord(word));
  return form === 0 || terms.frequency(form) > 0 || glossaryHas(word);
}

function isSwapOf(a: string, b: string): boolean {
  return [...a].sort().join() === [...b].sort().join();
}

/** One letter swapped, added, dropped or changed, likeliest first. The first letter is seldom wrong. */
export function slipsOf(word: string): Set<string> {
  const cuts = [...word].map((_, at) => [word.slice(0, at + 1), word.slice(at + 1)] as const);
  return new Set([
    ...cuts.map(([head, tail]) => head + tail.charAt(1) + tail.charAt(0) + tail.slice(2)),
    ...cuts.flatMap(([head, tail]) => LETTERS.map((letter) => head + letter + tail)),
    ...cuts.map(([head, tail]) => head + tail.slice(1)),
    ...cuts.flatMap(([head, tail]) => LETTERS.map((letter) => head + letter + tail.slice(1))),
  ]);
}
