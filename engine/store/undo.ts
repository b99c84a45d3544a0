import { badInput, LemmaError } from '../errors';
import { readFrontMatter } from '../cards/frontmatter';
import { readText } from '../files/text-file';
import { mergeLines } from '../text/lines';
import type { Vault } from '../vault';
import type { Change } from './draft';
import { historyPath, readHistory, unknownChange } from './history';
import { isIndexChange, revertedIndex } from './index-change';
import { unmasked } from './masking';
import type { Receipt } from './store';

/** Takes a change back and keeps any later edits to other lines. Undoing an undo makes the change again. */
export function undo(vault: Vault, typedId: string): Promise<Receipt> {
  const { layout, log, host } = vault;
  return vault.store.commit(/\.\w/.test(typedId) ? 'unmask' : 'undo', 'user', async (draft) => {
    // After a full stop, the receipt of a masking has the key to what it hid.
    const [id = '', key = ''] = typedId.trim().toLowerCase().split('.');
    if (!(await host.files.stat(historyPath(layout.root, id)))) throw unknownChange(id);
    const [day, random, turn = '0'] = id.split('-');
    const idAt = (turns: number): string => `${day}-${random}${turns > 0 ? `-${turns}` : ''}`;
    let last = Number(turn);
    while (await host.files.stat(historyPath(layout.root, idAt(last + 1)))) last++;
    if ((last - Number(turn)) % 2 === 1) {
      throw new LemmaError(
        'already_undone',
        `${id} is already undone. To make that change again, undo ${idAt(last)}.`,
      );
    }

    const file = historyPath(layout.root, idAt(last));
    const entry = readHistory(layout.root, file, (await readText(host.files, file)) ?? '');
    if (entry.action === 'erase') throw new LemmaError('erased', 'An erasure cannot be undone.');
    if (key !== '' && entry.action !== 'mask') throw unknownChange(typedId);
    if (entry.action === 'mask') entry.changes = await unmasked(vault, id, key, entry.changes);
    if (entry.action === 'unmask')
      throw badInput('unmasked', 'Mask it again from the audit, so that history is cleared too.');
    const contents = entry.changes.filter((change) => !isIndexChange(change, layout.root));
    const isBack = await Promise.all(
      contents.map(async ({ path, before }) => (await draft.read(path)) === before),
    );
    if (isBack.length > 0 && isBack.every(Boolean) && !log.hasEventsOf(idAt(0)))
      throw new LemmaError('already_undone', `What ${id} changed is already back as it was.`);
    draft.putsBack = true;
    for (const change of entry.changes) {
      const revert = isIndexChange(change, layout.root) ? revertedIndex : reverted;
      await draft.write(await layout.admit(change.path), revert(change, await draft.read(change.path)));
    }
    if (log.hasEventsOf(idAt(0))) await log.append(draft, last % 2 === 0 ? 'undone' : 'redone', idAt(0));
    // After a move, the file to show is the one that came back.
    const back = entry.changes.find((change) => change.after === null)?.path;
    const path = (await draft.read(entry.path)) === null ? (back ?? entry.path) : entry.path;
    const message =
      last % 2 === 0 ? `Undid "${entry.action}" on ${path}.` : `Made the change to ${path} again.`;
    return { id: idAt(last + 1), path, message };
  });
}

function reverted({ path, before, after }: Change, current: string | null): string | null {
  if (current === after || current === before) return before;
  const merged =
    current !== null && before !== null && after !== null ? mergeLines(after, current, before) : null;
  const faults = (text: string | null): number => readFrontMatter(text ?? '').faults.length;
  if (merged !== null && faults(merged) <= faults(current)) return merged;
  const message = `${path} has since been changed in the same place, so nothing was undone. Undo the later change first.`;
  throw new LemmaError('undo_conflict', message, { path });
}
