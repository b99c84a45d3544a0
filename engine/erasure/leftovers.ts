/** What is not Markdown but can still hold erased content: caches, journals and pictures. */
import { isUntouchedReplay } from '../chat/replay';
import { readJson } from '../files/device-state';
import { nameOf } from '../files/paths';
import { readText } from '../files/text-file';
import { walk } from '../files/walk';
import { IMAGE_FOLDER, imagesIn } from '../sessions/images';
import type { Vault } from '../vault';
import { nameFingerprint } from './fingerprints';
import { PURGE_STATE } from './purge-state';

/** They hold no content, and losing them would cost a notice or let deleted conversations be captured again. */
const HARMLESS = /^(?:\.gitignore|captured-sessions\.json|(?:logs-seen|struck)-.*)$/;
const DEVICE = /([a-z\d]+)\.(?:bin|json)$/;

/** With `hasGrown`, this device has not yet caught up with the ledger, so its own caches go too. */
export async function findLeftovers(vault: Vault, hasGrown: boolean): Promise<string[]> {
  const { host, layout, erasures } = vault;
  const filesIn = async (folder: string): Promise<string[]> =>
    (
      await walk(
        host.files,
        layout.inRoot(folder),
        () => true,
        () => true,
      )
    ).markdown;
  const leftovers: string[] = [];
  for (const path of [...(await filesIn('cache')), ...(await filesIn('.journal'))]) {
    const isOurs = path.includes(host.device);
    if (HARMLESS.test(nameOf(path)) || (isOurs && !hasGrown)) continue;
    if (isOurs && (await isUntouchedReplay(vault, path))) continue;
    // A sync tool may bring another device's cache. Once that device has purged, removing it would only slow it down.
    const state = isOurs
      ? {}
      : await readJson(vault, layout.inRoot('cache', `${PURGE_STATE}-${DEVICE.exec(path)?.[1]}.json`));
    if (state.ledger !== erasures.signature) leftovers.push(path);
  }

  const pictures = (await filesIn(IMAGE_FOLDER)).filter((path) => erasures.has(nameFingerprint(path)));
  const shown = new Set<string>();
  for (const path of pictures.length > 0 ? (await vault.rootSearch.list()).keys() : []) {
    for (const name of imagesIn((await readText(host.files, path).catch(() => null)) ?? '')) shown.add(name);
  }
  return [...leftovers, ...pictures.filter((path) => !shown.has(nameOf(path)))];
}
