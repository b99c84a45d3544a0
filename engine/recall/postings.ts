/**
 * Which passages hold each term. A posting is one number: the passage times 256, plus a flag and the term's count.
 * Settled postings lie packed by term. New ones go on a tail, linked by term, so an edit rebuilds nothing.
 */
import { textKey } from '../text/term-key';
import { withRoom } from './arrays';
import { TermTable } from './term-table';

export interface PackedPostings {
  keys: Float64Array;
  slots: Uint32Array;
  offsets: Uint32Array;
  postings: Uint32Array;
  /** Every word stem, each after a newline: for completing a word as it is typed. */
  vocabulary: string;
}

/** Bits of a posting: how often the term occurs, and whether it is in the title or, for a turn, in a statement. */
export const PROMINENT = 128;
export const COUNT = 127;

const NONE = new Uint32Array(0);
const STEP = 0x7fff;

export class Postings {
  private readonly table: TermTable;
  private readonly offsets: Uint32Array;
  private readonly settled: Uint32Array;
  private vocabulary: string;

  /** By term: its newest place on the tail, counting from 1. */
  private newest = new Uint32Array(0);
  /** Three numbers a place: the posting, its term, and the term's place before. */
  private tail = new Uint32Array(0);
  tailSize = 0;

  /** The terms of the passage that is being read. */
  private waiting = 0;
  private keys = new Float64Array(0);
  private flags = new Uint8Array(0);
  private terms = new Uint32Array(0);
  private before = new Uint32Array(0);
  private readonly stems: string[] = [];

  constructor(packed?: PackedPostings) {
    this.table = new TermTable(packed?.keys, packed?.slots);
    this.offsets = packed?.offsets ?? new Uint32Array(1);
    this.settled = packed?.postings ?? NONE;
    this.vocabulary = packed?.vocabulary ?? '';
  }

  /** Notes a term of the passage that `file` will name. */
  add(key: number, stem: string, flag = 0): void {
    const at = this.waiting++;
    if (at === this.keys.length) {
      this.keys = withRoom(this.keys, at + 1);
      this.flags = withRoom(this.flags, at + 1);
      this.terms = withRoom(this.terms, at + 1);
      this.before = withRoom(this.before, at + 1);
    }
    this.keys[at] = key;
    this.flags[at] = flag;
    this.stems[at] = stem;
  }

  /**
   * Files the waiting terms under a passage, in rising order of passages. The tables are far larger than the
   * processor's cache, and in a tight loop it can wait for several look-ups at once.
   */
  file(passage: number): void {
    const { table, keys, flags, terms, before, stems, waiting } = this;
    let known = table.size;
    table.internAll(keys, waiting, terms);
    const newest = (this.newest = withRoom(this.newest, table.size));
    const tail = (this.tail = withRoom(this.tail, (this.tailSize + waiting + 1) * 3));
    for (let at = 0; at < waiting; at++) before[at] = newest[terms[at]!]!;
    const start = this.tailSize;
    for (let at = 0; at < waiting; at++) {
      const term = terms[at]!;
      if (term === known) {
        known++;
        if (stems[at] !== '') this.vocabulary += `\n${stems[at]}`;
      }
      const latest = newest[term]!;
      if (latest > start) {
        const last = tail[latest * 3]!;
        tail[latest * 3] = ((last & COUNT) < COUNT ? last + 1 : last) | flags[at]!;
        continue;
      }
      const place = ++this.tailSize;
      tail[place * 3] = passage * 256 + flags[at]! + 1;
      tail[place * 3 + 1] = term;
      tail[place * 3 + 2] = before[at]!;
      newest[term] = place;
    }
    this.waiting = 0;
  }

  /** In passage order, those of removed passages included. */
  of(key: number): Uint32Array {
    const term = this.table.find(key);
    if (term < 0) return NONE;
    const settled =
      term + 1 < this.offsets.length
        ? this.settled.subarray(this.offsets[term], this.offsets[term + 1])
        : NONE;
    if (!this.newest[term]) return settled;
    const added: number[] = [];
    for (let place = this.newest[term]; place !== 0; place = this.tail[place * 3 + 2]!) {
      added.push(this.tail[place * 3]!);
    }
    const all = new Uint32Array(settled.length + added.length);
    all.set(settled);
    all.set(added.reverse(), settled.length);
    return all;
  }

  *stemsStartingWith(prefix: string): Generator<string> {
    const { vocabulary } = this;
    for (
      let at = vocabulary.indexOf(`\n${prefix}`);
      at >= 0;
      at = vocabulary.indexOf(`\n${prefix}`, at + 1)
    ) {
      const end = vocabulary.indexOf('\n', at + 1);
      yield vocabulary.slice(at + 1, end < 0 ? undefined : end);
    }
  }

  /**
   * Everything settled, with passages renumbered and no trace of those marked -1.
   * It yields between steps, so that the caller can keep a window responsive.
   */
  *pack(renumber: Int32Array): Generator<void, PackedPostings> {
    const counts = new Uint32Array(this.table.size);
    yield* this.visit((term, posting) => {
      if (renumber[posting >>> 8]! >= 0) counts[term]!++;
    });

    const table = counts.includes(0) ? new TermTable() : this.table;
    const offsets = new Uint32Array(counts.length + 1);
    const cursors = new Uint32Array(counts.length);
    let kept = 0;
    for (let term = 0; term < counts.length; term++) {
      if ((term & STEP) === STEP) yield;
      if (counts[term] === 0) continue;
      if (table !== this.table) table.intern(this.table.keys[term]!);
      cursors[term] = offsets[kept]!;
      offsets[kept + 1] = offsets[kept]! + counts[term]!;
      kept++;
    }

    const postings = new Uint32Array(offsets[kept]!);
    yield* this.visit((term, posting) => {
      const passage = renumber[posting >>> 8]!;
      if (passage >= 0) postings[cursors[term]!++] = passage * 256 + (posting & 255);
    });

    const stems = this.vocabulary.split('\n');
    const survivors = stems.filter(
      (stem) => stem === '' || table === this.table || table.find(textKey(stem)) >= 0,
    );
    return {
      keys: table.keys.slice(0, kept),
      slots: table.slots,
      offsets: offsets.subarray(0, kept + 1),
      postings,
      vocabulary: survivors.join('\n'),
    };
  }

  private *visit(visitor: (term: number, posting: number) => void): Generator<void> {
    const { offsets, settled, tail } = this;
    for (let term = 0, at = 0; at < settled.length; at++) {
      while (at >= offsets[term + 1]!) term++;
      visitor(term, settled[at]!);
      if ((at & STEP) === STEP) yield;
    }
    for (let place = 1; place <= this.tailSize; place++) {
      visitor(tail[place * 3 + 1]!, tail[place * 3]!);
      if ((place & STEP) === STEP) yield;
    }
  }
}

/** Whether any passage from `first` to `last` has a posting in the list. */
export function holdsAny(postings: Uint32Array, first: number, last: number): boolean {
  let low = 0;
  let high = postings.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (postings[middle]! >>> 8 < first) low = middle + 1;
    else high = middle;
  }
  return low < postings.length && postings[low]! >>> 8 <= last;
}
