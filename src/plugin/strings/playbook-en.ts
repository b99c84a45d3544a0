import type { AttemptOutcome } from '../../../engine/learning/playbook/record';
import { counted } from '../../../engine/text/counted';

const past = { worked: 'worked', failed: 'failed', inapplicable: 'did not apply' };

export const playbookEn = {
  label: 'Playbook',
  command: 'Suggest an approach',
  problem: 'The problem',
  placeholder: 'Describe or paste a problem…',
  empty:
    'No strategies yet. Describe a problem and record what you try: a move that works three times is proposed as one.',
  strategies: (count: number) => counted(count, 'strategy', 'strategies'),
  none: 'No strategy fits this problem. Try naming the difficulty, or record a move of your own.',
  weak: 'These share little with the problem, and may not fit.',
  exhausted: 'No other strategy fits this problem. Try a move of your own.',
  ruledOut: 'Ruled out',
  next: 'Try next',
  outcomes: { worked: 'Worked', failed: 'Failed', inapplicable: 'Not applicable' },
  here: (outcome: AttemptOutcome, isReported: boolean) =>
    `${isReported ? 'The assistant says it' : 'It'} ${past[outcome]} here`,
  tally: (outcome: AttemptOutcome, count: number) => `${past[outcome]} ${count}×`,
  reported: (tallies: string[]) => `assistant’s reports: ${tallies.join(', ')}`,
  untried: 'not tried yet',
  matched: 'Fits on',
  rescues: 'Has worked after these failed',
  alongside: 'Goes with',
  followedBy: 'When it failed, these worked',
  prefer: 'Prefer',
  avoid: 'Avoid',
  ownMove: 'A move of your own',
  ownPlaceholder: 'For example: sum by parts',
  recorded: (title: string, outcome: AttemptOutcome) => `Recorded that “${title}” ${past[outcome]}.`,
  effects: {
    promote: 'It is now a proven strategy.',
    demote: 'It keeps failing, so it is unproven again.',
    cite: 'It will be promoted once its card names a source.',
  },
  proposed: 'It has worked three times, so the inbox offers it as a strategy.',
  nextIs: (title: string) => `Try next: “${title}”.`,
};
