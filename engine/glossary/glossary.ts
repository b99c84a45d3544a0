/** Finds the glossary's concepts by any of their names. Nothing is parsed until a query needs it. */
import { foldWord } from '../text/words';
import { SUBJECTS } from './subjects';

export interface GlossaryName {
  name: string;
  /** Every name of its concept, in both languages. */
  names: string[];
}

const SEPARATOR = / ?[|=] ?/;
let byLead: Map<string, GlossaryName[]> | undefined;

/** Three letters, which inflection leaves alone, or one Chinese character. */
function leadOf(text: string): string {
  if (text.charCodeAt(0) > 0x2e7f) return text[0]!;
  return /^[a-z]{0,3}/.exec(foldWord(text.slice(0, 6)).replaceAll('.', ''))![0];
}

function readGlossary(): Map<string, GlossaryName[]> {
  const found = new Map<string, GlossaryName[]>();
  for (const line of SUBJECTS.join('').split('\n').slice(1)) {
    const names = line.split(SEPARATOR);
    for (const name of names) {
      const lead = leadOf(name);
      if (!found.get(lead)?.push({ name, names })) found.set(lead, [{ name, names }]);
    }
  }
  return found;
}

/** The names that could begin with this word or character. */
export function namesStartingLike(written: string): readonly GlossaryName[] {
  return (byLead ??= readGlossary()).get(leadOf(written)) ?? [];
}

/** Whether a name begins with this very word, in this form. */
export function glossaryHas(word: string): boolean {
  return namesStartingLike(word).some(({ name }) => foldWord(name).split(/[ -]/)[0] === word);
}
