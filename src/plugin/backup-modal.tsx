import { Modal, Notice } from 'obsidian';
import { render, type VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { nameOf, within } from '../../engine/files/paths';
import { checkSize } from '../../engine/files/text-file';
import { BACKUP_LIMIT } from '../../engine/store/backup';
import { BACKUP_FOLDER, readShelved, shelveBackup, shelvedBackups } from '../../engine/store/backup-shelf';
import { previewRestore, restore, type Restoring } from '../../engine/store/restore';
import { localClock, localDay } from '../../engine/text/dates';
import type { Vault } from '../../engine/vault';
import type { MemoryService } from './memory-service';
import { Context, navigation, useLoaded, usePanel } from './panel/context';
import { ReportBar } from './panel/report-bar';
import { WorkingLine } from './panel/working';
import { currentLanguage, strings } from './strings';
import { useAnnouncements } from './panel/use-announcements';

/** A dialog and not a page of the panel, so that it can stand in front of the settings window. */
export async function openBackups(memory: MemoryService): Promise<void> {
  const vault = await memory.ready().catch(() => null);
  if (!vault) return void new Notice(memory.failure ?? '');
  memory.show(null);
  const modal = new Modal(memory.app).setTitle(strings().backups.name);
  modal.setCloseCallback(() => render(null, modal.contentEl));
  render(
    <Context.Provider value={navigation(memory, vault, () => undefined)}>
      <Backups />
    </Context.Provider>,
    modal.contentEl,
  );
  modal.open();
}

function Backups(): VNode {
  const { memory, vault } = usePanel();
  const words = strings().backups;
  useAnnouncements(memory);
  const [chosen, setChosen] = useState<{ bytes: Uint8Array; plan: Restoring } | null>(null);
  const [isBusy, setBusy] = useState(false);
  const box = useRef<HTMLDivElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const shelf = useLoaded(() => shelvedBackups(vault), [memory.version]);

  const run = (work: () => Promise<unknown>): void => {
    // The pressed button is about to be disabled, and would drop the focus.
    box.current!.focus();
    setBusy(true);
    memory.show(null);
    void work()
      .catch((error: unknown) => memory.showError(error))
      .finally(() => setBusy(false));
  };
  const backUp = (): void =>
    run(() => memory.act(shelveBackup, ({ path, files }) => ({ text: words.made(files, path) })));
  const choose = (read: () => Promise<Uint8Array>): void =>
    run(async () => {
      const bytes = await read();
      setChosen({ bytes, plan: await previewRestore(vault, bytes) });
    });
  const pick = (input: HTMLInputElement): void => {
    const file = input.files?.[0];
    input.value = '';
    if (!file) return;
    choose(async () => {
      checkSize(file.name, file.size, BACKUP_LIMIT);
      return new Uint8Array(await file.arrayBuffer());
    });
  };
  const confirm = (): void =>
    run(async () => {
      await memory.act(
        () => restore(vault, chosen!.bytes),
        (receipt) => ({ text: words.restored(timeOf(receipt)), receipt }),
      );
      setChosen(null);
    });

  return (
    <div
      ref={box}
      tabIndex={-1}
      class="lemma-panel lemma-backups"
      lang={currentLanguage()}
      aria-busy={isBusy}
    >
      {isBusy && <WorkingLine />}
      {chosen ? (
        <>
          <Preview vault={vault} plan={chosen.plan} />
          <div key="decide" class="lemma-buttons">
            <button class="mod-warning" disabled={isBusy} onClick={confirm}>
              {words.confirm}
            </button>
            <button disabled={isBusy} onClick={() => setChosen(null)}>
              {strings().editor.cancel}
            </button>
          </div>
        </>
      ) : (
        <>
          <p>{words.intro(BACKUP_FOLDER)}</p>
          <div key="start" class="lemma-buttons">
            <button class="mod-cta" disabled={isBusy} onClick={backUp}>
              {words.backUp}
            </button>
            <button disabled={isBusy} onClick={() => picker.current!.click()}>
              {words.fromFile}
            </button>
            <input
              ref={picker}
              type="file"
              accept=".zip"
              hidden
              onChange={(event) => pick(event.currentTarget)}
            />
          </div>
          {shelf.error && <p class="lemma-note is-error">{shelf.error}</p>}
          <div class="lemma-backup-list">
            {shelf.value?.map((path) => (
              <div key={path} class="lemma-item lemma-bar">
                <span>{nameOf(path)}</span>
                <button disabled={isBusy} onClick={() => choose(() => readShelved(vault, path))}>
                  {words.restore}
                </button>
              </div>
            ))}
          </div>
        </>
      )}
      <ReportBar onUndone={() => undefined} />
    </div>
  );
}

function timeOf({ created }: Restoring): string {
  const time = Date.parse(created);
  return Number.isNaN(time) ? '?' : `${localDay(time)} ${localClock(time)}`;
}

function Preview({ vault, plan }: { vault: Vault; plan: Restoring }): VNode {
  const words = strings().backups;
  const groups = (['removed', 'replaced', 'added'] as const).filter((group) => plan[group].length > 0);
  return (
    <>
      <p>{words.preview(timeOf(plan))}</p>
      {groups.length === 0 && <p class="lemma-note">{words.same}</p>}
      <div class="lemma-backup-list" tabIndex={0}>
        {groups.map((group) => (
          <dl key={group} class="lemma-details">
            <dt>{`${words[group]} (${plan[group].length})`}</dt>
            {plan[group].map((path) => {
              const entry = vault.catalog.index.get(path);
              return (
                <dd key={path}>
                  {entry?.card || entry?.kind === 'episode' ? entry.title : within(vault.layout.root, path)}
                </dd>
              );
            })}
          </dl>
        ))}
      </div>
    </>
  );
}
