import type { Fitness } from '../../../engine/audit/query-log';
import { CHECK_WORDS, FIX_WORDS, SAFE_FIX_WORDS } from '../../../engine/audit/wording';

const plural = (count: number): string => (count === 1 ? '' : 's');

export const healthEn = {
  command: "Check the memory's health",
  fixCommand: 'Apply the safe fixes to the memory',
  clinicCommand: "Diagnose agents' sessions",
  nothingSafe: 'There is nothing to fix safely.',
  moveAll: 'Move all',
  linkedFrom: (count: number) => `${count} cards link to it`,
  checking: 'Checking…',
  checkAgain: 'Check again',
  healthy: 'Your memory is healthy',
  incomplete: 'The check is incomplete',
  toDo: (count: number) => `${count} thing${plural(count)} to do`,
  checked: (cards: number, dismissed: number) =>
    `${cards} card${plural(cards)} checked${dismissed > 0 ? `, ${dismissed} dismissed` : ''}`,
  steps: { ...CHECK_WORDS, 'safe-fixes': SAFE_FIX_WORDS },
  fixes: FIX_WORDS,
  show: 'Show',
  hide: 'Hide',
  isNew: 'New',
  line: (line: number) => `line ${line}`,
  see: 'See: ',
  fixAll: 'Fix all',
  preview: 'Preview',
  changes: { edited: 'changes', added: 'is added', removed: 'is removed' },
  dismiss: 'Dismiss',
  dismissAll: 'Dismiss all',
  later: 'Can wait',
  fixed: (count: number) => `Fixed ${count} finding${plural(count)}.`,
  dismissed: 'Dismissed, until the evidence changes.',
  archived: (count: number) => `Archived ${count} file${plural(count)} that went unused for 90 days.`,
  figures: 'Figures',
  trust: 'Trust by layer',
  uses: 'Cards read by an assistant, by week',
  trend: 'Open findings, by day',
  most: (count: number) => `at most ${count}`,
  highlights: {
    strong: 'Proven in use',
    hubs: 'Most linked to',
    antipatterns: 'Pitfalls',
    archiveCandidates: 'Least needed',
  },
  techniques: 'Techniques that keep coming up',
  recall: 'Recall',
  fitness: ({ queries, missShare, medianMs, p95Ms }: Fitness) =>
    `Searches: ${queries}, of which ${Math.round(missShare * 100)}% missed. Half take ${medianMs} ms or less, and 95% take ${p95Ms} ms or less.`,
  neverFound: 'Often asked, never found',
};

export const healthSwitchesEn = {
  audit: {
    name: 'Check daily',
    desc: 'Audits the memory while you are away, and tells an assistant what to doubt.',
  },
  autoArchive: {
    name: 'Archive unused cards',
    desc: 'Unconfirmed cards that nothing has used or relied on for 90 days, and conversations as old, which are still recalled. You can bring them back.',
  },
  queryLog: {
    name: 'Keep search statistics',
    desc: 'On this device only. Words are kept only for repeated misses.',
  },
};
