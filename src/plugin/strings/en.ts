import type { Level } from '../../../engine/cards/card';
import type { Kind } from '../../../engine/cards/layers';
import type { PolicyMode } from '../../../engine/cards/settings';
import type { Miss } from '../../../engine/recall/miss';
import type { SearchedTime } from '../../../engine/recall/recall';
import type { SkippedLog } from '../../../engine/sessions/log-source';
import type { FeedbackAction } from '../../../engine/store/feedback';
import { chatEn } from './chat-en';
import { clinicEn } from './clinic-en';
import { healthEn, healthSwitchesEn } from './health-en';
import { playbookEn } from './playbook-en';
import { libraryEn } from './library-en';
import { learningEn } from './learning-en';
import { storeEn } from './store-en';
import { counted } from '../../../engine/text/counted';

export type Wording = (path: string, line: number | undefined, english: string) => string;

export const en = {
  ...storeEn,
  ...learningEn,
  health: healthEn,
  clinic: clinicEn,
  playbook: playbookEn,
  library: libraryEn,
  name: 'Lemma Memory',
  commands: {
    ribbon: 'Open Lemma Memory',
    open: 'Open the panel',
    recallSelection: 'Recall the selection or the current note',
    setUp: 'Set up the memory folder',
    capture: 'Save conversations now',
    rescan: 'Check all files for changes',
    undo: 'Undo the last change to memory',
  },
  chat: chatEn,
  tabs: {
    memory: 'Memory',
    chat: 'Chat',
    learn: 'Learn',
    inbox: 'Inbox',
    timeline: 'Timeline',
    health: 'Health',
  },
  status: {
    opening: 'Opening…',
    loading: 'Loading…',
    indexing: (done: number, total: number) => `Reading your notes: ${done} of ${total}`,
    rescanned: 'All files are checked, and recall is up to date.',
    pause: 'Pause',
    resume: 'Resume',
    retry: 'Try again',
    skipped: (count: number) => `${counted(count, 'file')} left out`,
  },
  search: {
    label: 'Recall',
    placeholder: 'Ask in your own words…',
    clear: 'Clear',
    filter: 'Show',
    everything: 'Everything',
    review: 'Needs review',
    retired: 'Out of date',
    archived: 'Archived',
    results: (count: number) => counted(count, 'match', 'matches'),
    items: (count: number) => counted(count, 'item'),
    more: (count: number) => `Show more (${count})`,
    empty: 'No memories yet. Your notes can be recalled already: type a question above.',
    emptyFilter: 'Nothing here. Choose “Everything” above to see the rest.',
    weak: 'These share only a little with your question, and may be coincidence.',
    misses: {
      words: 'Nothing matches. Try fewer words, a synonym, or the other language.',
      'no-terms': 'That has only common words. Try naming the subject.',
      filter: 'Nothing under this filter, but there are matches elsewhere.',
      time: 'Nothing in that time, but there are matches outside it.',
      event: 'Nothing under that event.',
      boundary: 'The closest cards say that they do not apply to this case.',
      empty: 'There are no notes or memories to search yet.',
    } satisfies Record<Miss['cause'], string>,
    unknown: (words: string[]) => `Not in your vault: ${words.join(', ')}`,
    time: ({ from, to, phrase, widened }: SearchedTime) => {
      const span = from === to ? (from ?? 'all times') : `${from} to ${to}`;
      return widened ? `Nothing good in “${phrase}”, so this covers ${span}.` : `Favouring ${span}.`;
    },
    readAs: (typed: string, read: string) => `Read “${typed}” as “${read}”.`,
    didYouMean: 'Did you mean',
    showEverything: 'Search everything',
    setAside: 'Set aside',
    notWhen: (phrases: string[]) => `Does not apply when: ${phrases.join('; ')}`,
  },
  kinds: {
    note: 'Note',
    record: 'Record',
    template: 'Template',
    strategy: 'Strategy',
    memo: 'Idea',
    source: 'Source',
    topic: 'Topic',
    theorem: 'Theorem',
    concept: 'Concept',
    'sticking-point': 'Sticking point',
    flashcard: 'Flashcard',
    episode: 'Conversation',
    profile: 'Profile',
    notation: 'Notation',
    working: 'Working notes',
    memory: 'Other memory',
    'topic-index': 'Topic list',
    'theorem-index': 'Theorem list',
    'episode-index': 'Conversation list',
  } satisfies Record<Kind, string>,
  speakers: { User: 'You', Assistant: 'Assistant', Unknown: 'Unknown' },
  levels: {
    'single-source': 'Unconfirmed',
    'cross-referenced': 'Cross-checked',
    'user-confirmed': 'Confirmed by you',
  } satisfies Record<Level, string>,
  card: {
    candidate: 'Unproven',
    uses: (count: number) => (count === 0 ? 'Not used yet' : `Used ${counted(count, 'time')}`),
    source: 'From',
    noSource: 'No source',
    problem: (line: number) => `Line ${line} of its fields is not valid`,
    right: 'Right',
    wrong: 'Wrong',
    rightHint: 'This is right: rank it higher',
    wrongHint: 'This is wrong: rank it lower',
    more: 'More actions',
    edit: 'Edit',
    notForQuestion: 'Not for this question',
    notWhen: 'Does not apply when…',
    notWhenPlaceholder: 'For example: the chain is periodic',
    stale: 'Out of date',
    archive: 'Archive',
    restore: 'Restore',
    copyPath: 'Copy path',
    back: 'Back',
    moves: 'Moves',
    prefer: 'Prefer',
    avoid: 'Avoid',
    boundary: 'Does not apply when',
    principle: 'Principle',
    blank: 'Nothing written yet.',
    image: 'Image, not loaded',
    savedImage: 'A picture from the conversation',
    missingImage: 'The picture that was here is missing.',
    missingLink: (target: string) => `There is no file called “${target}”.`,
    earlier: 'Show earlier text',
    later: 'Show later text',
  },
  capture: {
    automatic: 'Save conversations automatically',
    sources: 'Those held in this vault with dsh, Claude Code, Codex or Copilot.',
    sourcesOnMobile: 'Copilot’s saved chats. Other agents’ logs need the desktop app.',
    now: 'Save now',
    unsaved: (count: number) => (count === 0 ? 'Nothing unsaved' : `${count} unsaved`),
    saving: (done: number, total: number) => `Saving ${done} of ${total}`,
    captured: (messages: number, sessions: number) =>
      `Saved ${counted(messages, 'message')} from ${counted(sessions, 'conversation')}.`,
    nothing: 'Nothing new to save.',
    empty: 'No conversations are saved yet. Start one in the Chat tab, or choose “Save now”.',
    skipped: ({ path, line, reason }: SkippedLog) => `${path}${line ? `:${line}` : ''}: ${reason}`,
    undated: 'Undated',
    size: (conversations: number, messages: number) =>
      counted(conversations, 'conversation') + (messages > 0 ? `, ${counted(messages, 'message')}` : ''),
  },
  thread: {
    continue: 'Continue',
    states: { done: 'looks finished', abandoned: 'looks given up' },
    summary: (decided: number, open: number, gone: number) =>
      `${decided} decided, ${open} open${gone > 0 ? `, ${counted(gone, 'file')} gone` : ''}`,
    task: 'Task',
    decided: 'Decided',
    why: (reason: string) => `Why: ${reason}`,
    replaced: 'Replaced later',
    noReason: 'No reason was stated.',
    constraints: 'Constraints',
    outcomes: 'Outcomes',
    open: 'Still open',
    cited: 'Cited files',
    references: { valid: 'Exists', gone: 'Gone', unknown: 'Could not check' },
    latest: (shown: number, total: number) => `last ${shown} of ${total}`,
  },
  editor: {
    text: 'Text',
    fields: 'Fields',
    save: 'Save',
    cancel: 'Cancel',
    stale: 'This file changed while you were editing, so it was not saved. Your text is still here.',
    gone: 'This file was moved or deleted while you were editing. Your text is still here to copy.',
    current: 'The file as it is now',
    overwrite: 'Save mine instead',
    unsaved: 'Unsaved edit',
  },
  receipts: {
    undo: 'Undo',
    dismiss: 'Dismiss',
    undone: 'Undone.',
    saved: 'Saved.',
    settings: 'Settings saved.',
    setUp: (root: string) => `Your memory is in ${root}.`,
    boundary: (title: string, phrase: string) =>
      `“${title}” will be set aside when you ask about “${phrase}”.`,
    feedback: {
      confirm: (title) => `“${title}” is marked right and will rank higher.`,
      wrong: (title) => `“${title}” is marked wrong and ranks lower until you mark it right.`,
      inapplicable: (title) => `“${title}” ranks lower for this question only.`,
      stale: (title) => `“${title}” is out of date and will not be recalled.`,
      archive: (title) => `“${title}” is archived.`,
      restore: (title) => `“${title}” is restored.`,
    } as Record<FeedbackAction, (title: string) => string>,
  },
  setup: {
    title: 'Set up your memory',
    intro: 'Memories are Markdown files in this vault. Recall works offline.',
    existing: (root: string) => `Found your memory in ${root}. Existing files stay as they are.`,
    question: 'When an assistant learns something worth keeping',
    auto: 'Remember it, and let me undo',
    ask: 'Ask me each time',
    sync: 'I use Obsidian Sync',
    syncHint: (folder: string) =>
      `Sync skips hidden folders, so your memory will be in a visible one, “${folder}”.`,
    start: 'Set up',
    later: 'Not now',
  },
  policyModes: { auto: 'Remember, with undo', ask: 'Ask each time', off: 'Never' } satisfies Record<
    PolicyMode,
    string
  >,
  settings: {
    language: { name: 'Language', desc: 'Command names follow Obsidian’s language.' },
    languages: { auto: 'Same as Obsidian', en: 'English', zh: '中文' },
    moveToVisible: 'Move memory to a visible folder',
    moveToHidden: 'Move memory back to the hidden folder',
    hiddenFolder: (visible: string) =>
      `It is in .deepseek, which Obsidian Sync skips. This moves it to “${visible}”.`,
    visibleFolder: (root: string) =>
      `It is in “${root}”, which Obsidian Sync carries. The hidden .deepseek is not synced.`,
    exclude: {
      name: 'Never read',
      desc: 'Folders, notes or patterns, one to a line. Obsidian’s own excluded files are left out as well.',
    },
    captureHeading: 'Conversations',
    briefingHeading: 'What an assistant is told',
    switches: {
      ...healthSwitchesEn,
      sessionCapture: {
        name: 'Save automatically',
        desc: 'Reads the logs that dsh, Claude Code and Codex keep for this vault, outside it.',
      },
      captureSubagents: {
        name: 'Include sub-agents',
        desc: 'The side conversations that an agent starts by itself.',
      },
      enabled: {
        name: 'Use memory',
        desc: 'When off, nothing is briefed or saved automatically. Recall still works.',
      },
      dialogueIndex: {
        name: 'Past conversations',
        desc: 'Brief it with passages from earlier conversations.',
      },
      reminders: { name: 'Idea reminders', desc: 'Mention ideas that are relevant, or have waited long.' },
    },
    budget: { name: 'Briefing size', desc: 'A larger briefing costs more on every turn.' },
    budgets: { compact: 'Compact', standard: 'Standard', rich: 'Rich' },
    policyHeading: 'What an assistant may remember',
    policy: {
      fact: { name: 'Facts', desc: 'Facts, events and instructions.' },
      preference: { name: 'Preferences', desc: 'How you learn, and your notation.' },
      idea: { name: 'Ideas', desc: 'Thoughts to come back to.' },
      structure: { name: 'Methods and results', desc: 'Strategies, templates, topics and theorems.' },
    },
  },
  errors: {
    cache: (reason: string) => `The index could not be saved, so the next start will be slower. ${reason}`,
    byCode: {} as Record<string, Wording | undefined>,
  },
};

export type Strings = typeof en;
