/** Gaps to fill in: `==this==`, `{{this}}`, or Anki's `{{c1::this::hint}}`. A marker inside maths or code is no marker. */
import { rewrite } from '../../text/scanner';

/** Stands for each character of a formula or of code. */
const OPAQUE = '\uE000';
const IN_PARAGRAPH = '(?!\\n\\s*\\n)';
const HIGHLIGHT = `==(\\r?\\n${OPAQUE}+\\r?\\n|(?![\\s=])(?:${IN_PARAGRAPH}[^]){0,2000}?[^\\s=])==`;
const BRACES = `\\{\\{(?:c\\d+::)?((?:${IN_PARAGRAPH}[^{}]){1,2000}?)(?:::([^\\n{}]{0,200}))?\\}\\}`;
const GAP = new RegExp(`${HIGHLIGHT}|${BRACES}`, 'dg');

export interface Cloze {
  question: string;
  answer: string;
  /** What the question hides. */
  gaps: string[];
}

/** `null` for a text with no gap. All of a card's gaps are asked at once. */
export function clozeOf(text: string): Cloze | null {
  const opaque = rewrite(
    text,
    (prose) => prose,
    (region) => OPAQUE.repeat(region.length),
  );
  const sides = { question: '', answer: '' };
  const gaps: string[] = [];
  let at = 0;
  for (const gap of opaque.matchAll(GAP)) {
    const [, highlighted, braced, hint] = gap.indices!;
    const before = text.slice(at, gap.index);
    sides.question += `${before}==［${hint ? text.slice(...hint) : '…'}］==`;
    gaps.push(text.slice(...(highlighted ?? braced!)).trim());
    sides.answer += `${before}==${gaps.at(-1)}==`;
    at = gap.index + gap[0].length;
  }
  return at === 0
    ? null
    : { question: sides.question + text.slice(at), answer: sides.answer + text.slice(at), gaps };
}
