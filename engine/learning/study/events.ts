/**
 * What the learner did, one line each, in a file per device and month. Readers take the union, so sync never has to
 * merge. It is apart from the event log, which every command reads whole, because it grows to a hundred thousand lines.
 */
import type { Card } from '../../cards/card';
import { digest } from '../../files/text-file';
import { isUniqueId } from '../../store/new-card';

export const STUDY_FOLDER = 'log/study';

export interface StudyEvent {
  /** A card or a lesson. */
  key: string;
  /** The learner's own civil day, which stays true when they travel. */
  day: string;
  time: number;
  action: string;
  /** An id or a checksum, never text. */
  mark: string;
  id: string;
}

const hashedIds = new Map<string, string>();

/** An id that a model chose, or a path, is made of the user's words. */
export function keyOf({ id }: Card): string {
  if (isUniqueId(id)) return id;
  if (!hashedIds.has(id)) hashedIds.set(id, digest(`study\n${id}`));
  return hashedIds.get(id)!;
}

const KEY = '[\\w-]+';
/** Up to this many keys, looking for each beats taking every line apart. */
const FEW_KEYS = 200;

/** The id comes last and has a fixed length, so that a torn line does not match. */
export function readEvents(log: string, keys?: ReadonlySet<string>): StudyEvent[] {
  const key = keys && keys.size <= FEW_KEYS ? [...keys].join('|') : KEY;
  const line = new RegExp(
    `[-*+] (${key}) (\\d{4}-\\d\\d-\\d\\d) (\\d+) ([a-z-]+) ([\\w-]+) ([\\da-f]{8})\\b`,
    'g',
  );
  const events: StudyEvent[] = [];
  for (let found = line.exec(log); found; found = line.exec(log)) {
    if (keys?.has(found[1]!) === false) continue;
    const [, own = '', day = '', time, action = '', mark = '', id = ''] = found;
    events.push({ key: own, day, time: Number(time), action, mark, id });
  }
  return events;
}

export function formatEvent({ key, day, time, action, mark, id }: StudyEvent): string {
  return `- ${key} ${day} ${time} ${action} ${mark} ${id}\n`;
}

/** One key's events in order, once each, less those that were undone. An undo can itself be undone. */
export function inForce(events: readonly StudyEvent[]): StudyEvent[] {
  const newestFirst = events.toSorted((a, b) => b.time - a.time || (a.id < b.id ? 1 : -1));
  const spent = new Set<string>();
  const kept: StudyEvent[] = [];
  for (const event of newestFirst) {
    if (spent.has(event.id)) continue;
    spent.add(event.id);
    if (event.action === 'undo') spent.add(event.mark);
    else kept.push(event);
  }
  return kept.reverse();
}
