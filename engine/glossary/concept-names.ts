/** When two names are one concept. */
import { namesStartingLike, type GlossaryName } from './glossary';
import { foldWord, singular } from '../text/words';

/** Stemming would join "derivative" and "derivation", and a single letter's case tells l² from L². */
const spelling = (name: string): string =>
  name
    .replace(/['’]s\b/g, '')
    .replace(/[\p{sc=Latin}\p{M}]{2,}/gu, (word) => singular(foldWord(word)))
    .normalize('NFKC')
    .replace(/[\s\p{Pd}_·.'’"“”]+/gu, '');

const spellings = new Map<GlossaryName, string>();

function spellingOf(listed: GlossaryName): string {
  if (!spellings.has(listed)) spellings.set(listed, spelling(listed.name));
  return spellings.get(listed)!;
}

/** Every name of the glossary's concept, if it has just one of this name. */
export function glossaryNames(name: string): string[] {
  const own = spelling(name);
  const [only, other] = namesStartingLike(name.trim() || ' ').filter((one) => spellingOf(one) === own);
  return only && !other ? only.names : [];
}

/** The same for "Cauchy sequences" and 柯西列. */
export function conceptKey(name: string): string {
  return spelling((/\p{sc=Han}/u.test(name) && glossaryNames(name)[0]) || name);
}
