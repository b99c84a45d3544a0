/** Whether a query names a case that a card's `not_applicable_when` rules out. */
import { glossaryNames } from '../glossary/concept-names';
import { blankRegions } from '../text/scanner';
import { simplified } from '../text/simplified';
import { foldWord, stemWord } from '../text/words';

const SEPARATOR = /[、，；;。（）()【】\n,]|\.\s+(?=[A-Z])|\s\/\s|或者|或是|或/g;
/** Calls such as f(x, y), abbreviations and 异或 hold separators that separate nothing. */
const UNBROKEN = /\w\([^()]*\)|\b(?:[a-z]\.){2,}\s*|[异同]或/g;
const LEAD_IN =
  /^(?:(?:(?:不要|不能|不适)用于|不适合|当(?!前)|如果|若(?!干)|例如|比如|(?:(?:does |do )?not (?:apply|applicable|use|valid|work)|not(?= (?:for|when|if)\b)|fails|when(?:ever)?|if|for|to|on|or|such as|like)\s|(?:e\.g|i\.e|etc)\b\.?)\s*)+/i;
const LEAD_OUT = /(?:的时候|的情况下?|的情形|时)?(?:(?:不要|不能|不可)使?用|不适用|失效)?[.\s]*$/;
const IGNORED = new Set('a an the is are be it does do that which of 的 是'.split(' '));
const NEGATIONS = new Set('not non no never without 不 非 无 未 没'.split(' '));
const LACKS = /[不没未](?:具有|具备|带有|含有|满足|存在|[有带含具])$/;
const UNIT =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[\p{sc=Latin}\d\u0300-\u036f]+|[^\P{L}\p{sc=Han}\p{sc=Latin}]+|[<>=≤≥≠+]/gu;
const HAN = /\p{sc=Han}/u;
/** A short phrase may be reordered, "chain is periodic" as "periodic chain". A long one must stand as written. */
const LONGEST_REORDERED = 16;

export function boundaryPhrases(boundary: string): string[] {
  const hidden = blankRegions(boundary)
    .replace(/ /g, (space, at: number) => (boundary[at] === ' ' ? space : '_'))
    .replace(UNBROKEN, (part) => '_'.repeat(part.length))
    .replace(/(\p{L}{2})\/(?=\p{L}{2})/gu, '$1;');
  const phrases: string[] = [];
  let start = 0;
  for (const match of [...hidden.matchAll(SEPARATOR), { index: hidden.length, 0: '' }]) {
    const written = boundary.slice(start, match.index).trim().replace(LEAD_IN, '');
    phrases.push(...alternatives(written.slice(0, -20) + written.slice(-20).replace(LEAD_OUT, '')));
    start = match.index + match[0].length;
  }
  return [...new Set(phrases)].filter((phrase) => /.[^]|[^a-z\d]/.test(unitsOf(phrase).join('')));
}

/** In "real or complex matrices", the lone word shares the noun. */
function alternatives(phrase: string): string[] {
  const sides = phrase.split(/ or /i).map((side) => side.trim());
  const [first = '', ...noun] = sides.at(-1)!.split(/\s+/);
  const isShared = noun.length > 0 && !NEGATIONS.has(first) && !IGNORED.has(first);
  return sides.map((side) => (isShared && !/\s/.test(side) ? [side, ...noun].join(' ') : side));
}

/** The phrases that the query contains, whatever their case or inflection, and does not negate. */
export function boundaryHits(boundary: string, query: string): string[] {
  const asked = unitsOf(query);
  const isAsked = (phrase: string): boolean => {
    const units = unitsOf(phrase);
    if (units.length === 1 && HAN.test(phrase) && !hasWord(query, units[0]!)) return false;
    const width = units.length + (HAN.test(phrase) ? 2 : 1);
    return asked.some(
      (unit, at) =>
        units.includes(unit) &&
        covers(asked, at, at + width, units, units.length > LONGEST_REORDERED ? 1 : 3),
    );
  };
  return boundaryPhrases(boundary).filter(
    (phrase) => isAsked(phrase) || translationsOf(simplified(phrase)).some(isAsked),
  );
}

const translations = new Map<string, string[]>();

/** For a phrase that is one term of the glossary, or its negation. */
function translationsOf(phrase: string): string[] {
  if (!translations.has(phrase)) {
    const isChinese = HAN.test(phrase);
    const inOther = (term: string): string[] =>
      glossaryNames(term).filter((name) => HAN.test(name) !== isChinese && name.length > 1);
    const [, negated = ''] = /^(?:not |non-?|不是?|非)(.+)/i.exec(phrase) ?? [];
    const negations = inOther(negated).flatMap((name) =>
      isChinese ? `not ${name}` : [`不${name}`, `非${name}`],
    );
    translations.set(phrase, [...inOther(phrase), ...negations]);
  }
  return translations.get(phrase)!;
}

/** Whether `units`, in at most this many pieces, all stand between `from` and `to`. */
function covers(
  asked: readonly string[],
  from: number,
  to: number,
  units: readonly string[],
  pieces: number,
): boolean {
  const holds = (piece: readonly string[]): boolean => {
    for (let at = from; at + piece.length <= to; at++) {
      if (!isNegated(asked, at) && piece.every((unit, offset) => asked[at + offset] === unit)) return true;
    }
    return false;
  };
  if (holds(units)) return true;
  // A negation stays with what it negates, one character is no word, and `p < 1` is not `1 < p`.
  const canStand = (piece: readonly string[]): boolean =>
    piece.join('').length > 1 && !/[<>≤≥]/.test(piece.join(''));
  return units.some((_, cut) => {
    const [head, tail] = [units.slice(0, cut), units.slice(cut)];
    return (
      pieces > 1 &&
      canStand(head) &&
      canStand(tail) &&
      !NEGATIONS.has(head.at(-1)!) &&
      holds(head) &&
      covers(asked, from, to, tail, pieces - 1)
    );
  });
}

function isNegated(asked: readonly string[], at: number): boolean {
  return NEGATIONS.has(asked[at - 1] ?? '') || LACKS.test(asked.slice(Math.max(0, at - 3), at).join(''));
}

/** 环 is a word in 交换环, and not in 循环. */
function hasWord(query: string, word: string): boolean {
  return [...new Intl.Segmenter('zh', { granularity: 'word' }).segment(simplified(query))].some(
    ({ segment }) => segment === word,
  );
}

function unitsOf(text: string): string[] {
  const spelled = simplified(text.normalize('NFKC')).replace(/n['’]t\b/gi, ' not');
  return (spelled.match(UNIT) ?? [])
    .map(foldWord)
    .filter((word) => !IGNORED.has(word))
    .map((word) => (word === 'non' ? 'not' : NEGATIONS.has(word) ? word : stemWord(word)));
}
