/** The terms of one query, each looked up once, and the words and characters that they answer for. */
import type { Span } from '../text/scanner';
import { CHARACTER, WORD } from '../text/tokenizer';
import type { PassageIndex } from './passage-index';
import { COUNT } from './postings';

export interface QueryTerm {
  key: number;
  kind: number;
  weight: number;
  idf: number;
  postings: Uint32Array;
  /** Whether a passage that holds only this term is worth listing. */
  suffices: boolean;
  /** It spells a speaker's name, which in a conversation says who spoke rather than what about. */
  namesSpeaker: boolean;
  /** How many of the query's characters and character pairs it stands for. */
  unspaced: number;
}

/** A word or character of the query, with the terms that can answer for it. */
export interface QueryUnit extends Span {
  own: QueryTerm;
  /** Empty unless it is a word or a letter. */
  stem: string;
  /** Its part in the query's coverage. */
  worth: number;
  /** The character pairs that it is in, or the words that it may stand for. */
  others: QueryTerm[];
  /** Other names for a phrase that it is in, each as its terms. */
  equivalents: QueryTerm[][];
  /** It is part of a name that the glossary or the vault lists. */
  isTerm: boolean;
  /** The vault lacks some word of that name, in every language and wording. */
  isLacked?: boolean;
}

/** A unit where it stands in the query. One that is repeated has several. */
export interface Token extends Span {
  unit: QueryUnit;
}

export class QueryTerms {
  readonly byKey = new Map<number, QueryTerm>();

  constructor(readonly index: PassageIndex) {}

  /** A term that is added twice keeps the greater weight. */
  add(key: number, kind: number, weight: number): QueryTerm {
    let term = this.byKey.get(key);
    if (!term) {
      const postings = this.index.livePostings(key);
      const rarity = Math.log(1 + (this.index.liveCount - postings.length + 0.5) / (postings.length + 0.5));
      const idf = kind === WORD ? rarity * topicality(postings) : rarity;
      term = {
        key,
        kind,
        weight,
        idf,
        postings,
        suffices: kind !== CHARACTER,
        namesSpeaker: false,
        unspaced: 0,
      };
      this.byKey.set(key, term);
    }
    term.weight = Math.max(term.weight, weight);
    return term;
  }

  /** The number of passages that hold a term. */
  frequency(key: number): number {
    return (this.byKey.get(key)?.postings ?? this.index.livePostings(key)).length;
  }
}

/** A subject is named again where it is named once, and a word such as "obey" is not, however rare it is. */
function topicality(postings: Uint32Array): number {
  let mentions = 0;
  for (let at = 0; at < postings.length; at++) mentions += postings[at]! & COUNT;
  return Math.sqrt((mentions + 3) / (postings.length + 2));
}

export function occurs(term: QueryTerm): boolean {
  return term.postings.length > 0;
}

export function isUnspaced({ own, stem }: QueryUnit): boolean {
  return own.kind === CHARACTER && stem === '';
}

/** Whether the vault has it in any spelling or language. A character counts only as part of a pair. */
export function isKnown(unit: QueryUnit): boolean {
  const { own, others, equivalents } = unit;
  const spellings = isUnspaced(unit) && others.length > 0 ? others : [own, ...others];
  return spellings.some(occurs) || equivalents.some((terms) => terms.every(occurs));
}

export function worthOf(units: readonly QueryUnit[]): number {
  return units.reduce((sum, { worth }) => sum + worth, 0);
}
