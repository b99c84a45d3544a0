/** Moves a card or an episode out of recall and back, with its line in the layer's index. */
import { CARD_FOLDERS, EPISODE_FOLDER, isCardKind, type Kind } from '../cards/layers';
import { join, nameOf } from '../files/paths';
import type { Draft } from './draft';
import { addIndexLine, removeIndexLine } from './index-lines';
import type { Outcome } from './store';

function folderOf(kind: Kind): string {
  return isCardKind(kind) ? CARD_FOLDERS[kind] : EPISODE_FOLDER;
}

async function move(draft: Draft, path: string, folder: string): Promise<string> {
  const target = await draft.freePath(join(folder, nameOf(path)));
  await draft.write(target, await draft.require(path));
  await draft.write(path, null);
  return target;
}

export async function archive(
  draft: Draft,
  root: string,
  kind: Kind,
  path: string,
  title: string,
): Promise<Outcome> {
  const target = await move(draft, path, join(root, 'archive', nameOf(folderOf(kind))));
  await removeIndexLine(draft, root, kind, path);
  return { path: target, message: `"${title}" is archived and will not be recalled.` };
}

export async function unarchive(
  draft: Draft,
  root: string,
  kind: Kind,
  path: string,
  title: string,
): Promise<Outcome> {
  const target = await move(draft, path, join(root, folderOf(kind)));
  await addIndexLine(draft, root, kind, target, title);
  return { path: target, message: `"${title}" is back in ${folderOf(kind)}.` };
}
