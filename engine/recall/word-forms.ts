/**
 * Stemming strips any ending from any stem, so "confidered" would pass for a form of "confident".
 * The index therefore also knows the forms with a long ending as they were written.
 */
import { textKey } from '../text/term-key';
import { foldWord } from '../text/words';

export const LONG_ENDING = 3;

/** The same for a word and its plural. */
export function formKey(written: string): number {
  const folded = foldWord(written);
  return textKey(`=${folded.endsWith('s') ? folded.slice(0, -1) : folded}`);
}
