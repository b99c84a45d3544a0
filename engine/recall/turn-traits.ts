/** What sort of thing a turn of a conversation says, whatever its subject. */
import type { Role } from '../sessions/model';

/** Bits of a passage's `flags`. */
export const ASKS = 2;
export const TELLS_TIME = 4;
export const PERSONAL = 8;

const TIME_WORDS = new RegExp(
  [
    '\\b(?:yesterday|today|tonight|tomorrow|ago|recently|since|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\\b',
    '\\b(?:last|next|this) (?:night|week|weekend|month|year|spring|summer|autumn|fall|winter)\\b',
    '\\b(?:19|20)\\d\\d\\b|[昨今明前后去][天晚年]|[上下本这]个?(?:周|月|星期)|\\d ?[年月]|最近',
  ].join('|'),
  'i',
);
const ASKS_FOR_TIME =
  /^\W*(?:when|how long|(?:in |on )?(?:what|which) (?:year|month|day|date))\b|什么时候|何时|哪一?[年天]|多久/i;
const FIRST_PERSON = /\b(?:I|my|we|our)\b|我/i;
const SENTENCE_END = /[.!](?=\s)|[?？。！\n]|$/g;

export function traitsOf(said: string, role: Role): number {
  return (
    (role === 'user' || /[?？]/.test(said) ? ASKS : 0) |
    (TIME_WORDS.test(said) ? TELLS_TIME : 0) |
    (FIRST_PERSON.test(said) ? PERSONAL : 0)
  );
}

export function asksForTime(query: string): boolean {
  return ASKS_FOR_TIME.test(query);
}

/** Tells, for rising offsets, whether the sentence there is not a question. */
export function statementTest(said: string): (at: number) => boolean {
  let end = -1;
  return (at) => {
    if (at > end) {
      SENTENCE_END.lastIndex = at;
      end = SENTENCE_END.exec(said)?.index ?? said.length;
    }
    return said[end] !== '?' && said[end] !== '？';
  };
}
