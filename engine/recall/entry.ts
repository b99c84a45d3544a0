/** What the index keeps about one file, and the text by which each of its passages is found. */
import {
  dateProblems,
  hookTexts,
  isRetired,
  readCard,
  readStrategy,
  strategyTexts,
  type Card,
} from '../cards/card';
import { readDocument, statementOf, type Document } from '../cards/document';
import { asText, asTexts, field } from '../cards/field-value';
import { frontMatterProblems } from '../cards/frontmatter-edit';
import type { Problem } from '../cards/frontmatter';
import { isCardKind, isIndexKind, placeOf, type Kind, type Place } from '../cards/layers';
import { readWork, type Work } from '../cards/work';
import { isAgentProtocol, type Gate } from '../files/gate';
import { stemOf, within } from '../files/paths';
import { encode } from '../files/text-file';
import { sessionOfEpisode } from '../sessions/episode';
import { dayInName, parseDay } from '../text/dates';
import { findLinks } from '../text/links';
import { blankRegions, type Span } from '../text/scanner';
import { checksum } from './arrays';
import { categoryWords } from './categories';
import { notationPairs } from './notation';
import { splitPassages, type Passage } from './passages';
import { summarize } from './snippet';

export interface Entry {
  path: string;
  kind: Kind;
  title: string;
  size: number;
  stamp: number;
  checksum: number;
  /** Its passages are numbered from `first`. A file that is never recalled has none. */
  first: number;
  count: number;
  aliases?: string[];
  /** Groups of names for one thing: a title with its aliases, or a symbol with its meaning. */
  equivalents?: string[][];
  tags?: string[];
  /** When it happened or was written, where the file says. */
  time?: number;
  /** The named people who speak in a conversation. */
  speakers?: string[];
  /** The rest is for files under the memory root. */
  archived?: boolean;
  /** The conversation that an episode is part of. */
  session?: string;
  event?: string;
  summary?: string;
  card?: Card;
  work?: Work;
  /** A checksum of what a card says, which verdicts and line ends do not change. 0 if it has only a title. */
  wording?: number;
  problem?: Problem;
}

export interface IndexedPassage extends Passage {
  body: string;
  /** The file's title and aliases. */
  names: string;
  /** Whatever else it is found by: headings, tags, a card's hook. */
  labels: string;
}

export type Description = Omit<Entry, 'size' | 'stamp' | 'checksum' | 'first' | 'count'>;

/** Instructions, and the lines that capture adds, which only repeat a title. */
const INDEX_FILLER = /^(?:>|- \[\[[\d-]{11}[a-z]+-[\da-f]{8}).*$/gm;
const DATE_FIELDS = ['updated', 'date', 'created', 'date created'];

export function newestFirst(a: Entry, b: Entry): number {
  return (b.time ?? 0) - (a.time ?? 0) || (a.path < b.path ? -1 : 1);
}

/** `null` for a file that is neither a note nor memory. */
export function placeIn(root: string, path: string): Place | null {
  const inRoot = within(root, path);
  if (inRoot !== null) return placeOf(inRoot);
  return isAgentProtocol(path) ? null : { kind: 'note', archived: false };
}

/** A flashcard or a sticking point holds a note's own words, so it is hidden while that note is excluded. */
export function quotesExcluded(gate: Gate, { kind, card }: Pick<Entry, 'kind' | 'card'>): boolean {
  if (!gate.excludesAny || (kind !== 'flashcard' && kind !== 'sticking-point')) return false;
  return findLinks(card!.source).some(({ target }) => !gate.admits(`${target}.md`));
}

export function describeFile(
  root: string,
  path: string,
  text: string,
  { kind, archived }: Place,
): { description: Description; passages: IndexedPassage[] } {
  const document = readDocument(path, text);
  const { fields, title, aliases, tags } = document;
  const description: Description = { path, kind, title };
  if (aliases.length > 0) description.aliases = aliases;
  if (aliases.length > 0) description.equivalents = [[title, ...aliases]];
  if (kind === 'notation') description.equivalents = notationPairs(text);
  if (tags.length > 0) description.tags = tags;
  description.event = asText(field(fields, 'event')) || undefined;
  if (kind !== 'note') {
    if (archived) description.archived = true;
    if (kind === 'source') description.work = readWork(fields);
    if (isCardKind(kind)) {
      description.card = readCard(fields, within(root, path)!);
      description.wording = wordingOf(document);
    }
    if (kind === 'episode') description.session = sessionOfEpisode(fields, text);
    else description.problem = frontMatterProblems(text)[0] ?? dateProblems(text)[0];
  }

  const retired = archived || kind === 'working' || (description.card && isRetired(description.card));
  const passages = splitPassages(document, kind);
  const turns = passages.flatMap((passage) => passage.turn ?? []);
  const speakers = [...new Set(turns.map((turn) => turn.speaker))].filter(Boolean);
  if (speakers.length > 0) description.speakers = speakers;
  if (kind !== 'note') description.summary = summarize(document, turns[0]);
  const dates = [...DATE_FIELDS.map((key) => parseDay(asText(field(fields, key)))), dayInName(stemOf(path))];
  const time = turns.at(-1)?.time || dates.find((day) => day !== null);
  if (time) description.time = time;
  // With only a title, these would be found in place of the note that they stand for.
  const isLabel = (kind === 'concept' || kind === 'flashcard') && description.wording === 0;
  return { description, passages: retired || isLabel ? [] : withTexts(document, kind, passages) };
}

function wordingOf(document: Document): number {
  const said =
    statementOf(document) +
    (field(document.fields, 'strategies') ? readStrategy(document.fields).moves.join() : '');
  return said === '' ? 0 : checksum(encode((document.title + said).replace(/\s+/g, ''))) + 1;
}

/** An index's or starter file's instructions and format examples are not something the user knows. */
export function searchableText(text: string, { start, end }: Span, kind: Kind): string {
  const part = text.slice(start, end);
  if (!isIndexKind(kind)) return part;
  return blankRegions(part, (region) => region.kind === 'fence').replace(INDEX_FILLER, (line) =>
    ' '.repeat(line.length),
  );
}

function withTexts(document: Document, kind: Kind, passages: Passage[]): IndexedPassage[] {
  const { path, text, fields, title, aliases, tags } = document;
  const isContent = kind === 'note' || kind === 'episode' || isCardKind(kind);
  const fileName = stemOf(path);
  const names = isContent
    ? [title, ...aliases, ...(kind === 'note' && fileName !== title ? [fileName] : [])]
    : [];
  const labels = [...tags];
  if (isCardKind(kind)) labels.push(...hookTexts(fields));
  if (kind === 'source') labels.push(...readWork(fields).keys);
  if (kind === 'strategy') labels.push(...strategyTexts(readStrategy(fields)));
  for (const key of ['summary', 'description', 'abstract', 'one_liner', 'keywords']) {
    labels.push(...asTexts(field(fields, key)));
  }

  return passages.flatMap((passage, at) => {
    const body = searchableText(text, passage, kind);
    if (!isContent && body.replace(/<!--[^]*?-->/g, '').trim() === '') return [];
    const own = [...(at === 0 ? labels : []), ...passage.trail.filter((heading) => heading !== title)];
    if (passage.turn?.role === 'user') own.push(categoryWords(body.trim()));
    else if (['record', 'profile', 'notation'].includes(kind))
      own.push(
        categoryWords([body.trim(), title, ...passage.trail, asText(field(fields, 'type'))].join('. ')),
      );
    // A conversation wanders, so its title speaks only for its opening. A spread would be slow here.
    return Object.assign(passage, {
      body,
      names: at === 0 || !passage.turn ? names.join('\n') : '',
      labels: own.join('\n'),
    });
  });
}
