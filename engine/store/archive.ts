/** Moves a card or an episode out of recall and back, with its line in the layer's index. */
import { CARD_FOLDERS, EPISODE_FOLDER, isCardKind, type Kind } from '../cards/layers';
import { join, nameOf, stemOf } from '../files/paths';
import type { Vault } from '../vault';
import { historyEntries } from './card-history';
import type { Draft } from './draft';
import { revertedIndex } from './index-change';
import { addIndexLine, indexPathOf, removeIndexLine } from './index-lines';
import type { Layout } from '../layout';

function folderOf(kind: Kind): string {
  return isCardKind(kind) ? CARD_FOLDERS[kind] : EPISODE_FOLDER;
}

async function move(draft: Draft, path: string, folder: string): Promise<string> {
  const target = await draft.freePath(join(folder, nameOf(path)));
  await draft.write(target, await draft.require(path));
  await draft.write(path, null);
  return target;
}

/** Gives the file's new path. */
export async function archive(draft: Draft, layout: Layout, kind: Kind, path: string): Promise<string> {
  await removeIndexLine(draft, layout, kind, path);
  return move(draft, path, layout.inRoot('archive', nameOf(folderOf(kind))));
}

export async function unarchive(
  vault: Vault,
  draft: Draft,
  kind: Kind,
  path: string,
  title: string,
): Promise<string> {
  const { layout } = vault;
  const target = await move(draft, path, layout.inRoot(folderOf(kind)));
  // The line goes back as it was written and where it stood, if it left alone and history still has it.
  const index = indexPathOf(layout, kind);
  if (!index) return target;
  const archiving = (await historyEntries(vault, [stemOf(path)])).findLast(
    (entry) => entry.action === 'archive' && entry.path === path,
  );
  const change = archiving?.changes.find(({ path: changed }) => changed === index);
  const current = await draft.read(index).catch(() => null);
  const leftAlone = archiving?.changes.filter(({ after }) => after === null).length === 1;
  if (change && leftAlone && current !== null) await draft.write(index, revertedIndex(change, current));
  await addIndexLine(draft, layout, kind, target, title);
  return target;
}
