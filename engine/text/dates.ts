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

/** The local start of a day written year first, with any usual separator; `null` if it is no date. */
export function parseDay(text: string): number | null {
  const match = /^\s*(\d{4})\s*[-/.年]\s*(\d{1,2})\s*[-/.月]\s*(\d{1,2})(?!\d)/.exec(text);
  if (!match) return null;
  const [year, month, day] = match.slice(1).map(Number) as [number, number, number];
  const date = new Date(year, month - 1, day);
  return date.getMonth() === month - 1 ? date.getTime() : null;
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
