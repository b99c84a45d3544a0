/** Dates as programs and people write them. `Date.parse` differs by engine and reads a bare day as UTC. */

type Day = [year: number, month: number, day: number];
export type TimeReading = { time: number; hasClock: boolean } | { problem: string; isAmbiguous: boolean };

export const MONTHS =
  'january february march april may june july august september october november december'.split(' ');
const WEEKDAY =
  /\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b\.?|\(?(?:星期|周)[一二三四五六日天]\)?/;
const CLOCK =
  /(凌晨|早上|上午|中午|下午|晚上)? ?(\d{1,2})(?:[:时点](\d{1,2})分?(?::?(\d{1,2})(?:[.,](\d+))?秒?)?|[时点]|(?= ?[ap]\.?m\b)) ?(?:([ap])\.?m\b\.?)? ?(z\b|(?:utc|gmt)? ?[+-]\d{1,2}(?::?\d\d)?(?![\d/.-])|utc|gmt)?/;
const LONGEST_DATE = 80;
/** As seconds this is the year 5138, and as milliseconds 1973, so no real time can be taken for the other. */
const LEAST_MILLISECONDS = 1e11;
const LEAST_SECONDS = 1e8;

/** A time with no zone is local. */
export function readTime(value: unknown): TimeReading {
  const written = typeof value === 'string' ? value.trim() : (JSON.stringify(value) ?? '');
  const refuse = (why: string, isAmbiguous = false): TimeReading => ({
    isAmbiguous,
    problem: `The date "${written.slice(0, LONGEST_DATE)}" ${why}. Write it year first, like 2023-05-08 13:56.`,
  });
  if (written.length > LONGEST_DATE) return refuse('is too long to be one');

  const text = written
    .normalize('NFKC')
    .toLowerCase()
    .replace(
      /^((?:19|20)\d{6})t?(\d\d)(\d\d)(\d\d)?(?!\d)/,
      (_, day: string, h: string, m: string, s = '00') => `${day} ${h}:${m}:${s}`,
    )
    .replace(/^(\d{4})_(\d\d)_/, '$1-$2-')
    .replace(/[\p{Pd}−]/gu, '-')
    .replace(/(\d)[t_](\d)/, '$1 $2')
    .replace(WEEKDAY, ' ')
    .replace(/\([^)]*\)$/, '')
    .replace(/\s+/g, ' ');
  if (/^\d+(?:\.\d+)?$/.test(text) && Number(text) >= LEAST_SECONDS) {
    const time = Math.round(Number(text) * (Number(text) < LEAST_MILLISECONDS ? 1000 : 1));
    return time < LEAST_MILLISECONDS * 1000
      ? { time, hasClock: true }
      : refuse('is neither seconds nor milliseconds');
  }

  const clock = CLOCK.exec(text);
  const day = readDay(text.replace(CLOCK, ' '));
  if (day === 'ambiguous') return refuse('is ambiguous: the day or the month could come first', true);
  const time = day && combine(day, clock ?? []);
  return time === null ? refuse('cannot be read') : { time, hasClock: clock !== null };
}

/** For a time that a program wrote, where the row before is a good enough stand-in. */
export function timeOr(value: unknown, fallback: number): number {
  const reading = readTime(value);
  return 'time' in reading ? reading.time : fallback;
}

function readDay(text: string): Day | 'ambiguous' | null {
  const parts = text
    .replace(/(\d)(?:st|nd|rd|th)\b|\b(?:at|on|of)\b/g, '$1 ')
    .replace(/^ *(\d{4})(\d\d)(\d\d) *$/, '$1 $2 $3')
    .split(/[ ,./年月日号-]+/)
    .filter(Boolean);
  if (parts.length !== 3) return null;
  const named = parts.findIndex((part) => monthNamed(part) > 0);
  const numbers = parts.filter((_, index) => index !== named);
  if (!numbers.every((part) => /^\d+$/.test(part))) return null;

  const [first, second, third] = numbers.map(Number) as Day;
  const yearFirst = numbers[0]!.length === 4;
  if (!yearFirst && numbers.at(-1)!.length !== 4)
    return named < 0 && Math.max(first, second) <= 12 ? 'ambiguous' : null;
  if (named >= 0) {
    const month = monthNamed(parts[named]!);
    return yearFirst ? [first, month, second] : [second, month, first];
  }
  if (yearFirst) return [first, second, third];
  if (first > 12 || first === second) return [third, second, first];
  return second > 12 ? [third, first, second] : 'ambiguous';
}

function monthNamed(word: string): number {
  return word.length < 3 ? 0 : MONTHS.findIndex((month) => month.startsWith(word)) + 1;
}

function combine([year, month, day]: Day, clock: readonly (string | undefined)[]): number | null {
  const [, period, hours = '0', minutes = '0', seconds = '0', fraction = '', half, zone] = clock;
  let hour = Number(hours);
  if (half === 'p' || period === '下午' || period === '晚上' || (period === '中午' && hour < 3)) {
    if (hour < 12) hour += 12;
    else if (hour === 12 && period === '晚上') hour = 24;
  } else if (hour === 12 && (half === 'a' || period === '上午' || period === '凌晨')) hour = 0;

  const isRealDay =
    year >= 1000 && day <= 31 && new Date(Date.UTC(year, month - 1, day)).getUTCMonth() === month - 1;
  if (!isRealDay || hour > 24 || Number(minutes) > 59 || Number(seconds) > 60) return null;
  const milliseconds = Number(fraction.padEnd(3, '0').slice(0, 3));
  const fields = [year, month - 1, day, hour, Number(minutes), Number(seconds), milliseconds] as const;
  if (zone === undefined) return new Date(...fields).getTime();
  const [, sign, zoneHours = '0', zoneMinutes = '0'] = /([+-])(\d{1,2}?):?(\d\d)?$/.exec(zone) ?? [];
  return (
    Date.UTC(...fields) - (sign === '-' ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes)) * 60_000
  );
}
