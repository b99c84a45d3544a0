/** Cuts a document into the pieces that are ranked: a section, a small card, or a turn of a conversation. */
import type { Document, Heading } from '../cards/document';
import { isCardKind, type Kind } from '../cards/layers';
import { readTurns, type StoredTurn } from '../sessions/turn-format';
import { regionAround, scanRegions, type Span } from '../text/scanner';

export interface Passage extends Span {
  /** Start of its heading's or its turn's line; -1 above the first heading. */
  anchor: number;
  /** The headings that it lies under, outermost first. */
  trail: string[];
  turn?: StoredTurn;
}

/** About a screenful. Longer sections are cut between paragraphs. */
const LONGEST = 1600;
const BREAKS = [/\n[ \t>]*\r?\n/g, /\n/g, /[。！？；]|[.!?;] /g, /[\s，、]/g];

export function splitPassages(document: Document, kind: Kind): Passage[] {
  const { text, bodyStart } = document;
  if (isCardKind(kind) && text.length - bodyStart <= LONGEST) {
    return [{ start: bodyStart, end: text.length, anchor: -1, trail: [] }];
  }
  const turns = kind === 'episode' ? readTurns(text) : [];
  const whole =
    turns.length > 0
      ? turns.map((turn): Passage => ({
          start: turn.start,
          end: turn.end,
          anchor: turn.anchor,
          trail: [],
          turn,
        }))
      : sections(document);
  return whole.flatMap((passage) => cut(text, passage));
}

function sections({ text, bodyStart, headings }: Document): Passage[] {
  const passages: Passage[] = [];
  let above: Heading[] = [];
  const add = (start: number, end: number, isLeaf: boolean): void => {
    // A heading with nothing but subsections is found through them.
    if (!isLeaf && text.slice(start, end).trim() === '') return;
    passages.push({
      start,
      end,
      anchor: above.at(-1)?.start ?? -1,
      trail: above.map((heading) => heading.text),
    });
  };
  add(bodyStart, headings[0]?.start ?? text.length, headings.length === 0);
  headings.forEach((heading, at) => {
    const next = headings[at + 1];
    above = [...above.filter((outer) => outer.level < heading.level), heading];
    add(heading.end, next?.start ?? text.length, !next || next.level <= heading.level);
  });
  return passages;
}

function cut(text: string, passage: Passage): Passage[] {
  if (passage.end - passage.start <= LONGEST) return [passage];
  const part = text.slice(passage.start, passage.end);
  const regions = scanRegions(part).filter(
    (region) => region.kind !== 'fence' || region.end - region.start < 8 * LONGEST,
  );
  const pieces: Passage[] = [];
  for (let start = 0; start < part.length;) {
    const left = part.length - start;
    const ideal = start + Math.ceil(left / Math.ceil(left / LONGEST));
    let end = left <= LONGEST * 1.25 ? part.length : breakNear(part, ideal);
    end = regionAround(regions, end)?.end ?? end;
    pieces.push({ ...passage, start: passage.start + start, end: passage.start + end });
    start = end;
  }
  return pieces;
}

function breakNear(text: string, ideal: number): number {
  const from = ideal - LONGEST / 4;
  const window = text.slice(from, ideal + LONGEST / 4);
  for (const pattern of BREAKS) {
    const ends = [...window.matchAll(pattern)].map((match) => from + match.index + match[0].length);
    if (ends.length > 0) return ends.reduce((a, b) => (Math.abs(a - ideal) <= Math.abs(b - ideal) ? a : b));
  }
  return ideal;
}
