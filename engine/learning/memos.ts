/** Ideas: how far each has come, and when it is time to bring one up. */
import type { Card } from '../cards/card';
import type { FieldEdit } from '../cards/frontmatter-edit';
import { cardsInUse, isInUse } from '../cards/in-use';
import { entryNamed } from '../cards/look-up';
import { badInput, LemmaError } from '../errors';
import { foldName } from '../files/paths';
import { newestFirst, type Entry } from '../recall/entry';
import { regroupIndexLine } from '../store/index-lines';
import type { Receipt } from '../store/store';
import { dayNumberAt, dayOfNumber, localDay, typedDay } from '../text/dates';
import type { Vault } from '../vault';

export const STAGES = ['inbox', 'polishing', 'done'] as const;
export type Stage = (typeof STAGES)[number];

export interface Memo {
  path: string;
  title: string;
  summary: string;
  topic: string;
  stage: Stage;
  /** Days since it last changed; `null` if it has no date. */
  idleDays: number | null;
  /** The day that the user picked, or empty. */
  remindOn: string;
  /** Why it asks for attention today. */
  due: 'date' | 'stale' | null;
  isSnoozed: boolean;
}

const STALE_AFTER_DAYS = { inbox: 7, polishing: 3 };
const LONGEST_SNOOZE = 3650;
/** As a status, or as the heading of a group in the index. */
const STAGE_WORDS: Record<Stage, RegExp> = {
  inbox: /\binbox\b|待打磨|收件/i,
  polishing: /\bpolishing\b|打磨中/i,
  done: /\b(?:done|finished|archived)\b|已完成|^完成/i,
};

function stageOf({ status }: Card): Stage {
  return STAGES.find((stage) => STAGE_WORDS[stage].test(status)) ?? 'inbox';
}

export function memoOf({ path, title, summary = '', time, card }: Entry, now: number): Memo {
  const { remindOn, topic } = card!;
  const stage = stageOf(card!);
  const today = localDay(now);
  const idleDays = time ? Math.max(0, dayNumberAt(now) - dayNumberAt(time)) : null;
  const isSnoozed = stage !== 'done' && remindOn > today;
  let due: Memo['due'] = null;
  if (stage !== 'done' && !isSnoozed)
    due = remindOn ? 'date' : (idleDays ?? Infinity) >= STALE_AFTER_DAYS[stage] ? 'stale' : null;
  return { path, title, summary, topic, stage, idleDays, remindOn, due, isSnoozed };
}

/** Newest first. With reminders switched off, only a day that the user picked makes a memo due. */
export function listMemos(vault: Vault): Memo[] {
  const { host, layout } = vault;
  return cardsInUse(vault, 'memo')
    .sort(newestFirst)
    .map((entry) => memoOf(entry, host.now()))
    .map((memo) => (memo.due === 'stale' && !layout.config.reminders ? { ...memo, due: null } : memo));
}

/** Picked days first, then the longest waiting. */
export function reminders(memos: readonly Memo[]): Memo[] {
  return ['date', 'stale'].flatMap((reason) => memos.filter(({ due }) => due === reason).reverse());
}

async function memoAt(vault: Vault, typed: string): Promise<Memo> {
  const titled = listMemos(vault).filter(({ title }) => foldName(title) === foldName(typed.trim()));
  const entry = await entryNamed(vault, titled.length === 1 ? titled[0]!.path : typed);
  if (entry?.kind !== 'memo')
    throw new LemmaError('not_found', `There is no memo ${typed}.`, { path: typed });
  const { path } = entry;
  if (!isInUse(entry))
    throw new LemmaError('read_only', `${path} is archived or replaced. Restore it first.`, { path });
  return memoOf(entry, vault.host.now());
}

/** Moving a memo answers its reminder. Moving it to where it is says that it was worked on today. */
export function moveMemo(vault: Vault, typed: string, stage: Stage): Promise<Receipt> {
  return vault.store.commit('move', 'user', async (draft) => {
    const { path, title, remindOn, isSnoozed } = await memoAt(vault, typed);
    const edits: FieldEdit[] = [
      [['status'], stage],
      [['updated'], localDay(draft.now)],
    ];
    if (remindOn && (!isSnoozed || stage === 'done')) edits.push([['remind_on'], '']);
    await draft.setFields(path, edits);
    await regroupIndexLine(draft, vault.layout, 'memo', path, STAGE_WORDS[stage]);
    return { path, message: `"${title}" is now ${stage === 'inbox' ? 'in the inbox' : stage}.` };
  });
}

/** `when` is a day, a number of days from today, or `null` to go by staleness again. */
export function remindOf(
  vault: Vault,
  typed: string,
  when: string | number | null,
): Promise<Receipt & { day: string }> {
  return vault.store.commit('remind', 'user', async (draft) => {
    const { path, title, stage } = await memoAt(vault, typed);
    const day = when === null ? '' : dayFor(when, draft.now);
    if (day && stage === 'done')
      throw badInput('idea_done', `"${title}" is done. Move it back to be reminded of it.`);
    await draft.setFields(path, [[['remind_on'], day]]);
    return {
      path,
      day,
      message: day ? `"${title}" will come up on ${day}.` : `"${title}" has no reminder date.`,
    };
  });
}

function dayFor(when: string | number, now: number): string {
  if (typeof when === 'number') {
    if (!(when >= 0 && when <= LONGEST_SNOOZE))
      throw new LemmaError(
        'bad_request',
        `A snooze is at most ${LONGEST_SNOOZE} days. For a date, write it like 2027-03-15.`,
      );
    return dayOfNumber(dayNumberAt(now) + when);
  }
  const day = typedDay(when);
  if (day < localDay(now)) throw badInput('day_passed', `${day} has passed.`);
  return day;
}
