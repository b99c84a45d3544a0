/** The palette's commands, and those that a selection's menu offers too. */
import type { Plugin } from 'obsidian';
import { conceptOfNote } from '../../engine/learning/tutor/start';
import { titleFrom } from '../../engine/sessions/episode';
import { exportForAnki, putInReview } from './learn/learn-actions';
import type { MemoryService } from './memory-service';
import { askPanel, openPanel } from './panel-view';
import type { PanelRequest } from './panel/request';
import { strings } from './strings';

/** The open note, and what is selected in it. Either may be empty. */
interface Place {
  note: string;
  selection: string;
}

interface Command {
  name: string;
  isAvailable?: (place: Place) => boolean;
  /** With one, it is in the editor's menu whenever something is selected. */
  icon?: string;
  run: (place: Place) => Promise<unknown>;
}

const hasNote = ({ note }: Place): boolean => note !== '';
const hasSelection = ({ selection }: Place): boolean => selection !== '';

function commandsOf(memory: MemoryService): Record<string, Command> {
  const {
    commands: names,
    store,
    chat,
    playbook,
    tutor,
    concepts,
    review,
    library,
    health,
    backups,
  } = strings();
  const ask = (request: PanelRequest): Promise<void> => askPanel(memory, request);
  const learn = (request: PanelRequest): Promise<void> => ask({ tab: 'learn', ...request });
  const inView = (work: Promise<unknown>): Promise<unknown> => Promise.all([openPanel(memory.app), work]);
  // An excluded note is not so much as named to the memory.
  const cited = (note: string): string[] => (memory.vault?.catalog.index.get(note) ? [note] : []);
  const subject = ({ selection }: Place): string =>
    selection || (memory.app.workspace.getActiveFile()?.basename ?? '');
  return {
    open: { name: names.open, run: () => ask({}) },
    'recall-selection': {
      name: names.recallSelection,
      isAvailable: (place) => subject(place) !== '',
      run: (place) => ask({ query: subject(place) }),
    },
    'remember-selection': {
      name: store.rememberSelection,
      isAvailable: hasSelection,
      run: ({ note, selection }) =>
        ask({ remember: { title: titleFrom(selection), text: selection, source: cited(note) } }),
    },
    chat: { name: chat.command, run: () => ask({ tab: 'chat' }) },
    'suggest-approach': {
      name: playbook.command,
      icon: 'lightbulb',
      run: ({ note, selection }) =>
        learn({ section: 'playbook', problem: { problem: selection, source: cited(note)[0] } }),
    },
    tutor: {
      name: tutor.command,
      icon: 'graduation-cap',
      isAvailable: hasNote,
      run: ({ note, selection }) => memory.tutor.start({ note }, selection),
    },
    stuck: {
      name: concepts.stuckOnSelection,
      icon: 'circle-help',
      isAvailable: hasSelection,
      run: async ({ note, selection: quote }) => {
        const [source] = cited(note);
        const origin = source && {
          source,
          quote,
          concept: (await conceptOfNote(memory.vault!, source)).name,
        };
        return learn({ section: 'concepts', stuck: { title: '', ...origin } });
      },
    },
    review: { name: review.command, run: () => learn({ section: 'review' }) },
    'review-selection': {
      name: review.addSelection,
      icon: 'layers',
      isAvailable: hasSelection,
      run: ({ note, selection }) =>
        learn({ section: 'review', remember: { title: '', text: selection, source: cited(note) } }),
    },
    'review-note': {
      name: review.addNote,
      isAvailable: hasNote,
      run: ({ note }) => inView(putInReview(memory, note)),
    },
    'export-anki': { name: review.exportAnki, run: () => inView(exportForAnki(memory)) },
    'import-bib': {
      name: library.sources.command,
      run: () => {
        memory.bibImport.choose(true);
        return learn({ section: 'sources' });
      },
    },
    'set-up': { name: names.setUp, run: () => ask({ setUp: true, query: '' }) },
    capture: { name: names.capture, run: () => inView(memory.conversations.saveNow()) },
    audit: { name: health.command, run: () => ask({ tab: 'health' }) },
    fix: { name: health.fixCommand, run: () => ask({ tab: 'health' }).then(() => memory.health.fixSafely()) },
    clinic: { name: health.clinicCommand, run: () => ask({ tab: 'health', diagnose: true }) },
    backups: { name: backups.name, run: () => showBackups(memory) },
    rescan: { name: names.rescan, run: () => inView(memory.rescan()) },
    undo: {
      name: names.undo,
      isAvailable: () => memory.lastReceipt !== null,
      run: () => inView(memory.undo(memory.lastReceipt!)),
    },
  };
}

export function addCommands(plugin: Plugin, memory: MemoryService): void {
  const { workspace } = plugin.app;
  for (const [id, { name, isAvailable, run }] of Object.entries(commandsOf(memory))) {
    plugin.addCommand({
      id,
      name,
      checkCallback: (checking) => {
        const file = workspace.getActiveFile();
        const place = {
          note: file?.extension === 'md' ? file.path : '',
          selection: memory.chat.editor()?.getSelection().trim() ?? '',
        };
        if (isAvailable?.(place) === false) return false;
        if (!checking) void run(place);
        return true;
      },
    });
  }
  plugin.registerEvent(
    workspace.on('editor-menu', (menu, editor, { file }) => {
      const place = { note: file?.path ?? '', selection: editor.getSelection().trim() };
      for (const { name, icon, isAvailable, run } of hasSelection(place)
        ? Object.values(commandsOf(memory))
        : []) {
        if (icon && isAvailable?.(place) !== false)
          menu.addItem((item) =>
            item
              .setTitle(name)
              .setIcon(icon)
              .onClick(() => run(place)),
          );
      }
    }),
  );
}

/** The zip library fills its tables as it loads, which need not hold up Obsidian's start. */
export async function showBackups(memory: MemoryService): Promise<void> {
  await (await import('./backup-modal')).openBackups(memory);
}
