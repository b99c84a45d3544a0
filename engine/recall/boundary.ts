/** Whether a query names a case that a card's `not_applicable_when` rules out. */
import { blankRegions } from '../text/scanner';
import { foldWord, stemWord } from '../text/words';

/** Punctuation and "or" part phrases, except where they are maths: `f(x, y)`, `1/2`, `a.s.` */
const SEPARATOR =
  /[、，；;。（）【】\n]|,(?![^()]*\))|\.\s+(?=[A-Z])|\s\/\s|(?:^|\s)\(|\)(?=\s*$)|或者|或是|或|\bor\b/g;
const FILLER_BEFORE =
  /^(?:不要用于|不适用于|不能用于|当(?!前)|如果|若(?!干)|(?:when(?:ever)?|if|for|unless)\s)\s*/i;
const FILLER_AFTER = /(?:的时候|的情况下?|的情形|时)?(?:不要|不能|不可|不适用|失效)?(?:使用|用)?[.\s]*$/;
const IGNORED = new Set(['a', 'an', 'the', 'is', 'are', 'be', 'it', 'does', 'do']);
const NEGATIONS = new Set(['not', 'non', 'no', 'never', 'without', '不', '非', '无', '未', '没']);
const UNIT =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[\p{sc=Latin}\d\u0300-\u036f]+|[^\P{L}\p{sc=Han}\p{sc=Latin}]+|[<>=≤≥≠+]/gu;

export function boundaryPhrases(boundary: string): string[] {
  // Calls such as f(x) and whole formulas are hidden from the separators.
  const hidden = blankRegions(boundary)
    .replace(/ /g, (space, at: number) => (boundary[at] === ' ' ? space : '_'))
    .replace(/\w\([^()]*\)/g, (call) => '_'.repeat(call.length))
    .replace(/(\p{L}{2})\/(?=\p{L}{2})/gu, '$1;');
  const phrases: string[] = [];
  let start = 0;
  for (const match of [...hidden.matchAll(SEPARATOR), { index: hidden.length, 0: '' }]) {
    const written = boundary.slice(start, match.index).trim().replace(FILLER_BEFORE, '');
    const phrase = written.replace(FILLER_AFTER, (tail) => (/^(?:使?用)[.\s]*$/.test(tail) ? tail : ''));
    if (unitsOf(phrase).join('').length >= 2) phrases.push(phrase);
    start = match.index + match[0].length;
  }
  return [...new Set(phrases)];
}

/** The phrases that the query contains, whatever their case or inflection, and does not negate. */
export function boundaryHits(boundary: string, query: string): string[] {
  if (boundary === '') return [];
  const asked = unitsOf(query);
  return boundaryPhrases(boundary).filter((phrase) => {
    const units = unitsOf(phrase);
    return asked.some(
      (_, at) => units.every((unit, offset) => asked[at + offset] === unit) && !isNegated(asked, at),
    );
  });
}

function isNegated(units: readonly string[], at: number): boolean {
  const before = units[at - 1] ?? '';
  return NEGATIONS.has(/[是有]/.test(before) ? (units[at - 2] ?? '') : before) || before === 'not';
}

function unitsOf(text: string): string[] {
  const spelled = text.normalize('NFKC').replace(/n['’]t\b/gi, ' not');
  return (spelled.match(UNIT) ?? [])
    .map(foldWord)
    .filter((word) => !IGNORED.has(word))
    .map((word) => (word === 'non' ? 'not' : NEGATIONS.has(word) ? word : stemWord(word)));
}
