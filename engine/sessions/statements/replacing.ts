/** Which earlier decision a later one takes back. Leaving one unmarked beats marking the wrong one. */
import { termsOf } from '../../store/likeness';

/** Each catches the words for what is given up. */
const GIVES_UP = [
  /\b(?:instead of|rather than|in place of)\s+([^,;.]+)/i,
  /\b(?:switch(?:ed|ing)?|chang(?:e|ed|ing)) from\s+(.+?)\s+to\b/i,
  /\b(?:(?:not|no longer|won['’]t|don['’]t|stop) us(?:e|ing)|drop|abandon|decided against)\s+([^,;.]+?)(?=\s+(?:and|but)\b|[,;.]|$)/i,
  /(?:而不是|而非|不再?要?用|别用|放弃)([^，。；,;]+?)(?=了|改用|换成|[，。；,;]|$)/,
  /把(.+?)(?:换成|改成|改为)/,
];
const CHANGES_COURSE =
  /\b(?:instead|switch(?:ed|ing)? (?:over |back )?to|on second thoughts?|changed my mind)\b|改用|换用|转用|换成|改成|改为|改主意/i;
const REASON = /\b(?:because|since|so that)\b.*|(?:因为|由于|为了)[^，,]*/is;
/** The words of deciding, which any two decisions share. */
const DECIDING =
  /\b(?:let['’]s|(?:i|we)['’](?:ll|m|re|ve)|us(?:e|ing)|go(?:ing)?|try|decided?|cho(?:ose|se|sen)|stick|switch(?:ed|ing)?|instead|actually|then|first|just|now|method|approach|theorem|lemma|rule|test)\b|我们?|咱们?|决定|还是|改用|换用|换成|改成|改为|采用|使用|选择|方法|定理|引理|[用就先吧了法来]/gi;

const givenUp = (choice: string): string | undefined =>
  GIVES_UP.map((pattern) => pattern.exec(choice)?.[1]).find(Boolean);
const subjectOf = (words: string): Set<number> => termsOf(words.replace(DECIDING, ' '), false);

function chosenIn(quote: string): Set<number> {
  const choice = quote.replace(REASON, '');
  return subjectOf(choice.replace(givenUp(choice) ?? '', ' '));
}

/** The place among the `standing` decisions, oldest first, of the one that `quote` replaces, or -1. */
export function replacedBy(quote: string, standing: readonly string[], isDecision: boolean): number {
  const choice = quote.replace(REASON, '');
  const named = givenUp(choice);
  if (named === undefined && !(isDecision && CHANGES_COURSE.test(choice))) return -1;
  const subject = [...subjectOf(named ?? choice)];
  const shares = standing.map(chosenIn).map((chosen) => subject.filter((key) => chosen.has(key)).length);
  if (named !== undefined) return shares.findLastIndex((count) => count > 0 && count * 2 >= subject.length);
  // Switching to what was already chosen only says it again.
  if (shares.some((count) => count === subject.length)) return -1;
  return standing.length === 1 ? 0 : shares.findLastIndex((count) => count > 0);
}
