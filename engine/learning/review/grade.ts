/** Asking one item, and saving the answer at once. */
import { LemmaError } from '../../errors';
import type { Entry } from '../../recall/entry';
import { counted } from '../../text/counted';
import { dayNumberAt, dayOfNumber } from '../../text/dates';
import type { Receipt } from '../../store/store';
import type { Vault } from '../../vault';
import { keyOf } from '../study/events';
import { receiptOf } from '../study/receipts';
import { studyLog, type StudyLog } from '../study/study-log';
import { facesOf, type Faces } from './faces';
import { itemsInReview, markOf, noteBehind, type Item } from './items';
import { describeDue, type Due } from './queue';
import { intervalsOf, type Grade } from './schedule';

export interface Asked extends Due, Faces {
  /** The file whose links the faces hold. */
  card: string;
  /** Days until the next review, by grade. */
  intervals: Record<Grade, number>;
}

/** By the id that the queue gave, the card's own id, or its path. */
export function findItem(vault: Vault, log: StudyLog, typed: string): Item {
  const name = typed.trim();
  const key = name.toLowerCase();
  const isFile = vault.catalog.index.get(name) !== undefined;
  const isNamed = (entry: Entry): boolean =>
    keyOf(entry.card!) === key ||
    entry.card!.id === name ||
    entry.path === name ||
    (isFile && noteBehind(vault, entry)?.note?.path === name);
  const [item] = Object.values(itemsInReview(vault, log, isNamed)).flat();
  if (item) return item;
  throw new LemmaError('not_in_review', `${name} is not in review. Add it with: lemma review add PATH`, {
    path: name,
  });
}

export async function askReview(vault: Vault, id: string): Promise<Asked> {
  await vault.ensureFresh();
  const item = findItem(vault, await studyLog(vault), id);
  const intervals = intervalsOf(item.progress?.memory, dayNumberAt(vault.host.now()));
  return {
    ...describeDue(vault, item),
    ...(await facesOf(vault, item.entry)),
    card: item.entry.path,
    intervals,
  };
}

export async function gradeReview(
  vault: Vault,
  id: string,
  grade: Grade,
): Promise<Receipt & { days: number; due: string }> {
  await vault.ensureFresh();
  return vault.store.transact(async (draft) => {
    const log = await studyLog(vault);
    const item = findItem(vault, log, id);
    const today = dayNumberAt(draft.now);
    const days = intervalsOf(item.progress?.memory, today)[grade];
    const event = await log.append(draft, item.key, grade, markOf(item.entry));
    const message = `"${item.entry.title}" comes back ${days === 0 ? 'today' : `in ${counted(days, 'day')}`}.`;
    return {
      ...receiptOf(event, describeDue(vault, item).path, message),
      days,
      due: dayOfNumber(today + days),
    };
  });
}
