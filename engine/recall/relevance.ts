/** How well each passage answers a query: BM25, with titles weighed whole and conversations read in context. */
import { CHARACTER, WORD } from '../text/tokenizer';
import { Workspace } from './arrays';
import { TURN, type PassageIndex } from './passage-index';
import { COUNT, PROMINENT } from './postings';
import type { Query } from './query';
import { worthOf, type QueryTerm } from './query-terms';
import { placeTurns } from './turn-scale';
import { ASKS, PERSONAL, TELLS_TIME } from './turn-traits';

const SECTION = { k1: 1, b: 0.75 };
/** A character recurs in unrelated words, so its repeats say less. */
const UNSPACED_K1 = 0.6;
/** Turns are short, and a long one is no more diffuse than a short one. */
const CHAT = { k1: 0.6, b: 0.2 };
/**
 * A turn shares its words with the turns from two before it to four after, since a subject is named once and then
 * talked about. The words of a question belong more to its answer than to itself.
 */
const SHARES = {
  stated: [0.1, 0.15, 1, 0.15, 0.3, 0.1, 0.1],
  besideQuestion: [0.1, 0.15, 1, 0.5, 0.3, 0.1, 0.1],
  asked: [0.1, 0.15, 0.4, 0.8, 0.3, 0.1, 0.1],
};
const SHARES_BEFORE = 2;
/** The speaker named first in a query is usually its subject. */
const NAMED_SPEAKER = { first: 1.8, other: 1.3 };
/** What a turn gains when its conversation dwells on all of the query. */
const CONVERSATION = 2;
/** For a turn that tells of its speaker, and one that names a time when the query asks for one. */
const TRAIT = { personal: 1.2, timely: 1.4 };
/** A turn of fewer terms than this is more often a reaction than news. */
const FULL_TURN = 20;
/** Without word boundaries, matching much of the query matters more than matching a rare part of it. */
const BREADTH = 0.7;
/** Single characters match by chance, so alone they must make up most of the query. */
const CHARACTERS_NEEDED = 0.75;

const workspace = new Workspace(new Float32Array(0));

/** The factors of a passage's relevance. */
export interface RelevanceParts {
  words: number;
  title: number;
  /** For a turn: who spoke, what sort of turn it is, what its conversation holds, and its place among notes. */
  context: number;
}

/** It is good until the next one is made. */
export class Relevance {
  /** By passage; 0 for no match. */
  readonly scores: Float32Array;
  /** By passage: the `words` factor. */
  private readonly words: Float32Array;
  /** By passage: the worth of the terms that it holds or, for a turn, shares in. */
  private readonly held: Float32Array;
  /** By turn: what its own words would score in a note. */
  private readonly alone: Float32Array;
  private readonly unspaced: Float32Array;
  private readonly sufficient: Float32Array;
  /** By passage: how many terms of its title the query has, and their worth. */
  private readonly titleTerms: Float32Array;
  private readonly titleWorth: Float32Array;
  /** By entry: how much a conversation as a whole says of the query. */
  private readonly conversations: Float32Array;
  private readonly shares: Float32Array;
  private readonly reached: number[] = [];
  private readonly queryWorth: number;
  private readonly usualLength: number;
  private conversationWorth = 0;

  constructor(
    private readonly index: PassageIndex,
    private readonly query: Query,
  ) {
    const { rowCount, turns, entries } = index;
    const columns = workspace.zeroed(rowCount * (turns.count > 0 ? 9 : 6));
    // The last three are for turns, and are empty in a vault with none.
    const column = (at: number): Float32Array => columns.subarray(at * rowCount, (at + 1) * rowCount);
    this.scores = column(0);
    this.words = column(1);
    this.unspaced = column(2);
    this.sufficient = column(3);
    this.titleTerms = column(4);
    this.titleWorth = column(5);
    this.held = column(6);
    this.alone = column(7);
    this.shares = column(8);
    this.conversations = new Float32Array(turns.count > 0 ? entries.length : 0);
    const usual = index.sections.count > 0 ? index.sections : turns;
    this.usualLength = Math.max(1, usual.length) / usual.count;
    this.queryWorth = worthOf(query.units);
    for (const term of query.terms) {
      this.addSections(term);
      if (turns.count > 0 && !term.namesSpeaker) this.addTurns(term);
    }
    this.combine();
    if (turns.count > 0) placeTurns(index, this.scores, this.alone, this.held);
  }

  partsOf(row: number): RelevanceParts {
    const [words, title] = [this.words[row]!, this.title(row)];
    return { words, title, context: this.scores[row]! / words / title };
  }

  private combine(): void {
    const { scores, words, alone, sufficient, unspaced, titleTerms, query, index } = this;
    const { flags } = index.rows;
    const needed = CHARACTERS_NEEDED * query.units.length;
    const hasUnspaced = query.unspacedTerms > 0;
    for (let row = 0; row < words.length; row++) {
      if (words[row] === 0 || (sufficient[row] === 0 && unspaced[row]! < needed)) continue;
      const breadth = hasUnspaced ? this.breadth(row) : 1;
      words[row]! *= breadth;
      const isTurn = (flags[row]! & TURN) !== 0;
      scores[row] = words[row]! * (isTurn ? this.context(row) : titleTerms[row] === 0 ? 1 : this.title(row));
      if (isTurn) alone[row]! *= breadth * this.speaker(row);
    }
  }

  private addSections(term: QueryTerm): void {
    const { postings, weight, idf, kind, suffices, namesSpeaker, unspaced: stands } = term;
    const { words, held, unspaced, sufficient, titleTerms, titleWorth, index } = this;
    const { length, flags } = index.rows;
    const k1 = stands > 0 && kind !== WORD ? UNSPACED_K1 : SECTION.k1;
    const base = k1 * (1 - SECTION.b);
    const slope = (k1 * SECTION.b) / this.usualLength;
    const worth = weight * idf;
    const most = worth * (k1 + 1);
    const titleBit = kind === WORD || kind === CHARACTER ? PROMINENT : 0;
    const hasTurns = index.turns.count > 0;
    for (let at = 0; at < postings.length; at++) {
      const posting = postings[at]!;
      const row = posting >>> 8;
      const isTurn = (flags[row]! & TURN) !== 0;
      const isInTitle = !isTurn && (posting & titleBit) !== 0;
      const count = (posting & COUNT) + (isInTitle ? 1 : 0);
      const score = (most * count) / (count + base + slope * length[row]!);
      if (isTurn) {
        if (!namesSpeaker) this.alone[row]! += score;
        continue;
      }
      words[row]! += score;
      if (hasTurns) held[row]! += worth;
      if (stands > 0) unspaced[row]! += stands;
      if (suffices) sufficient[row] = 1;
      if (!isInTitle) continue;
      titleTerms[row]! += Math.min(1, 2 * weight);
      titleWorth[row]! += worth;
    }
  }

  private addTurns({ postings, weight, idf, suffices, unspaced: stands }: QueryTerm): void {
    const { words, held, shares, reached, index } = this;
    const { owner, length, flags } = index.rows;
    const worth = weight * idf;
    let [lastOwner, mentions] = [-1, 0];
    for (let at = 0; at < postings.length; at++) {
      const posting = postings[at]!;
      const row = posting >>> 8;
      if ((flags[row]! & TURN) === 0) continue;
      const count = posting & COUNT;
      const spread = !(posting & PROMINENT)
        ? SHARES.asked
        : flags[row]! & ASKS
          ? SHARES.besideQuestion
          : SHARES.stated;
      for (let step = 0; step < spread.length; step++) {
        const near = row + step - SHARES_BEFORE;
        if (near < 0 || near >= index.rowCount || owner[near] !== owner[row]) continue;
        if (shares[near] === 0) reached.push(near);
        shares[near]! += spread[step]! * (near === row ? count : Math.min(count, 2));
      }
      this.unspaced[row]! += stands;
      mentions = owner[row] === lastOwner ? mentions + 1 : 1;
      lastOwner = owner[row]!;
      // Half for the first turn that has the term, and ever less for each further one.
      this.conversations[lastOwner]! += worth / (mentions * (mentions + 1));
    }
    if (lastOwner >= 0) this.conversationWorth += worth;
    const slope = (CHAT.k1 * CHAT.b * index.turns.count) / Math.max(1, index.turns.length);
    for (const row of reached) {
      const damping = CHAT.k1 * (1 - CHAT.b) + slope * length[row]!;
      words[row]! += (worth * shares[row]! * (CHAT.k1 + 1)) / (shares[row]! + damping);
      held[row]! += worth;
      if (suffices) this.sufficient[row] = 1;
      shares[row] = 0;
    }
    reached.length = 0;
  }

  private breadth(row: number): number {
    const { unspacedShare, unspacedTerms } = this.query;
    return 1 - BREADTH * unspacedShare * Math.max(0, 1 - this.unspaced[row]! / unspacedTerms);
  }

  /** Up to twice, when the query and the title say the same. A title that many files have says less of each. */
  private title(row: number): number {
    if (this.titleTerms[row] === 0 || this.queryWorth === 0) return 1;
    const { rows, namesakes } = this.index;
    const ofTitle = Math.min(1, this.titleTerms[row]! / Math.max(1, rows.titleLength[row]!));
    const ofQuery = Math.min(1, this.titleWorth[row]! / this.queryWorth);
    return 1 + (ofTitle * ofQuery) / Math.sqrt(namesakes[rows.owner[row]!]!.count);
  }

  private speaker(row: number): number {
    const [speaker, { speakers }] = [this.index.rows.speaker[row]!, this.query];
    if (speaker === 0 || speakers.length === 0) return 1;
    const place = speakers.indexOf(this.index.entryOf(row).speakers![speaker - 1]!);
    return place < 0 ? 1 : place === 0 ? NAMED_SPEAKER.first : NAMED_SPEAKER.other;
  }

  private context(row: number): number {
    const { flags, owner, length } = this.index.rows;
    return (
      (1 + (CONVERSATION * this.conversations[owner[row]!]!) / this.conversationWorth) *
      this.speaker(row) *
      (length[row]! < FULL_TURN ? ((1 + length[row]!) / FULL_TURN) ** 0.2 : 1) *
      (flags[row]! & PERSONAL ? TRAIT.personal : 1) *
      (this.query.asksWhen && flags[row]! & TELLS_TIME ? TRAIT.timely : 1)
    );
  }
}
