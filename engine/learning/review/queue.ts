/** Today's reviews, in the order to take them. */
import type { Entry } from '../../recall/entry';
import { dayNumberAt, dayOfNumber } from '../../text/dates';
import type { Vault } from '../../vault';
import { conceptIndex } from '../concepts/concept-index';
import { studyLog } from '../study/study-log';
import { itemsInReview, noteBehind, type Item } from './items';

export interface Due {
  /** Give it to `gradeReview`. */
  id: string;
  /** The card, or the note that it shows. */
  path: string;
  title: string;
  reason: 'new' | 'due' | 'again' | 'corrected';
}

export interface ReviewQueue {
  due: Due[];
  /** Due as well, but past the daily limit. */
  overLimit: number;
  limit: number;
  reviewedToday: number;
  total: number;
  /** Cards that wait for a correction. */
  held: string[];
  /** Cards whose note is gone. */
  lost: string[];
  /** From today on. */
  forecast: { day: string; count: number }[];
  /** The first later day with something due. */
  next: string | null;
}

const FORECAST_DAYS = 14;

/** `extra` goes past the daily limit by that many. */
export async function reviewQueue(vault: Vault, extra = 0): Promise<ReviewQueue> {
  await vault.ensureFresh();
  const { items, held, lost } = itemsInReview(vault, await studyLog(vault));
  const today = dayNumberAt(vault.host.now());
  const limit = vault.layout.config.dailyReviews;
  const isBegun = ({ progress }: Item): boolean => progress?.memory?.day === today;
  const due = items.filter((item) => item.due <= today);
  const waiting = due.filter((item) => !isBegun(item)).sort(byUrgency);
  // What was begun today has had its place under the limit.
  const again = due.filter(isBegun).sort((a, b) => a.progress!.memory!.time - b.progress!.memory!.time);
  const reviewedToday = items.filter(isBegun).length;
  const taken = prerequisitesFirst(vault, waiting, Math.max(0, limit + extra - reviewedToday));

  const forecast = Array.from({ length: FORECAST_DAYS }, (_, at) => ({
    day: dayOfNumber(today + at),
    count: 0,
  }));
  let next = Infinity;
  for (const item of items) {
    const bar = forecast[Math.max(0, item.due - today)];
    if (bar) bar.count++;
    if (item.due > today) next = Math.min(next, item.due);
  }
  return {
    due: [...taken, ...again].map((item) => describeDue(vault, item)),
    overLimit: waiting.length - taken.length,
    limit,
    reviewedToday,
    total: items.length,
    held: held.map(({ entry }) => entry.path),
    lost: lost.map(({ entry }) => entry.path),
    forecast,
    next: next === Infinity ? null : dayOfNumber(next),
  };
}

export function describeDue(vault: Vault, { entry, key, progress, isCorrected }: Item): Due {
  const grade = progress?.memory?.grade;
  return {
    id: key,
    path: (noteBehind(vault, entry)?.note ?? entry).path,
    title: entry.title,
    reason: isCorrected ? 'corrected' : !grade ? 'new' : grade === 'again' ? 'again' : 'due',
  };
}

/** What is being forgotten comes before what was never learnt. */
function byUrgency(a: Item, b: Item): number {
  const rank = ({ progress, isCorrected }: Item): number => (isCorrected ? 0 : progress?.memory ? 1 : 2);
  const added = ({ progress, entry }: Item): number => progress?.addedAt ?? entry.time ?? 0;
  return rank(a) - rank(b) || a.due - b.due || added(a) - added(b) || (a.entry.path < b.entry.path ? -1 : 1);
}

/** The first `room` items, each after everything due that it rests on, even through cards that are not due. */
function prerequisitesFirst(vault: Vault, items: readonly Item[], room: number): Item[] {
  const concepts = conceptIndex(vault);
  const byEntry = new Map(items.map((item) => [item.entry, item]));
  const entered = new Set<Entry>();
  const ordered: Item[] = [];
  const stack = items.map(({ entry }) => ({ entry, isReady: false })).reverse();
  for (let top = stack.pop(); top && ordered.length < room; top = stack.pop()) {
    const { entry, isReady } = top;
    if (isReady && byEntry.has(entry)) ordered.push(byEntry.get(entry)!);
    if (entered.has(entry)) continue;
    entered.add(entry);
    stack.push({ entry, isReady: true });
    for (const under of concepts.foundationsOf(entry))
      if (!entered.has(under)) stack.push({ entry: under, isReady: false });
  }
  return ordered;
}
