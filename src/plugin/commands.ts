import type { Plugin } from 'obsidian';
import { titleFrom } from '../../engine/sessions/episode';
import { openBackups } from './backup-modal';
import type { MemoryService } from './memory-service';
import { openPanel } from './panel-view';
import { strings } from './strings';

export async function askPanel(memory: MemoryService, request: MemoryService['request']): Promise<void> {
  await openPanel(memory.app);
  memory.request = request;
  memory.announce();
}

export function addCommands(plugin: Plugin, memory: MemoryService): void {
  const names = strings().commands;
  const { workspace } = plugin.app;
  const add = (
    id: string,
    name: string,
    run: () => Promise<unknown>,
    isAvailable = (): boolean => true,
  ): void => {
    plugin.addCommand({
      id,
      name,
      checkCallback: (checking) => {
        if (!checking && isAvailable()) void run();
        return isAvailable();
      },
    });
  };
  const subject = (): string =>
    workspace.activeEditor?.editor?.getSelection().trim() || (workspace.getActiveFile()?.basename ?? '');

  add('open', names.open, () => askPanel(memory, {}));
  add(
    'recall-selection',
    names.recallSelection,
    () => askPanel(memory, { query: subject() }),
    () => subject() !== '',
  );
  const selection = (): string => workspace.activeEditor?.editor?.getSelection().trim() ?? '';
  add(
    'remember-selection',
    strings().store.rememberSelection,
    () => {
      const note = workspace.getActiveFile()?.path;
      const source = note && memory.vault?.catalog.index.get(note) ? [note] : [];
      return askPanel(memory, { remember: { title: titleFrom(selection()), text: selection(), source } });
    },
    () => selection() !== '',
  );
  const suggest = (problem: string, source?: string): Promise<void> =>
    askPanel(memory, { tab: 'learn', section: 'playbook', problem: { problem, source } });
  add('suggest-approach', strings().playbook.command, () =>
    suggest(selection(), workspace.getActiveFile()?.path),
  );
  plugin.registerEvent(
    workspace.on('editor-menu', (menu, editor, { file }) => {
      if (!editor.somethingSelected()) return;
      menu.addItem((item) =>
        item
          .setTitle(strings().playbook.command)
          .setIcon('lightbulb')
          .onClick(() => suggest(editor.getSelection().trim(), file?.path)),
      );
    }),
  );
  add('chat', strings().chat.command, () => askPanel(memory, { tab: 'chat' }));
  add('set-up', names.setUp, () => askPanel(memory, { setUp: true }));
  add('capture', names.capture, () => Promise.all([openPanel(plugin.app), memory.conversations.saveNow()]));
  add('import-bib', strings().library.sources.command, () => {
    memory.bibImport.choose(true);
    return askPanel(memory, { tab: 'learn', section: 'sources' });
  });
  add('audit', strings().health.command, () => askPanel(memory, { tab: 'health' }));
  add('backups', strings().backups.name, () => openBackups(memory));
  add('fix', strings().health.fixCommand, () =>
    askPanel(memory, { tab: 'health' }).then(() => memory.health.fixSafely()),
  );
  add('clinic', strings().health.clinicCommand, () => askPanel(memory, { tab: 'health', diagnose: true }));
  add('rescan', names.rescan, () => memory.sweep());
  add(
    'undo',
    names.undo,
    () => Promise.all([openPanel(plugin.app), memory.undo(memory.lastReceipt!)]),
    () => memory.lastReceipt !== null,
  );
}
