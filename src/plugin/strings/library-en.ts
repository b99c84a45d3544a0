import type { Standing } from '../../../engine/cards/notation';
import type { Reading } from '../../../engine/cards/work';
import { SKIP_REASONS, type Imported } from '../../../engine/learning/literature/import';
import type { Stage } from '../../../engine/learning/memos';
import { counted } from '../../../engine/text/counted';

export const libraryEn = {
  noMatch: 'Nothing matches.',
  sources: {
    label: 'Sources',
    command: 'Import literature from BibTeX',
    search: 'Title, author, year or key',
    empty:
      'Export your library from Zotero, JabRef or Google Scholar as BibTeX, and import it here. Each work becomes a card that can be recalled and cited.',
    all: 'All sources',
    status: 'Reading status',
    readings: { unread: 'Unread', reading: 'Reading', skimmed: 'Skimmed', read: 'Read' } satisfies Record<
      Reading,
      string
    >,
    marked: (title: string, status: string) => `“${title}”: ${status}.`,
    pdf: 'PDF',
    fullText: 'Note',
    cited: (count: number) => `Cited by ${counted(count, 'card')}`,
    gone: (name: string) => `${name} is no longer in the vault. Import again to find it.`,
    import: 'Import',
    inVault: 'In this vault',
    pick: 'Choose a file…',
    importing: (name: string) => `Importing ${name}…`,
    imported: ({ added, updated, merged, unchanged, skipped }: Imported) =>
      `${[counted(added, 'new source'), updated && `${updated} updated`, merged && `${merged} merged with another entry`, unchanged && `${unchanged} unchanged`, skipped.length && `${skipped.length} left out`].filter(Boolean).join(', ')}.`,
    leftOut: 'Left out',
    skipped: (line: number, key: string, reason: string) => `Line ${line}${key && `, ${key}`}: ${reason}.`,
    reasons: SKIP_REASONS,
    bringBack: 'Bring back the erased',
    kept: 'Your edits were kept',
  },
  ideas: {
    label: 'Ideas',
    search: 'Search ideas',
    add: 'New idea',
    empty: 'Ideas wait here until you polish them. Add one, or ask in a chat to keep one.',
    reminders: 'Reminders',
    stages: { inbox: 'Waiting', polishing: 'Polishing', done: 'Done' } satisfies Record<Stage, string>,
    next: { inbox: 'Start polishing', polishing: 'Mark done', done: 'Reopen' } satisfies Record<
      Stage,
      string
    >,
    toInbox: 'Back to waiting',
    workedOn: 'I worked on it today',
    moved: (title: string, stage: string) => `“${title}”: ${stage}.`,
    idle: (days: number | null) => (days === null ? 'Undated' : `Untouched for ${counted(days, 'day')}`),
    on: (day: string) => `Reminder ${day}`,
    remind: 'Remind me…',
    snoozes: { 1: 'Tomorrow', 7: 'In a week', 30: 'In 30 days' },
    pickDay: 'On a day…',
    day: 'Day of the reminder',
    noDay: 'Remove the reminder date',
    reminded: (title: string, day: string) =>
      day ? `“${title}” will come up on ${day}.` : `“${title}” has no reminder date.`,
  },
  notation: {
    label: 'Notation',
    search: 'Symbol or meaning',
    add: 'Add notation',
    empty:
      'The symbols you have settled on go here. The assistant is told them, and recall knows them by their meaning.',
    standings: { adopted: 'Adopted', candidate: 'Candidates', rejected: 'Rejected' } satisfies Record<
      Standing,
      string
    >,
    symbol: 'Symbol, such as \\mu',
    meaning: 'Meaning',
    clashes: (count: number) => `Show only the ${count} that clash`,
    clash: 'Clashes with',
    adopt: 'Adopt',
    remove: 'Remove',
    saved: (symbol: string) => `Saved ${symbol}.`,
    adopted: (symbol: string) => `Adopted ${symbol}.`,
    removed: (symbol: string) => `Removed ${symbol}.`,
    file: 'Open the whole file',
  },
};
