/** A study event is its own record, so it needs no file in history to be undone. */
import { LemmaError } from '../../errors';
import { unknownChange } from '../../store/history';
import type { Receipt } from '../../store/store';
import { undo } from '../../store/undo';
import type { Vault } from '../../vault';
import { keyOf, type StudyEvent } from './events';
import { studyLog } from './study-log';

const EVENT_RECEIPT = /^([\w-]+)\.([\da-f]{8})$/;

export function receiptOf({ key, id, action }: StudyEvent, path: string, message: string): Receipt {
  return { id: `${key}.${id}`, action, path, revision: null, message };
}

/** Takes back whatever a receipt stands for. */
export async function undoReceipt(vault: Vault, typedId: string): Promise<Receipt> {
  const [, key, id] = EVENT_RECEIPT.exec(typedId.trim().toLowerCase()) ?? [];
  if (!key) return undo(vault, typedId);
  await vault.ensureFresh();
  return vault.store.transact(async (draft) => {
    const log = await studyLog(vault);
    const events = await log.eventsOf(key);
    const event = events.find((one) => one.id === id);
    if (!event) throw unknownChange(typedId);
    const isUndone = (one: StudyEvent): boolean =>
      events.some(
        (other) =>
          other.action === 'undo' && other.mark === one.id && other.time > one.time && !isUndone(other),
      );
    if (isUndone(event)) throw new LemmaError('already_undone', `${typedId} is already undone.`);
    const path =
      vault.catalog.index.all().find(({ card }) => card && keyOf(card) === key)?.path ?? vault.layout.root;
    return receiptOf(await log.append(draft, key, 'undo', id), path, `Undid "${event.action}" on ${path}.`);
  });
}
