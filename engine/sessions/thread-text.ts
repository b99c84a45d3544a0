/** A thread in words, for a terminal or a model. */
import { localDay } from '../text/dates';
import type { Resumed } from './resume';
import type { Quote } from './thread';

const MOST = 10;
const STATES = { valid: 'valid', gone: 'gone', unknown: 'could not check' };

export function resumedText({ thread, others, hint }: Resumed): string {
  if (!thread) return hint ?? '';
  const cite = ({ quote, path, line }: Quote): string =>
    `"${quote.replace(/\s+/g, ' ')}" (${path === thread.path ? 'line ' : `${path}:`}${line})`;
  const list = (heading: string, items: string[]): string => {
    const cut = items.length > MOST ? [`${items.length - MOST} earlier ones are in ${thread.path}`] : [];
    return items.length > 0
      ? [`${heading}:`, ...[...cut, ...items.slice(-MOST)].map((item) => `- ${item}`)].join('\n')
      : '';
  };
  const state = thread.basis ? `${thread.state}, going by ${cite(thread.basis)}` : 'in progress';
  return [
    hint,
    `${thread.title}\n${[thread.path, thread.updated && localDay(Date.parse(thread.updated)), state].filter(Boolean).join(' · ')}`,
    thread.task && `Task: ${cite(thread.task)}`,
    list(
      'Decided',
      thread.decisions.map(
        ({ reason, replacedBy, ...decision }) =>
          `${cite(decision)}\n  Why: ${reason ?? 'not stated'}${replacedBy ? `\n  Later replaced by: ${cite(replacedBy)}` : ''}`,
      ),
    ),
    list('Constraints', thread.constraints.map(cite)),
    list('Outcomes', thread.outcomes.map(cite)),
    list('Still open', thread.open.map(cite)),
    list(
      'Cited',
      thread.references.map(({ target, state: found }) => `${target}: ${STATES[found]}`),
    ),
    thread.start && thread.state === 'active' && `Start from: ${cite(thread.start)}`,
    list(
      'Other conversations',
      others.map(({ title, path }) => `${title} (${path})`),
    ),
  ]
    .filter(Boolean)
    .join('\n\n');
}
