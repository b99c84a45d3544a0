import { clauseAsks } from './is-question';
import { gist, splitClauses, type Part } from './sentences';

export interface Assertion extends Part {
  gist: string;
}

/** These govern the rest of the sentence. */
const SUSPENDS = [
  /^(?:if|unless|suppose|supposing|assuming|imagine|once|until|whenever|whether|in case|for example|for instance|e\.g|maybe|perhaps)\b/,
  /\b(?:he|she|they|teacher|professor|lecturer|book|textbook|author|friend|docs|hint|you) (?:said|says|say|told|tells|wrote|writes|suggest(?:s|ed)?)\b|\baccording to\b/,
  /如果|假如|假设(?!条件)|假定|要是|倘若|万一|一旦|除非|只要|^若|^等(?!式|价|号|于)|比如|例如|^(?:也许|或许|要不)|(?:的话|的时候)$/,
  /(?:老师|书上|书里|教材|作者|同学|朋友|别人|有人|他们?|她|你)(?:刚才|之前|曾经?|也|都)?(?:说|讲|写道|建议|告诉)/,
];
/** People end these with a question mark, and are telling all the same. */
const STILL_PUZZLED = /^i still (?:don't|do not) |还是(?:不太?|没有?看?)(?:懂|明白|理解)/;
/** Longer than anyone's sentence, so it is pasted data. The bound also keeps every cue's cost constant. */
const LONGEST_CLAUSE = 400;

/** The clauses that the writer asserts: not asked, supposed or reported. */
export function assertions(sentence: Part): Assertion[] {
  const found: Assertion[] = [];
  for (const clause of splitClauses(sentence)) {
    const words = gist(clause);
    if (words.length > LONGEST_CLAUSE) continue;
    // A condition that ends the sentence governs the clause before it.
    if (words.startsWith('if ') && clause.end === sentence.end) found.pop();
    if (SUSPENDS.some((cue) => cue.test(words))) break;
    if (STILL_PUZZLED.test(words) || !clauseAsks(clause)) found.push({ ...clause, gist: words });
  }
  return found;
}
