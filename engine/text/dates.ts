import { badInput } from '../errors';
import { readTime } from './written-time';

export const DAY_MS = 86_400_000;

const pad = (value: number): string => String(value).padStart(2, '0');

/** The civil day where the user is, as YYYY-MM-DD. */
export function localDay(time: number): string {
  const date = new Date(time);
  return `${date.getFullYear()}-${pad(date.getMonth() + 1)}-${pad(date.getDate())}`;
}

export function localClock(time: number): string {
  const date = new Date(time);
  return `${pad(date.getHours())}:${pad(date.getMinutes())}`;
}

const YEAR_FIRST = /^[\s["“]*(\d{4})\s*[-/.年]\s*(\d{1,2})\s*[-/.月]\s*(\d{1,2})(?!\d)/;

/**
 * The local start of a day in any usual spelling; `null` if it is no date, or an ambiguous one.
 * A day written year first stays that day whatever follows it, since YAML tools add a midnight in UTC.
 */
export function parseDay(text: string): number | null {
  const match = YEAR_FIRST.exec(text);
  if (match) {
    const [year, month, day] = match.slice(1).map(Number) as [number, number, number];
    const date = new Date(year, month - 1, day);
    return date.getMonth() === month - 1 ? date.getTime() : null;
  }
  const reading = /[\d０-９]{4}/.test(text) && readTime(text.replace(/^\[\[|\]\]$/g, ''));
  return reading && 'time' in reading ? new Date(reading.time).setHours(0, 0, 0, 0) : null;
}

/** The day of a daily note or a Zettelkasten id. Any other number in a name is not a time. */
export function dayInName(name: string): number | null {
  const compact = /^((?:19|20)\d{6})(?:\d{4}|\d{6})?(?!\d)/.exec(name)?.[1];
  return compact || !/^[\d.]{11,}$|^\d+$/.test(name) ? parseDay(compact ?? name) : null;
}

export function whyNoDay(text: string): string {
  const reading = readTime(text);
  const cause =
    'isAmbiguous' in reading && reading.isAmbiguous
      ? 'could have the day or the month first'
      : 'is not a day';
  return `"${text.slice(0, 80)}" ${cause}`;
}

/** A day that someone typed, as YYYY-MM-DD. */
export function typedDay(text: string): string {
  const time = parseDay(text);
  if (time === null) throw badInput('not_a_day', `${whyNoDay(text)}. Write it like 2027-03-15.`);
  return localDay(time);
}

/** Days since 1970 of a YYYY-MM-DD, so that days can be counted across a change of clocks. */
export function dayNumber(day: string): number {
  return Date.parse(day) / DAY_MS;
}

export function dayNumberAt(time: number): number {
  return dayNumber(localDay(time));
}

export function dayOfNumber(number: number): string {
  return new Date(number * DAY_MS).toISOString().slice(0, 10);
}
