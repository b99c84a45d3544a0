/** A concept's standing in plain English, for the model and the terminal. */
import type { Reason } from './state';
import type { Understood } from './understanding';

const REASON_WORDS: Record<Reason, string> = {
  'open-point': 'has an open sticking point',
  forgot: 'forgotten in review',
  'said-unsure': 'the learner said they are unsure',
  'failed-check': 'failed a check',
  'seemed-lost': 'an assistant saw them struggle',
  'no-evidence': 'no evidence yet',
  resolved: 'sticking point resolved, not yet recalled on a later day',
  reviewed: 'in review, not yet recalled on a later day',
  'passed-check': 'passed a check',
  'seemed-sure': 'an assistant saw them do well',
  faded: 'known once, and due for a refresher',
  'said-understood': 'the learner said they understand it',
  recalled: 'recalled in review on a later day',
};

export function conceptLines({ name, state, reason, since, weakest, stickingPoints }: Understood): string {
  return [
    `- ${name}: ${state} (${[REASON_WORDS[reason], since].filter(Boolean).join(', ')})`,
    ...stickingPoints.map(
      ({ title, path, quote }) =>
        `  Stuck on: ${title} (${path})${quote ? `\n    "${quote.text}" (${quote.path}:${quote.line})` : ''}`,
    ),
    ...(weakest ? [`  Weakest prerequisite: ${weakest.name} (${weakest.state})`] : []),
  ].join('\n');
}
