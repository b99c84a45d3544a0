/** From a word as written to the form that is indexed. */
import { stemmer } from 'stemmer';
import { simplified } from './simplified';
import { textKey } from './term-key';

const STOP_WORDS = new Set(
  `about again also am an and any are as at be because been before being both but by can could did do does
  doing during for from had has have having he her here hers herself him himself his how however if in into is
  it its itself just let ll me might more most must my myself no nor not of on once or other our ours re shall
  she should so some such than that the their theirs them themselves then there these they this those through
  thus to too us ve very was we were what when where whether which while who whom whose why will with would
  yet you your yours yourself a i s t e.g i.e didn doesn don isn wasn aren`.split(/\s+/),
);

/** Forms that suffix stripping cannot join. */
const IRREGULAR = new Map(
  `matrices:matrix vertices:vertex indices:index simplices:simplex appendices:appendix bases:basis axes:axis
  hypotheses:hypothesis analyses:analysis radii:radius foci:focus loci:locus tori:torus moduli:modulus
  annuli:annulus calculi:calculus maxima:maximum minima:minimum extrema:extremum suprema:supremum
  infima:infimum spectra:spectrum strata:stratum criteria:criterion polyhedra:polyhedron lemmata:lemma
  formulae:formula sheaves:sheaf presheaves:presheaf topoi:topos halves:half children:child people:person
  men:man women:woman went:go gone:go made:make took:take taken:take gave:give given:give got:get saw:see
  seen:see met:meet ran:run won:win lost:lose bought:buy brought:bring taught:teach thought:think felt:feel
  found:find told:tell said:say wrote:write written:write drew:draw drawn:draw chose:choose chosen:choose
  began:begin begun:begin built:build sent:send spent:spend kept:keep held:hold knew:know known:know
  learnt:learn proven:prove shown:show understood:understand forgot:forget forgotten:forget`
    .split(/\s+/)
    .map((pair) => pair.split(':') as [string, string]),
);

/** The stemmer stops at "bounded" for "boundedness", and leaves "freeness" whole. */
const NESS = /(....)ness$/;
const LONG_ENDING = 3;
const BRITISH_ISE = /(...[lmnrt])is(e[drs]?|ing|able|ations?)$/;
const BRITISH_OUR = /(..[bilmnv])our/;

const LETTERS: Record<string, string> = { ß: 'ss', ø: 'o', ł: 'l', đ: 'd', æ: 'ae', œ: 'oe', ı: 'i', ς: 'σ' };

/** Drops case, width, Latin and Greek accents, and Hebrew and Arabic vowel points. */
export function foldWord(word: string): string {
  if (/^[ -~]*$/.test(word)) return word.toLowerCase();
  return word
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|\p{Variation_Selector}/gu, '')
    .replace(/[ßøłđæœıς]/g, (letter) => LETTERS[letter]!);
}

export function isStopWord(folded: string): boolean {
  return STOP_WORDS.has(folded);
}

export function stemWord(folded: string): string {
  if (!/^[a-z]+$/.test(folded)) return folded;
  const plain = folded.replace(NESS, '$1').replace(BRITISH_ISE, '$1iz$2').replace(BRITISH_OUR, '$1or');
  return stemmer(IRREGULAR.get(folded) ?? plain);
}

/** Tests whether some texts hold every word of `query`, in any case and with or without accents. */
export function wordFilter(query: string): (texts: readonly string[]) => boolean {
  const words = simplified(foldWord(query)).split(/\s+/).filter(Boolean);
  return (texts) => {
    const folded = words.length > 0 ? simplified(foldWord(texts.join(' '))) : '';
    return words.every((word) => folded.includes(word));
  };
}

/** The same for a noun and its plural. It need not be a word. */
export function singular(folded: string): string {
  return IRREGULAR.get(folded) ?? folded.replace(/ies$/, 'y').replace(/(ss|[cs]h|x)es$|([^siu])s$/, '$1$2');
}

/**
 * Stemming strips any ending from any stem, so "confidered" would pass for a form of "confident". A word with a long
 * ending therefore has a key of its own, which its plural shares. For any other word this is 0.
 */
export function formKey(folded: string, stem: string): number {
  if (folded === stem) return 0;
  const form = singular(folded);
  return form.length - stem.length < LONG_ENDING ? 0 : textKey(`=${form}`);
}

/** A question or a name without the case, spacing and punctuation that vary when it is typed again. */
export function bareWords(question: string): string {
  return simplified(foldWord(question)).replace(/[\s\p{P}]+/gu, '');
}
