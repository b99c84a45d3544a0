/** Adds other names for a query's phrases: from the glossary, and from the vault's aliases and notation. */
import { namesStartingLike } from '../glossary/glossary';
import type { Span } from '../text/scanner';
import { pairKey } from '../text/term-key';
import { CHARACTER, CHARACTER_PAIR, FORMULA, WORD, WORD_PAIR } from '../text/tokenizer';
import { EMPTY_PHRASE, LONGEST_PHRASE, phraseKey, phraseTerms, type PhraseTerm } from './phrases';
import { isUnspaced, occurs, type QueryTerms, type QueryUnit, type Token } from './query-terms';

interface Phrase {
  /** Places in the list of tokens; `to` is past the end. */
  from: number;
  to: number;
  key: number;
  names: string[];
}

/** The vault's own word for a thing is the better guide, so another name weighs less beside it. */
const WEIGHT = { forAbsent: 1, translation: 0.6, synonym: 0.3 };
/** A lone character is as often a piece of another word, and a phrase inside a longer one says less. */
const DOUBT = { character: 0.5, nested: 0.3 };
const PAIR_WEIGHT = 0.35;
/** An alias that this many notes share names none of them. */
const MOST_OWNERS = 4;
const ABBREVIATION = /^[A-Z]{2,}$/;
const UNSPACED = /[\u2e80-\uffff]/;

const glossaryKeys = new Map<string, number>();
const glossaryTerms = new Map<string, PhraseTerm[]>();

function keyOfGlossaryName(name: string): number {
  if (!glossaryKeys.has(name)) {
    glossaryKeys.set(name, phraseKey(name));
    glossaryTerms.set(name, phraseTerms(name));
  }
  return glossaryKeys.get(name)!;
}

/** Whether the glossary uses this word, which is then no misspelling. */
export function isGlossaryWord(written: string): boolean {
  const key = phraseKey(written);
  return namesStartingLike(written).some(({ name }) => keyOfGlossaryName(name.split(/[ -]/)[0]!) === key);
}

/** Gives the phrases that the vault has under no name, though it has each of their words. */
export function addEquivalents(terms: QueryTerms, text: string, tokens: readonly Token[]): Span[] {
  const absent: Span[] = [];
  const phrases = tokens.flatMap((_, from) => phrasesAt(terms, text, tokens, from));
  const chosen = bestCover(phrases, tokens.length);
  const isInTerm = tokens.map(() => false);
  for (const { from, to } of chosen) if (to - from > 1) isInTerm.fill(true, from, to);
  const isLoose = (at: number): boolean => isInTerm[at] === false;
  for (const phrase of phrases) {
    const isChosen = chosen.has(phrase);
    const covered = tokens.slice(phrase.from, phrase.to);
    const isCharacter = covered.length === 1 && isUnspaced(covered[0]!.unit) && tokens.length > 1;
    if (!isChosen && (isCharacter || covered.every(({ unit }) => unit.own.kind === CHARACTER && unit.stem)))
      continue;
    const before = covered[0]!.unit.equivalents.length;
    const isHeld = addNames(
      terms,
      phrase,
      covered,
      (isCharacter ? DOUBT.character : 1) * (isChosen ? 1 : DOUBT.nested),
      isChosen,
    );
    // A lone character is surely a word only between other terms, as 鞅 is in 鞅收敛定理.
    if (!isChosen || (isCharacter && (isHeld || isLoose(phrase.from - 1) || isLoose(phrase.to)))) continue;
    if (isCharacter) covered[0]!.unit.worth = covered[0]!.unit.own.idf;
    for (const { unit } of covered) Object.assign(unit, { isTerm: true, isLacked: !isHeld });
    if (isScattered(terms, covered) && covered[0]!.unit.equivalents.length === before)
      absent.push({ start: covered[0]!.start, end: covered.at(-1)!.end });
  }
  return absent;
}

function isScattered(terms: QueryTerms, covered: readonly Token[]): boolean {
  const words = covered.map(({ unit }) => unit.own);
  if (!words.every((word) => word.kind === WORD && occurs(word))) return false;
  return words.some((word, at) => at > 0 && terms.frequency(pairKey(words[at - 1]!.key, word.key)) === 0);
}

/** "Lie" and "group" make no Lie group if they are never neighbours, in either order. */
function areStrangers(terms: QueryTerms, units: readonly QueryUnit[]): boolean {
  const meet = (first: QueryUnit, second: QueryUnit): boolean =>
    terms.frequency(pairKey(first.own.key, second.own.key)) > 0;
  return (
    units.length > 1 &&
    units.every(({ own, others }) => own.kind === WORD && others.length === 0) &&
    !units.some((unit, at) => at > 0 && (meet(units[at - 1]!, unit) || meet(unit, units[at - 1]!)))
  );
}

function phrasesAt({ index }: QueryTerms, text: string, tokens: readonly Token[], from: number): Phrase[] {
  const { start, end, unit } = tokens[from]!;
  const written = text.slice(start, end);
  const listed = namesStartingLike(written).filter(({ name }) => {
    if (UNSPACED.test(name[0]!)) return text.startsWith(name, start);
    return !ABBREVIATION.test(name) || name === written || !occurs(unit.own);
  });
  const keys = listed.map(({ name }) => keyOfGlossaryName(name));
  const phrases: Phrase[] = [];
  let key = EMPTY_PHRASE;
  for (let to = from + 1; to <= Math.min(tokens.length, from + LONGEST_PHRASE); to++) {
    key = pairKey(key, tokens[to - 1]!.unit.own.key);
    const names: string[] = [];
    for (let at = keys.indexOf(key); at >= 0; at = keys.indexOf(key, at + 1)) {
      // "Only" is all that stop words leave of "if and only if", and does not stand for it.
      const { name } = listed[at]!;
      const isRemnant = to === from + 1 && name.includes(' ') && !text.toLowerCase().includes(name);
      if (!isRemnant) names.push(...listed[at]!.names);
    }
    const owners = index.livePostings(key);
    for (const posting of owners.length <= MOST_OWNERS ? owners : []) {
      for (const group of index.entryOf(posting >>> 8).equivalents ?? [])
        if (group.some((name) => phraseKey(name) === key)) names.push(...group);
    }
    if (names.length > 0) phrases.push({ from, to, key, names: [...new Set(names)].sort() });
  }
  return phrases;
}

/** The phrases, in order of their starts, that cover the query in the longest pieces with no overlap. */
function bestCover(phrases: readonly Phrase[], length: number): Set<Phrase> {
  const best = new Array<number>(length + 1).fill(0);
  const first = new Array<Phrase | undefined>(length);
  let next = phrases.length - 1;
  for (let from = length - 1; from >= 0; from--) {
    best[from] = best[from + 1]!;
    for (; phrases[next]?.from === from; next--) {
      const { to } = phrases[next]!;
      const value = (to - from) ** 2 + best[to]!;
      if (value > best[from]!) [best[from], first[from]] = [value, phrases[next]];
    }
  }
  const chosen = new Set<Phrase>();
  for (let at = 0; at < length; at = first[at]?.to ?? at + 1) if (first[at]) chosen.add(first[at]!);
  return chosen;
}

/** The terms that must all be there for a name to be: its words, and pairs in place of characters. */
function essentials(all: readonly PhraseTerm[]): PhraseTerm[] {
  const hasPairs = all.some(({ kind }) => kind === CHARACTER_PAIR);
  const strong = all.filter(
    ({ kind }) => kind !== WORD_PAIR && kind !== FORMULA && !(hasPairs && kind === CHARACTER),
  );
  return strong.length > 0 ? strong : [...all];
}

/** Gives whether the vault has the phrase whole, under some name. */
function addNames(
  terms: QueryTerms,
  { key, names }: Phrase,
  covered: Token[],
  trust: number,
  isChosen: boolean,
): boolean {
  const units = covered.map(({ unit }) => unit);
  const isSourceUnspaced = units.some(isUnspaced);
  const isPresent = units.every((unit, at) => {
    if (at === 0 || !isUnspaced(unit)) return occurs(unit.own);
    return unit.others.some(occurs);
  });
  const others = names.flatMap((name) => {
    if ((glossaryKeys.get(name) ?? phraseKey(name)) === key) return [];
    const all = glossaryTerms.get(name) ?? phraseTerms(name);
    const needed = essentials(all);
    const isTranslation = UNSPACED.test(name) !== isSourceUnspaced;
    const present = needed.filter((term) => terms.frequency(term.key) > 0).length;
    // Part of an English name is still a lead. Part of a Chinese name, or of a synonym, is chance.
    const isUsable = present === needed.length || (present > 0 && isTranslation && isSourceUnspaced);
    return needed.length > 0 && isUsable
      ? { all, needed, isTranslation, isWhole: present === needed.length }
      : [];
  });
  const usable = others.some(({ isWhole }) => isWhole) ? others.filter(({ isWhole }) => isWhole) : others;
  const rivals = new Set(usable.map(({ needed }) => needed.map((term) => term.key).join())).size;

  let worth = Infinity;
  for (const { all, needed, isTranslation } of usable) {
    const base = !isPresent ? WEIGHT.forAbsent : isTranslation ? WEIGHT.translation : WEIGHT.synonym;
    // A word becomes several pairs of characters, which together should weigh as it does.
    const spread = needed[0]!.kind === CHARACTER_PAIR ? Math.min(1, units.length / needed.length) : 1;
    const weight = (trust * base * spread) / Math.sqrt(rivals);
    const added = needed.map((term) => {
      const isLetter = term.kind === CHARACTER && term.stem.length === 1;
      const queried = terms.add(term.key, term.kind, isLetter ? weight * PAIR_WEIGHT : weight);
      queried.suffices ||= !isLetter;
      if (isSourceUnspaced && isChosen) queried.unspaced ||= (2 * units.length - 1) / needed.length;
      return queried;
    });
    const pairs = all.flatMap(({ key, kind }) =>
      kind === WORD_PAIR ? terms.add(key, kind, weight * PAIR_WEIGHT) : [],
    );
    for (const unit of units) unit.equivalents.push([...added, ...pairs]);
    worth = Math.min(worth, trust * spread * added.reduce((sum, { idf }) => sum + idf, 0));
  }
  // Absent only in this language, it is as rare as its translation.
  if (!isPresent && isChosen && worth < Infinity) for (const unit of units) unit.worth = worth / units.length;
  const isTogether = ({ all }: { all: PhraseTerm[] }): boolean =>
    all.every(({ key, kind }) => kind !== WORD_PAIR || terms.frequency(key) > 0);
  const hasItsWords =
    isPresent || units.every((unit) => !isUnspaced(unit) && [unit.own, ...unit.others].some(occurs));
  return (
    (hasItsWords && !areStrangers(terms, units)) || usable.some((name) => name.isWhole && isTogether(name))
  );
}
