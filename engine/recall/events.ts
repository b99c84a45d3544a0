/** Event labels, such as "midterm revision". People spell one event several ways, so near-duplicates are one. */
import { dice } from '../dice';
import { simplified } from '../text/simplified';
import type { Entry } from './entry';
import type { PassageIndex } from './passage-index';

const SAME = 0.72;
const SIMILAR = 0.3;
const LONGEST = 60;

export type EventMatch = { accepts: (entry: Entry) => boolean } | { candidates: string[] };

function normalize(label: string): string {
  const spaced = label
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\p{P}]+/gu, ' ');
  return [...spaced.trim()].slice(0, LONGEST).join('');
}

/** A conversation with no label goes by its title. */
function labelOf({ event, kind, title, count }: Entry): string {
  return count === 0 ? '' : normalize(event ?? (kind === 'episode' ? title : ''));
}

function pieces(label: string): Set<string> {
  const characters = [...label.replaceAll(' ', '')];
  const pairs = characters.slice(1).map((second, at) => characters[at]! + second);
  return new Set([...pairs, ...(label.match(/\p{sc=Han}/gu) ?? [])]);
}

function likeness(a: string, b: string): number {
  return a === b ? 1 : dice(pieces(simplified(a)), pieces(simplified(b)));
}

/** "Week 3" and "week 4" are two events, however alike. */
function isSame(a: string, b: string): boolean {
  const numbers = (label: string): string =>
    label.match(/[\d一二三四五六七八九十]+|\b[ivx]+\b|[上下中末]/g)?.join() ?? '';
  return numbers(a) === numbers(b) && likeness(a, b) >= SAME;
}

function nearest(labels: Iterable<string>, wanted: string): string[] {
  const scored = [...new Set(labels)]
    .filter(Boolean)
    .map((label) => ({ label, score: likeness(label, wanted) }));
  return scored
    .filter(({ label, score }) => score >= SIMILAR || label.includes(wanted))
    .sort((a, b) => b.score - a.score || (a.label < b.label ? -1 : 1))
    .map(({ label }) => label);
}

export function eventLabels(index: PassageIndex): string[] {
  return [...new Set(index.all().flatMap((entry) => (entry.event && labelOf(entry)) || []))].sort();
}

/** The label to write: one already in use, if this is another spelling of it. */
export function canonicalEvent(index: PassageIndex, typed: string): string {
  const wanted = normalize(typed);
  const inUse = index.all().flatMap((entry) => (entry.event ? normalize(entry.event) : []));
  return nearest(inUse, wanted).find((label) => isSame(label, wanted)) ?? wanted;
}

/** A label that is not in use gives candidates, never a guess. */
export function matchEvent(index: PassageIndex, typed: string): EventMatch {
  const wanted = normalize(typed);
  const near = nearest(index.all().map(labelOf), wanted);
  const bare = (label: string): string => simplified(label).replaceAll(' ', '');
  if (!near.some((label) => bare(label) === bare(wanted))) return { candidates: near.slice(0, 5) };
  const spellings = new Set(near.filter((label) => isSame(label, wanted)));
  return {
    accepts: (entry) =>
      (entry.event !== undefined || entry.kind === 'episode') && spellings.has(labelOf(entry)),
  };
}
