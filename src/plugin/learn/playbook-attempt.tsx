import type { VNode } from 'preact';
import { recordAttempt, type AttemptRequest } from '../../../engine/learning/playbook/attempts';
import { OUTCOMES, type AttemptOutcome } from '../../../engine/learning/playbook/record';
import type { MemoryService, Report } from '../memory-service';
import { usePanel } from '../panel/context';
import { strings } from '../strings';

export type Problem = Pick<AttemptRequest, 'problem' | 'source'>;

/** Records it as the user's word, and gives what was shown; `null` if it was refused. */
export async function attempt(
  memory: MemoryService,
  request: AttemptRequest,
): Promise<Required<Pick<Report, 'text' | 'receipt'>> | null> {
  const { playbook } = strings();
  let shown = null;
  await memory.act(
    (vault) => {
      // The note may have gone since the problem was taken from it.
      const source = vault.catalog.index.get(request.source ?? '')?.path;
      return recordAttempt(vault, { ...request, source }, 'user');
    },
    (receipt) => {
      const { title, outcome, effect, proposal, next } = receipt;
      const sentences = [
        playbook.recorded(title, outcome),
        effect && playbook.effects[effect],
        proposal && playbook.proposed,
        next && playbook.nextIs(next.title),
      ];
      return (shown = { text: sentences.filter(Boolean).join(' ').replaceAll('。 ', '。'), receipt });
    },
  );
  return shown;
}

interface Props extends Problem {
  move: string;
  given?: AttemptOutcome;
  onRecorded?: () => void;
}

export function Outcomes({ given, onRecorded, ...request }: Props): VNode {
  const { memory } = usePanel();
  const give = async (outcome: AttemptOutcome): Promise<unknown> =>
    (await attempt(memory, { ...request, outcome })) && onRecorded?.();
  return (
    <div class="lemma-actions">
      {OUTCOMES.map((outcome) => (
        <button
          class={outcome === 'worked' ? 'is-right' : 'is-wrong'}
          aria-pressed={given === outcome}
          disabled={request.move.trim() === ''}
          // The next strategy moves into the same place, where a double click would judge it too.
          onClick={(event) => event.detail <= 1 && void give(outcome)}
        >
          {strings().playbook.outcomes[outcome]}
        </button>
      ))}
    </div>
  );
}
