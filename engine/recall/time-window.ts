/** Spans of local civil days, from `--from` and `--to` or from a phrase in the query. Weeks begin on Monday. */
import { badInput } from '../errors';
import { DAY_MS, localDay } from '../text/dates';
import { blankRegions } from '../text/scanner';
import { simplified } from '../text/simplified';
import { MONTHS, readTime } from '../text/written-time';

/** From `start` up to, and not including, `end`. */
export interface Window {
  start: number;
  end: number;
  /** It was named with no year, so an earlier year's could be meant. */
  isYearly?: boolean;
}

type Reading = (match: RegExpExecArray, today: Date) => Window | null;

/** What lying in the named time is worth, and in how many days that falls by half on either side of it. */
const FAVOUR = { inside: 3, outside: 2.5, otherYear: 2, daysAfter: 7, daysBefore: 1 };
const YEAR_MS = 365.25 * DAY_MS;

const MONTH = `(${MONTHS.map((name) => (name.length > 3 ? `${name.slice(0, 3)}(?:${name.slice(3)}|\\.)?` : name)).join('|')}|sept)`;
const WEEKDAYS = 'monday tuesday wednesday thursday friday saturday sunday'.split(' ');
const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten'.split(' ');
const COUNT = `(\\d{1,3}|an?|${NUMBER_WORDS.join('|')})`;
const HAN_COUNT = '(\\d{1,3}|[一二两三四五六七八九十]{1,3})';
const YEAR = '((?:19|20)\\d\\d)';

const at = (year: number, month: number, day: number): number => new Date(year, month, day).getTime();
const days = (from: Date, offset: number, length = 1): Window => {
  const [year, month, day] = [from.getFullYear(), from.getMonth(), from.getDate() + offset];
  return { start: at(year, month, day), end: at(year, month, day + length) };
};
const monthOf = (year: number, month: number): Window => ({
  start: at(year, month, 1),
  end: at(year, month + 1, 1),
});
const yearOf = (year: number): Window => ({ start: at(year, 0, 1), end: at(year + 1, 0, 1) });
const sinceMonday = (day: Date): number => (day.getDay() + 6) % 7;
const monthNumber = (name = ''): number =>
  MONTHS.findIndex((month) => month.startsWith(name.toLowerCase().slice(0, 3)));

function count(text = ''): number {
  if (/^\d/.test(text)) return Number(text);
  if (/^[a-z]/i.test(text)) return Math.max(1, NUMBER_WORDS.indexOf(text.toLowerCase()));
  const digit = (character = ''): number =>
    character === '两' ? 2 : character ? '一二三四五六七八九'.indexOf(character) + 1 : 0;
  const [tens, ones] = text.split('十');
  return ones === undefined ? digit(tens) : (digit(tens) || 1) * 10 + digit(ones);
}

/** The day, week, month or year that lies `back` of them before this one. */
function unitsBack(unit: string, back: number, today: Date): Window {
  if (/day|天|日/i.test(unit)) return days(today, -back);
  if (/week|周|星期|礼拜/i.test(unit)) return days(today, -sinceMonday(today) - 7 * back, 7);
  return /month|月/i.test(unit)
    ? monthOf(today.getFullYear(), today.getMonth() - back)
    : yearOf(today.getFullYear() - back);
}

function lastUnits(unit: string, length: number, today: Date): Window {
  const dayCount =
    length * (/day|天/i.test(unit) ? 1 : /week|周|星期/i.test(unit) ? 7 : /month|月/i.test(unit) ? 30 : 365);
  return days(today, -dayCount, dayCount + 1);
}

/** With no year, the latest such date that has begun. */
function dated(year: number | undefined, month: number, day: number | undefined, today: Date): Window | null {
  const inYear = (number: number): Window =>
    day === undefined ? monthOf(number, month) : days(new Date(number, month, day), 0);
  const thisYear = today.getFullYear();
  const window = inYear(year ?? (inYear(thisYear).start > today.getTime() ? thisYear - 1 : thisYear));
  if (new Date(window.start).getMonth() !== month) return null;
  return year === undefined ? { ...window, isYearly: true } : window;
}

const optional = (text: string | undefined): number | undefined => (text ? count(text) : undefined);
const YEARS_BACK: Record<string, number> = { 今: 0, 去: 1, 前: 2 };

/** The first pattern that matches wins, so longer forms come first. */
const PHRASES = (
  [
    [
      `\\b${YEAR}[-/.](\\d\\d?)[-/.](\\d\\d?)\\b`,
      (m, t) => dated(Number(m[1]), Number(m[2]) - 1, Number(m[3]), t),
    ],
    [`\\b${YEAR}[-/](\\d\\d?)(?![-/\\d])`, (m, t) => dated(Number(m[1]), Number(m[2]) - 1, undefined, t)],
    [
      `\\b(\\d\\d?)(?:st|nd|rd|th)? (?:of )?${MONTH},? ${YEAR}\\b`,
      (m, t) => dated(Number(m[3]), monthNumber(m[2]), Number(m[1]), t),
    ],
    [
      `\\b${MONTH} (\\d\\d?)(?:st|nd|rd|th)?\\b(?:,? ${YEAR}\\b)?`,
      (m, t) => dated(optional(m[3]), monthNumber(m[1]), Number(m[2]), t),
    ],
    [
      `\\bon (?:the )?(\\d\\d?)(?:st|nd|rd|th)? (?:of )?${MONTH}(?![a-z])`,
      (m, t) => dated(undefined, monthNumber(m[2]), Number(m[1]), t),
    ],
    [`\\b${MONTH},? (?:of )?${YEAR}\\b`, (m, t) => dated(Number(m[2]), monthNumber(m[1]), undefined, t)],
    [
      `\\b(?:in|during|from|last) ${MONTH}(?![a-z])`,
      (m, t) => dated(undefined, monthNumber(m[1]), undefined, t),
    ],
    [`\\b(?:in|during) ${YEAR}\\b`, (m) => yearOf(Number(m[1]))],
    [
      `\\b(?:the )?(?:last|past) ${COUNT} (day|week|month|year)s?\\b`,
      (m, t) => lastUnits(m[2]!, count(m[1]), t),
    ],
    ['\\b(?:the )?past (week|month|year)\\b', (m, t) => lastUnits(m[1]!, 1, t)],
    [`\\b${COUNT} (day|week|month|year)s? ago\\b`, (m, t) => unitsBack(m[2]!, count(m[1]), t)],
    ['\\b(this|last) (week|month|year)\\b', (m, t) => unitsBack(m[2]!, /last/i.test(m[1]!) ? 1 : 0, t)],
    [
      `\\b(?:last|on) (${WEEKDAYS.join('|')})\\b`,
      (m, t) => days(t, -((sinceMonday(t) - WEEKDAYS.indexOf(m[1]!.toLowerCase()) + 7) % 7 || 7)),
    ],
    ['\\b(?:the )?day before yesterday\\b|前天', (_, t) => days(t, -2)],
    ['\\byesterday\\b|\\blast night\\b|昨[天日晚]', (_, t) => days(t, -1)],
    ['\\btoday\\b|\\bthis (?:morning|afternoon|evening)\\b|今[天日早晚]', (_, t) => days(t, 0)],
    [
      `(?:(?:${YEAR} ?|([今去前]))年 ?)?${HAN_COUNT} ?月份?(?: ?${HAN_COUNT} ?[日号])?`,
      (m, t) =>
        dated(
          m[2] ? t.getFullYear() - YEARS_BACK[m[2]]! : optional(m[1]),
          count(m[3]) - 1,
          optional(m[4]),
          t,
        ),
    ],
    [`(?:最近|过去|近) ?${HAN_COUNT} ?个?(天|周|星期|月|年)`, (m, t) => lastUnits(m[2]!, count(m[1]), t)],
    [`${HAN_COUNT} ?个?(天|周|星期|月|年)[以之]?前`, (m, t) => unitsBack(m[2]!, count(m[1]), t)],
    [
      '(上上|上|本|这)个?(?:周|星期|礼拜)([一二三四五六日天])(?![致元项个些次阶维角])',
      (m, t) =>
        days(
          new Date(unitsBack('week', m[1]!.split('上').length - 1, t).start),
          Math.min(6, '一二三四五六日天'.indexOf(m[2]!)),
        ),
    ],
    // 上周期 and 这个周长 are about periods and perimeters.
    [
      '(上上|上|本|这)一?个?(周(?![期长围角])|星期|礼拜|月)',
      (m, t) => unitsBack(m[2]!, m[1]!.split('上').length - 1, t),
    ],
    [`${YEAR} ?年|([今去前])年`, (m, t) => yearOf(m[2] ? t.getFullYear() - YEARS_BACK[m[2]]! : Number(m[1]))],
  ] satisfies [string, Reading][]
).map(([source, read]) => [new RegExp(source, 'i'), read] as const);

/** The time that a query names, and the query without it. Formulas name no time. */
export function findTimePhrase(
  query: string,
  now: number,
): { window: Window; phrase: string; rest: string } | null {
  const prose = simplified(blankRegions(query));
  for (const [pattern, read] of PHRASES) {
    const match = pattern.exec(prose);
    const window = match && read(match, new Date(now));
    if (!match || !window) continue;
    return {
      window,
      phrase: query.slice(match.index, match.index + match[0].length),
      rest: `${query.slice(0, match.index)} ${query.slice(match.index + match[0].length)}`,
    };
  }
  return null;
}

/** A day, month or year in any usual spelling, a phrase such as "last week", or an exact time. */
export function readTimeOption(name: string, typed: string, now: number): Window {
  const text = simplified(typed.normalize('NFKC')).trim();
  const reading = readTime(text);
  if ('time' in reading)
    return reading.hasClock
      ? { start: reading.time, end: reading.time + 1 }
      : days(new Date(reading.time), 0);
  for (const prefix of ['', 'in ', 'on ']) {
    const found = findTimePhrase(prefix + text, now);
    if (found?.rest.trim() === '') return found.window;
  }
  const cause = reading.isAmbiguous ? 'could have the day or the month first' : 'is not a date';
  throw badInput(
    'not_a_day',
    `${name} "${typed}" ${cause}. Write it like 2026-03-15, 2026-03 or "last week".`,
  );
}

/** Both ends are included, and reversed ends are swapped. */
export function windowBetween(from: string | undefined, to: string | undefined, now: number): Window {
  const first = from === undefined ? null : readTimeOption('From', from, now);
  const last = to === undefined ? null : readTimeOption('To', to, now);
  if (first && last && first.start >= last.end) return { start: last.start, end: first.end };
  return { start: first?.start ?? -Infinity, end: last?.end ?? Infinity };
}

/** The window, then ever wider ones: a day more each side, its months, its years. */
export function widenings(window: Window): Window[] {
  const [first, last] = [new Date(window.start), new Date(window.end - 1)];
  const steps = [
    { start: days(first, -1).start, end: days(last, 1).end },
    {
      start: monthOf(first.getFullYear(), first.getMonth()).start,
      end: monthOf(last.getFullYear(), last.getMonth()).end,
    },
    { start: yearOf(first.getFullYear()).start, end: yearOf(last.getFullYear()).end },
  ];
  const windows = [window];
  for (const { start, end } of steps) {
    const previous = windows.at(-1)!;
    if (start < previous.start || end > previous.end)
      windows.push({ start: Math.min(start, previous.start), end: Math.max(end, previous.end) });
  }
  return windows;
}

/** A weight for each time. It fades slowly after the window, since people tell of an event later than it happened. */
export function favouring({ start, end, isYearly }: Window): (time: number | undefined) => number {
  return (time) => {
    if (!time) return 1;
    if (time >= start && time < end) return FAVOUR.inside;
    const yearsBefore = isYearly ? Math.ceil((start - time) / YEAR_MS) : 0;
    if (yearsBefore > 0 && time + yearsBefore * YEAR_MS < end) return FAVOUR.otherYear;
    const halvings = time < start ? (start - time) / FAVOUR.daysBefore : (time - end) / FAVOUR.daysAfter;
    return 1 + (FAVOUR.outside - 1) * 0.5 ** (halvings / DAY_MS);
  };
}

/** The first and last day; `null` for an open end. */
export function daysOf({ start, end }: Window): { from: string | null; to: string | null } {
  return {
    from: Number.isFinite(start) ? localDay(start) : null,
    to: Number.isFinite(end) ? localDay(end - 1) : null,
  };
}
