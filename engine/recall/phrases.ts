/** Names and phrases as runs of terms, so that case, accents and inflection do not keep two apart. */
import { pairKey } from '../text/term-key';
import { CHARACTER, tokenize, WORD } from '../text/tokenizer';

export interface PhraseTerm {
  key: number;
  kind: number;
  stem: string;
}

/** Longer than nearly any name, in words or characters. */
export const LONGEST_PHRASE = 12;
export const EMPTY_PHRASE = 1;

export function phraseTerms(phrase: string): PhraseTerm[] {
  const terms: PhraseTerm[] = [];
  tokenize(phrase, (key, kind, _start, _end, stem) => terms.push({ key, kind, stem }));
  return terms;
}

export function isUnit({ kind }: { kind: number }): boolean {
  return kind === WORD || kind === CHARACTER;
}

/** One key for a whole phrase: `EMPTY_PHRASE`, paired with each word or character in turn. */
export function phraseKey(phrase: string): number {
  return phraseTerms(phrase)
    .filter(isUnit)
    .reduce((key, term) => pairKey(key, term.key), EMPTY_PHRASE);
}
