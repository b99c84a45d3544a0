/** What a learner does with the open note or a selection in it, from the palette and the editor's menu. */
import type { Plugin } from 'obsidian';
import { conceptOfNote } from '../../../engine/learning/tutor/start';
import { askPanel } from '../commands';
import type { MemoryService } from '../memory-service';
import { openPanel } from '../panel-view';
import { strings } from '../strings';
import { exportForAnki, putInReview } from './learn-actions';

interface NoteAction {
  id: string;
  name: () => string;
  icon: string;
  selection: 'needed' | 'optional' | 'none';
  run: (memory: MemoryService, note: string, selection: string) => Promise<unknown>;
}

/** A note that is excluded is not cited, and not so much as named to the memory. */
const cited = ({ vault }: MemoryService, note: string): string[] =>
  vault?.catalog.index.get(note) ? [note] : [];

const NOTE_ACTIONS: NoteAction[] = [
  {
    id: 'tutor',
    name: () => strings().tutor.command,
    icon: 'graduation-cap',
    selection: 'optional',
    run: (memory, note, selection) => memory.tutor.start({ note }, selection),
  },
  {
    id: 'stuck',
    name: () => strings().concepts.stuckOnSelection,
    icon: 'circle-help',
    selection: 'needed',
    run: async (memory, note, quote) => {
      const [source] = cited(memory, note);
      const origin = source && { source, quote, concept: (await conceptOfNote(memory.vault!, source)).name };
      return askPanel(memory, { tab: 'learn', section: 'concepts', stuck: { title: '', ...origin } });
    },
  },
  {
    id: 'review-selection',
    name: () => strings().review.addSelection,
    icon: 'layers',
    selection: 'needed',
    run: (memory, note, text) =>
      askPanel(memory, {
        tab: 'learn',
        section: 'review',
        remember: { title: '', text, source: cited(memory, note) },
      }),
  },
  {
    id: 'review-note',
    name: () => strings().review.addNote,
    icon: 'layers',
    selection: 'none',
    run: (memory, note) => Promise.all([openPanel(memory.app), putInReview(memory, note)]),
  },
];

export function addLearnCommands(plugin: Plugin, memory: MemoryService): void {
  const { workspace } = plugin.app;
  const { review } = strings();
  plugin.addCommand({
    id: 'review',
    name: review.command,
    callback: () => askPanel(memory, { tab: 'learn', section: 'review' }),
  });
  plugin.addCommand({
    id: 'export-anki',
    name: review.exportAnki,
    callback: () => Promise.all([openPanel(memory.app), exportForAnki(memory)]),
  });
  for (const { id, name, selection: wants, run } of NOTE_ACTIONS) {
    plugin.addCommand({
      id,
      name: name(),
      checkCallback: (checking) => {
        const note = workspace.getActiveFile();
        const selection = memory.chat.editor()?.getSelection().trim() ?? '';
        if (note?.extension !== 'md' || (wants === 'needed' && selection === '')) return false;
        if (!checking) void run(memory, note.path, selection);
        return true;
      },
    });
  }
  plugin.registerEvent(
    workspace.on('editor-menu', (menu, editor, { file }) => {
      const selection = editor.getSelection().trim();
      if (!file || selection === '') return;
      for (const { name, icon, selection: wants, run } of NOTE_ACTIONS)
        if (wants !== 'none')
          menu.addItem((item) =>
            item
              .setTitle(name())
              .setIcon(icon)
              .onClick(() => run(memory, file.path, selection)),
          );
    }),
  );
}
