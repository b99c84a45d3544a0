/** Moves the memory root with one rename, so that a crash leaves it whole in one place or the other. */
import { DEFAULT_ROOT, ROOT_MARKER } from '../cards/layers';
import { LemmaError } from '../errors';
import { isHiddenName } from '../files/gate';
import { isMarkdown, isPortable, join, vaultPath, within } from '../files/paths';
import type { Vault } from '../vault';
import { template, type Language } from './starter';

export const VISIBLE_ROOT = 'Lemma Memory';
/** What opening a vault can leave in a root that was never set up. */
const LEFTOVERS = ['cache', '.journal', '.DS_Store'];

export async function moveRoot(vault: Vault, folder: string, language: Language): Promise<void> {
  const {
    layout,
    host: { files },
  } = vault;
  const target = vaultPath(folder.trim());
  const isVisible = target !== DEFAULT_ROOT;
  if (isVisible && (target.split('/').some(isHiddenName) || !isPortable(target) || isMarkdown(target))) {
    throw new LemmaError(
      'bad_request',
      `${target} cannot be the memory folder. Choose a plain, visible folder name.`,
    );
  }
  await vault.store.locked(async () => {
    const { root } = layout;
    if (target === root) return;
    const there = await files.list(target);
    const occupied =
      there &&
      [...there.files, ...there.folders, ...there.links].some(
        (name) => isVisible || !LEFTOVERS.includes(name),
      );
    if (occupied || within(root, target) !== null || (await files.stat(target))) {
      throw new LemmaError('root_exists', `${target} is already in use. Choose a new or empty folder.`, {
        path: target,
      });
    }
    if (there) await files.removeFolder(target);
    // In the hidden root the marker means nothing, so it can be placed before the rename and removed after it.
    if (isVisible) await files.write(join(root, ROOT_MARKER), template(language, 'root-marker'));
    await files.moveFolder(root, target);
    if (!isVisible) await files.remove(join(target, ROOT_MARKER));
    await layout.survey();
  });
  await vault.notice([join(target, ROOT_MARKER)]);
}
