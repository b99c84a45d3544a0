/** Cuts a message into the sentences and clauses that its writer says in their own voice. */

import { rewrite, type Span } from '../../text/scanner';

/** Stand-ins of the same length as what they hide, so that no cue matches there and no cut falls there. */
export const FORMULA = '\uE000';
export const OPAQUE = '\uE001';

export interface Part extends Span {
  /** The masked text of the span, in lower case. */
  words: string;
}

const BLOCK_QUOTE = /^[ \t]{0,8}>.*/gm;
const LINK = /\[\[[^[\]\n]*\]\]|\[[^[\]\n]*\]\([^()\n]*\)|https?:\/\/[!-~]*[\w/]/g;
const QUOTATION =
  /"[^"\n]*"|“[^“”\n]*”|「[^「」\n]*」|『[^『』\n]*』|《[^《》\n]*》|‘[^‘’\n]*’|\B'\b[^'\n]*(?:'\b[^'\n]*)?'\B/g;
const SOFT_WRAP = /([\w,，:：\uE000])(\r?\n)(?=[a-z]|\uE000|因为)/g;
const SENTENCE_END = /[。！？!?]+[)）*]*|\.{1,6}[)*]{0,3}(?=\s|$|\p{sc=Han})|\n/gu;
const ABBREVIATION = /(?:\b(?:[a-z]\.[a-z]|cf|vs|eq|thm|prop|def|fig|ch|sec|ex|resp|dr|mrs?|ms|prof|pp?))$/i;
const LINE_MARKER = /^(?:\s|[-*+•] |#{1,6} |\d{1,3}(?:[.)] |、)|\[ \] )*/;
const CLAUSE_END =
  /[，；;]|,(?!\d)|—+|\s[-–]\s|\s(?=(?:but|so|and) (?:i|we|let's)\b)|\p{sc=Han} (?=\p{sc=Han})|(?=所以|但是)/gu;
const LEAD_IN = /^next (?:time|session)$/;

/** The text with formulas, code, links and other people's words hidden, and every offset kept. */
function ownWords(text: string): string {
  const hide = (part: string): string => OPAQUE.repeat(part.length);
  const drop = (part: string): string => '\n'.repeat(part.length);
  return rewrite(
    text,
    (part) => part,
    (part, { kind }) => {
      if (kind === 'fence' || kind === 'comment') return drop(part);
      return kind === 'code' ? hide(part) : FORMULA.repeat(part.length);
    },
  )
    .replace(BLOCK_QUOTE, drop)
    .replace(LINK, hide)
    .replace(QUOTATION, hide)
    .replace(/’/g, "'")
    .replace(SOFT_WRAP, (_, last: string, gap: string) => last + ' '.repeat(gap.length));
}

export function splitSentences(text: string): Part[] {
  const own = ownWords(text);
  // Lowering anything but ASCII can change the length.
  const whole = { start: 0, end: own.length, words: own.replace(/[A-Z]+/g, (run) => run.toLowerCase()) };
  const sentences: Part[] = [];
  let start = 0;
  const cut = (end: number): void => {
    const marker = LINE_MARKER.exec(own.slice(start, end))?.[0] ?? '';
    const sentence = subPart(whole, start + marker.length, end);
    if (sentence.words) sentences.push(sentence);
    start = end;
  };
  for (const { 0: mark, index } of own.matchAll(SENTENCE_END)) {
    const before = own.slice(Math.max(start, index - 8), index);
    if (mark === '.' && (ABBREVIATION.test(before) || (index - start < 8 && /^\s*\d+$/.test(before))))
      continue;
    cut(index + mark.length);
  }
  cut(own.length);
  return sentences;
}

export function splitClauses(sentence: Part): Part[] {
  const clauses: Part[] = [];
  let start = 0;
  for (const { 0: mark, index } of sentence.words.matchAll(CLAUSE_END)) {
    if (LEAD_IN.test(sentence.words.slice(Math.max(start, index - 16), index))) continue;
    clauses.push(subPart(sentence, start, /^\p{sc=Han}/u.test(mark) ? index + mark.length : index));
    start = index + mark.length;
  }
  clauses.push(subPart(sentence, start));
  return clauses.filter((clause) => clause.words);
}

/** A trimmed piece of `part`, by offsets into its words. */
export function subPart(part: Part, from: number, to = part.words.length): Part {
  const piece = part.words.slice(from, to).trimStart();
  const start = part.start + to - piece.length;
  const words = piece.trimEnd();
  return { start, end: start + words.length, words };
}

const EN_FILLER =
  'ok(?:ay)?|alright|all right|right|fine|well|yes|yeah|yep|sure|great|good|so|and|but|then|now|also|actually|anyway|instead|please|just|oh|for now|in that case|in the end|therefore|this time';
const ZH_FILLER =
  '好的|好吧|好了|行吧|嗯|那么|那|所以|因此|于是|但是|不过|可是|但|而且|另外|还有|然后|最后|最终|现在|这次|这里|这道?题|请你|请|麻烦你?';
const FILLERS = new RegExp(`^(?:(?:${EN_FILLER})\\b ?|(?:${ZH_FILLER}) ?){1,5}`);

/** A clause as cues see it: no emphasis marks, opening fillers or closing punctuation. */
export function gist(clause: Part): string {
  return clause.words
    .replace(/\*+|\b_|_\b/g, '')
    .replace(/,?\s+/g, ' ')
    .replace(/\uE000+/g, FORMULA)
    .replace(/\uE001+/g, OPAQUE)
    .replace(FILLERS, '')
    .replace(/[.。!！?？~～… ]{1,8}$/, '');
}
