/** Reasons and next moves in English, for the command line and for a model. */
import { counted } from '../../text/counted';
import type { Partner } from './pairs';
import { OUTCOMES, type MoveRecord, type Tally } from './record';
import type { Approach, Suggestion } from './suggest';

export const OUTCOME_WORDS = { worked: 'worked', failed: 'failed', inapplicable: 'did not apply' };
const MOST_PARTNERS = 3;

function tallyWords(tally: Tally): string {
  return OUTCOMES.filter((outcome) => tally[outcome] > 0)
    .map((outcome) => `${OUTCOME_WORDS[outcome]} ${counted(tally[outcome], 'time')}`)
    .join(', ');
}

function recordWords(record: MoveRecord): string {
  const reported = tallyWords(record.reported);
  return [tallyWords(record), reported && `by an assistant's report, ${reported}`].filter(Boolean).join('; ');
}

const partnerWords = (partners: readonly Partner[]): string =>
  partners
    .slice(0, MOST_PARTNERS)
    .map(({ title, count }) => `"${title}" (${counted(count, 'problem')})`)
    .join(', ');

/** By label; empty where there is nothing to say. */
export function reasonsOf(one: Suggestion): Record<string, string> {
  const { tried } = one;
  return {
    'On this problem': tried
      ? `${OUTCOME_WORDS[tried.outcome]} on ${tried.day}${tried.actor === 'user' ? '' : ", by an assistant's report"}`
      : '',
    'Fits on': one.matched.join(', '),
    'Has worked after the failure of': partnerWords(one.rescues),
    Record: recordWords(one.record),
    'Goes with': partnerWords(one.alongside),
    'When it failed, these worked': partnerWords(one.followedBy),
  };
}

export function nextMoveWords({ isStuck, next }: Approach): string | undefined {
  if (!next) return isStuck ? 'No other strategy fits this problem.' : undefined;
  const why =
    next.rescues.length > 0 ? `, which has worked after the failure of ${partnerWords(next.rescues)}` : '';
  return `Next move${next.status === 'candidate' ? ', unproven' : ''}: "${next.title}" (${next.path})${why}.`;
}
