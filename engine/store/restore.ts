/** Puts a backup in place of the memory, as one change that can be undone. */
import { isMarkdown, within } from '../files/paths';
import { IMAGE_FOLDER, imagesIn } from '../sessions/images';
import type { Vault } from '../vault';
import { readBackup, rootFiles } from './backup';
import { previewDraft, type Draft } from './draft';
import type { Outcome, Receipt } from './store';
import { LINE_END } from '../text/line-ends';

export interface Restoring {
  created: string;
  added: string[];
  replaced: string[];
  removed: string[];
}

type Backup = ReturnType<typeof readBackup>;

export async function previewRestore(
  vault: Vault,
  bytes: Uint8Array,
): Promise<Outcome & Restoring & { preview: true }> {
  await vault.log.refresh();
  const { planned } = await plan(vault, previewDraft(vault.host), readBackup(bytes));
  return { ...planned, preview: true, message: `This would restore ${planned.message}` };
}

export async function restore(vault: Vault, bytes: Uint8Array): Promise<Receipt & Restoring> {
  const backup = readBackup(bytes);
  const copied: string[] = [];
  try {
    const receipt = await vault.store.commit('restore', 'user', async (draft) => {
      draft.putsBack = true;
      const { planned, attachments } = await plan(vault, draft, backup);
      // Attachments only ever add to what is there, so they can go ahead of the journal.
      for (const [path, content] of attachments) {
        copied.push(path);
        await vault.host.files.write(path, content);
      }
      return { ...planned, message: `Restored ${planned.message} What it replaced is kept in history.` };
    });
    copied.length = 0;
    await vault.purge();
    return receipt;
  } finally {
    for (const path of copied) await vault.host.files.remove(path).catch(() => undefined);
  }
}

async function plan(
  vault: Vault,
  draft: Draft,
  { created, files }: Backup,
): Promise<{ planned: Outcome & Restoring; attachments: Map<string, Uint8Array> }> {
  const { layout, erasures } = vault;
  const onlyGrows = (inRoot: string): boolean => /^(?:log|history)\//.test(inRoot);
  const texts = new Map(
    [...files].flatMap(([inRoot, content]) =>
      typeof content === 'string' ? [[inRoot, content] as const] : [],
    ),
  );
  for (const inRoot of await rootFiles(vault)) {
    const path = layout.inRoot(inRoot);
    if (!isMarkdown(inRoot) || onlyGrows(inRoot)) continue;
    if (files.has(inRoot) && !texts.has(inRoot)) continue;
    // A file too damaged to read cannot go into history, so it is set aside under another name.
    if (
      await draft.read(path).then(
        () => true,
        () => false,
      )
    )
      await draft.write(path, null);
    else if (texts.has(inRoot) && draft.id !== '') await setAside(vault, path);
    else texts.delete(inRoot);
  }
  for (const [inRoot, text] of texts) {
    const path = layout.inRoot(inRoot);
    const current = onlyGrows(inRoot) ? await draft.read(path) : null;
    if (current === null) await draft.write(path, text);
    // The log takes the union, which is how later erasures outlive a restore.
    else if (inRoot.startsWith('log/'))
      await draft.write(
        path,
        `${[...new Set(`${current}\n${text}`.split(LINE_END))].filter(Boolean).join('\n')}\n`,
      );
  }
  if (erasures.signature !== '')
    await erasures.scrub(
      draft,
      [...texts.keys()].map((inRoot) => layout.inRoot(inRoot)),
    );

  const changes = draft.changes.filter(({ path }) => !onlyGrows(within(layout.root, path)!));
  const pathsOf = (hadBefore: boolean, hasAfter: boolean): string[] =>
    changes
      .filter(({ before, after }) => (before !== null) === hadBefore && (after !== null) === hasAfter)
      .map(({ path }) => path);
  const attachments = await missingAttachments(vault, draft, files, texts.keys());
  const added = [...pathsOf(false, true), ...attachments.keys()];
  const [replaced, removed] = [pathsOf(true, true), pathsOf(true, false)];
  const message = `the backup of ${created}: ${added.length} files added, ${replaced.length} replaced, ${removed.length} removed.`;
  return { planned: { path: layout.root, message, created, added, replaced, removed }, attachments };
}

/** Once anything was erased, a picture comes back only if a restored text still shows it. */
async function missingAttachments(
  { layout, erasures, host }: Vault,
  draft: Draft,
  files: Backup['files'],
  texts: Iterable<string>,
): Promise<Map<string, Uint8Array>> {
  const shown = new Set<string>();
  for (const inRoot of texts)
    for (const name of imagesIn((await draft.read(layout.inRoot(inRoot))) ?? '')) shown.add(name);
  const missing = new Map<string, Uint8Array>();
  for (const [inRoot, content] of files) {
    const [path, picture] = [layout.inRoot(inRoot), within(IMAGE_FOLDER, inRoot)];
    const isWanted = picture === null || shown.has(picture) || erasures.signature === '';
    if (typeof content !== 'string' && isWanted && !(await host.files.stat(path))) missing.set(path, content);
  }
  return missing;
}

async function setAside({ host: { files } }: Vault, path: string): Promise<void> {
  await files.write(`${path}.damaged`, (await files.read(path)) ?? '');
  await files.remove(path);
}
