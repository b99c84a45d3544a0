/** Backups kept in a visible folder of the vault, which is the only place that a phone lets a plugin write. */
import { LemmaError, messageOf, notFound } from '../errors';
import { firstFreePath } from '../files/free-path';
import { join } from '../files/paths';
import { checkSize } from '../files/text-file';
import { localClock, localDay } from '../text/dates';
import type { Vault } from '../vault';
import { BACKUP_LIMIT, makeBackup } from './backup';

export const BACKUP_FOLDER = 'Lemma Memory backups';

/** Never over an earlier one. */
export async function shelveBackup(vault: Vault): Promise<{ path: string; files: number }> {
  const { host } = vault;
  const { bytes, files } = await makeBackup(vault);
  const stem = join(BACKUP_FOLDER, `${localDay(host.now())} ${localClock(host.now()).replace(':', '.')}`);
  return vault.store.locked(async () => {
    const path = await firstFreePath(
      (clashes) => `${stem}${clashes === 0 ? '' : ` (${clashes + 1})`}.zip`,
      (wanted) => host.files.stat(wanted),
    );
    try {
      await host.files.write(path, bytes);
    } catch (cause) {
      await host.files.remove(path).catch(() => undefined); // Half an archive must not pass for a backup.
      throw new LemmaError('write_failed', `${path} could not be written: ${messageOf(cause)}.`, {
        path,
        cause,
      });
    }
    return { path, files };
  });
}

/** Newest first. */
export async function shelvedBackups({ host }: Vault): Promise<string[]> {
  const names = (await host.files.list(BACKUP_FOLDER))?.files.filter((name) => /\.zip$/i.test(name)) ?? [];
  return names
    .sort((a, b) => b.slice(0, -4).localeCompare(a.slice(0, -4), 'en', { numeric: true }))
    .map((name) => join(BACKUP_FOLDER, name));
}

export async function readShelved({ host }: Vault, path: string): Promise<Uint8Array> {
  checkSize(path, (await host.files.stat(path))?.size ?? 0, BACKUP_LIMIT);
  const bytes = await host.files.read(path);
  if (!bytes) throw notFound(path);
  return bytes;
}
