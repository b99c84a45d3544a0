/** The searchable form of the vault: one entry per file, one row per passage, and their postings. */
import { textKey } from '../text/term-key';
import { CHARACTER, tokenize, WORD } from '../text/tokenizer';
import { withRoom } from './arrays';
import type { Entry, IndexedPassage } from './entry';
import { EMPTY_PHRASE, isUnit, phraseKey, phraseTerms } from './phrases';
import { Postings, PROMINENT, type PackedPostings } from './postings';
import { statementTest, traitsOf } from './turn-traits';

/** Bits of a passage's `flags`. The others are a turn's traits. */
export const TURN = 1;
export const MEMORY = 16;

export interface Rows {
  /** The entry's place in `entries`; -1 once the file is gone. */
  owner: Int32Array;
  length: Uint32Array;
  /** The number of different words and characters in the file's title. */
  titleLength: Uint16Array;
  start: Uint32Array;
  end: Uint32Array;
  anchor: Int32Array;
  flags: Uint8Array;
  /** For a turn: when it was said, and its speaker's place in the entry's list, plus one. */
  time: Float64Array;
  speaker: Uint16Array;
  /** The same for copies of one turn. */
  turnKey: Float64Array;
}

function emptyRows(size: number): Rows {
  return {
    owner: new Int32Array(size),
    length: new Uint32Array(size),
    titleLength: new Uint16Array(size),
    start: new Uint32Array(size),
    end: new Uint32Array(size),
    anchor: new Int32Array(size),
    flags: new Uint8Array(size),
    time: new Float64Array(size),
    speaker: new Uint16Array(size),
    turnKey: new Float64Array(size),
  };
}

const always = (): boolean => true;
const never = (): boolean => false;
const COLUMNS = Object.keys(emptyRows(0)) as (keyof Rows)[];

export interface PackedIndex extends PackedPostings, Rows {
  entries: Entry[];
}

/** How many passages there are of one sort, and their length in terms. */
interface Totals {
  count: number;
  length: number;
}

export class PassageIndex {
  readonly postings: Postings;
  readonly entries: (Entry | null)[];
  readonly rows: Rows;
  rowCount: number;
  readonly sections: Totals = { count: 0, length: 0 };
  readonly turns: Totals = { count: 0, length: 0 };
  /** Each named speaker, with the number of conversations that they are in. */
  readonly speakers = new Map<string, number>();
  /** Each session, with the number of its episodes. */
  readonly sessions = new Map<string, number>();
  /** By an entry's place: how many files have its title. */
  readonly namesakes: { count: number }[] = [];
  private readonly titles = new Map<string, { count: number }>();
  private readonly places = new Map<string, number>();

  constructor(packed?: PackedIndex) {
    this.postings = new Postings(packed);
    this.entries = packed?.entries ?? [];
    this.rows = packed
      ? (Object.fromEntries(COLUMNS.map((name) => [name, packed[name]])) as unknown as Rows)
      : emptyRows(0);
    this.rowCount = this.rows.owner.length;
    packed?.entries.forEach((entry, place) => this.enrol(entry, place));
  }

  get(path: string): Entry | undefined {
    return this.entries[this.places.get(path) ?? -1] ?? undefined;
  }

  entryOf(row: number): Entry {
    return this.entries[this.rows.owner[row]!]!;
  }

  /** A term's postings in passage order, without those of removed files. */
  livePostings(key: number): Uint32Array {
    const postings = this.postings.of(key);
    if (this.rowCount === this.liveCount) return postings;
    const { owner } = this.rows;
    let at = 0;
    while (at < postings.length && owner[postings[at]! >>> 8]! >= 0) at++;
    return at === postings.length ? postings : postings.filter((posting) => owner[posting >>> 8]! >= 0);
  }

  all(): Entry[] {
    return this.entries.filter((entry) => entry !== null);
  }

  get liveCount(): number {
    return this.sections.count + this.turns.count;
  }

  put(described: Omit<Entry, 'first' | 'count'>, passages: readonly IndexedPassage[]): void {
    this.remove(described.path);
    // A copy through JSON frees the file's text, which every slice of it would keep alive.
    const entry = JSON.parse(JSON.stringify(described)) as Entry;
    entry.first = this.rowCount;
    entry.count = passages.length;
    const { rows, postings } = this;
    if (this.rowCount + passages.length > rows.owner.length) {
      for (const name of COLUMNS)
        Object.assign(rows, { [name]: withRoom(rows[name], this.rowCount + passages.length) });
    }
    const titleLength = new Set(
      phraseTerms(entry.title)
        .filter(isUnit)
        .map(({ key }) => key),
    ).size;
    for (const name of passages.length > 0 ? (entry.equivalents?.flat() ?? []) : []) {
      const key = phraseKey(name);
      if (key !== EMPTY_PHRASE) postings.add(key, '');
    }
    for (const { body, names, labels, start, end, anchor, turn } of passages) {
      const row = this.rowCount++;
      let length = 0;
      const add = (text: string, isProminent: (at: number) => boolean): void =>
        tokenize(text, (key, kind, _start, termEnd, stem, form) => {
          if (form) postings.add(form, '');
          postings.add(key, stem, isProminent(termEnd) ? PROMINENT : 0);
          if (kind === WORD || (kind === CHARACTER && stem.length < 2)) length++; // Signs add no length.
        });
      add(body, turn ? statementTest(body) : never);
      if (names !== '') add(names, turn ? never : always);
      if (labels !== '') add(labels, turn ? always : never);
      postings.file(row);
      rows.owner[row] = this.entries.length;
      rows.length[row] = length;
      rows.titleLength[row] = titleLength;
      rows.start[row] = start;
      rows.end[row] = end;
      rows.anchor[row] = anchor;
      rows.flags[row] = entry.kind === 'note' ? 0 : MEMORY;
      if (!turn) continue;
      rows.flags[row] |= TURN | traitsOf(body, turn.role);
      rows.time[row] = turn.time;
      rows.turnKey[row] = textKey(`${turn.id} ${turn.sum}`);
      rows.speaker[row] = (entry.speakers?.indexOf(turn.speaker) ?? -1) + 1;
    }
    this.enrol(entry, this.entries.push(entry) - 1);
  }

  remove(path: string): boolean {
    const entry = this.get(path);
    if (!entry) return false;
    this.tally(entry, -1);
    this.titles.get(entry.title)!.count -= Math.sign(entry.count);
    this.rows.owner.fill(-1, entry.first, entry.first + entry.count);
    this.entries[this.places.get(path)!] = null;
    return this.places.delete(path);
  }

  /** The same index with nothing left of removed files. Nothing may be put or removed while it runs. */
  *pack(): Generator<void, PackedIndex> {
    const renumber = new Int32Array(this.rowCount).fill(-1);
    const rows = emptyRows(this.liveCount);
    let next = 0;
    const entries = this.all().map((entry, place) => {
      const first = next;
      for (let row = entry.first; row < entry.first + entry.count; row++) renumber[row] = next++;
      rows.owner.fill(place, first, next);
      return { ...entry, first };
    });
    for (const name of COLUMNS.filter((column) => column !== 'owner')) {
      yield;
      const [from, to] = [this.rows[name], rows[name]];
      for (let row = 0; row < renumber.length; row++)
        if (renumber[row]! >= 0) to[renumber[row]!] = from[row]!;
    }
    return { ...(yield* this.postings.pack(renumber)), ...rows, entries };
  }

  private enrol(entry: Entry, place: number): void {
    this.places.set(entry.path, place);
    let namesakes = this.titles.get(entry.title);
    if (!namesakes) this.titles.set(entry.title, (namesakes = { count: 0 }));
    (this.namesakes[place] = namesakes).count += Math.sign(entry.count);
    this.tally(entry, 1);
  }

  private tally({ first, count, speakers, session }: Entry, sign: number): void {
    if (session) this.sessions.set(session, (this.sessions.get(session) ?? 0) + sign);
    for (let row = first; row < first + count; row++) {
      const totals = this.rows.flags[row]! & TURN ? this.turns : this.sections;
      totals.count += sign;
      totals.length += sign * this.rows.length[row]!;
    }
    for (const name of speakers ?? []) {
      const conversations = (this.speakers.get(name) ?? 0) + sign;
      if (conversations > 0) this.speakers.set(name, conversations);
      else this.speakers.delete(name);
    }
  }
}
