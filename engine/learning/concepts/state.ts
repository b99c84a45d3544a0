/** How well a concept is understood. It is worked out from evidence each time, so nobody can set it. */
import { dayNumber, dayNumberAt } from '../../text/dates';
import type { Item } from '../review/items';
import { chanceOfRecall } from '../review/schedule';
import type { Progress, Sign, SignKind } from '../study/progress';

/** Weakest first. */
export const STATES = ['stuck', 'shaky', 'new', 'learning', 'solid'] as const;
export type State = (typeof STATES)[number];

export const REASONS = {
  'open-point': 'stuck',
  forgot: 'shaky',
  'said-unsure': 'shaky',
  'failed-check': 'shaky',
  'seemed-lost': 'shaky',
  'no-evidence': 'new',
  resolved: 'learning',
  reviewed: 'learning',
  'passed-check': 'learning',
  'seemed-sure': 'learning',
  faded: 'learning',
  'said-understood': 'solid',
  recalled: 'solid',
} as const satisfies Record<string, State>;
export type Reason = keyof typeof REASONS;

export interface Evidence {
  /** Of the concept's own cards. */
  own: Progress[];
  /** Its cards that are in review. */
  items: Item[];
  /** When each was last touched. */
  openPoints: number[];
  resolvedPoints: number[];
}

export interface Verdict {
  reason: Reason;
  /** Of the evidence that decides, or 0. */
  time: number;
}

const WORD_LASTS_DAYS = 90;
const STILL_KNOWN = 0.8;
const SIGN_REASONS: Record<SignKind, [against: Reason, inFavour: Reason]> = {
  word: ['said-unsure', 'faded'],
  check: ['failed-check', 'passed-check'],
  observation: ['seemed-lost', 'seemed-sure'],
};

const latest = <T extends { time: number }>(some: readonly T[]): T | undefined =>
  some.reduce<T | undefined>((last, one) => (last && last.time > one.time ? last : one), undefined);

export function verdictOn({ own, items, openPoints, resolvedPoints }: Evidence, today: number): Verdict {
  if (openPoints.length > 0) return { reason: 'open-point', time: Math.max(...openPoints) };
  const signOf = (kind: SignKind): Sign | undefined =>
    latest(own.flatMap((progress) => progress[kind] ?? []));
  const signs = (Object.keys(SIGN_REASONS) as SignKind[]).flatMap((kind) => {
    const sign = signOf(kind);
    return sign ? { ...sign, reason: SIGN_REASONS[kind][Number(sign.isGood)]! } : [];
  });
  const memories = items.flatMap(({ progress }) => progress?.memory ?? []);
  const lapse = latest(memories.filter(({ grade }) => grade === 'again'));
  const doubt = latest(signs.filter(({ isGood }) => !isGood));

  const word = signOf('word');
  if (
    word?.isGood &&
    today - word.day <= WORD_LASTS_DAYS &&
    word.time > Math.max(lapse?.time ?? 0, doubt?.time ?? 0)
  )
    return { reason: 'said-understood', time: word.time };
  if (lapse && !(word?.isGood && word.time > lapse.time)) return { reason: 'forgot', time: lapse.time };

  const troubleOn = Math.max(
    0,
    ...own.map((progress) => progress.troubleOn ?? 0),
    ...resolvedPoints.map(dayNumberAt),
  );
  const recalled = items
    .filter((item) => wasRecalledLater(item, troubleOn))
    .map(({ progress }) => progress!.memory!);
  const kept = recalled.filter((memory) => chanceOfRecall(memory, today) >= STILL_KNOWN);
  if (kept.length > items.length / 2) return { reason: 'recalled', time: latest(kept)!.time };

  const hasFaded = recalled.length > items.length / 2;
  const steps: Verdict[] = [
    // A model's good impression does not answer a doubt.
    ...signs.filter(({ isGood, reason }) => isGood && !(doubt && reason === 'seemed-sure')),
    ...memories.map(({ time }): Verdict => ({ reason: hasFaded ? 'faded' : 'reviewed', time })),
    ...resolvedPoints.map((time): Verdict => ({ reason: 'resolved', time })),
  ];
  const { reason, time } = latest([...steps, ...(doubt ? [doubt] : [])]) ?? {
    reason: 'no-evidence' as const,
    time: 0,
  };
  return { reason, time };
}

/** Recalling a thing on the day that it was written down, or got wrong, shows nothing about keeping it. */
function wasRecalledLater({ entry, progress, isCorrected }: Item, troubleOn: number): boolean {
  const { memory, troubleOn: lapsedOn = 0 } = progress ?? {};
  if (!memory || isCorrected || !['good', 'easy'].includes(memory.grade)) return false;
  const created = entry.card!.created;
  return memory.day > Math.max(troubleOn, lapsedOn, created ? dayNumber(created) : 0);
}
