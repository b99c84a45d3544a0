/** How the tokenizer treats each character. */
import { simplifiedForm } from './simplified';
import { SYMBOLS } from './symbols';

export const SEPARATOR = 1;
export const LETTER = 2;
/** From a script that is written without spaces, or joins particles to its words. */
export const UNSPACED = 3;
export const SYMBOL = 4;

const UNSPACED_SCRIPTS =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}ー]/u;

const classes = new Uint8Array(0x110000);

function classify(character: string): number {
  if (/[\p{L}\p{N}\p{M}]/u.test(character)) {
    if (/\p{Variation_Selector}/u.test(character)) return SEPARATOR;
    return UNSPACED_SCRIPTS.test(character) ? UNSPACED : LETTER;
  }
  if (character < '\x80' || /\p{P}/u.test(character)) return SEPARATOR;
  return SYMBOLS.has(character) || /[\p{Sm}\p{Extended_Pictographic}]/u.test(character) ? SYMBOL : SEPARATOR;
}

export function classOf(codePoint: number): number {
  return (classes[codePoint] ||= classify(String.fromCodePoint(codePoint)));
}

/** Compatibility ideographs, as pasted from a PDF, half-width kana and traditional characters become their usual forms. */
export function usualForm(codePoint: number): number {
  return simplifiedForm(
    codePoint >= 0xf900 ? String.fromCodePoint(codePoint).normalize('NFKC').codePointAt(0)! : codePoint,
  );
}
