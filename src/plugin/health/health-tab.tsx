import type { VNode } from 'preact';
import type { AuditResult } from '../../../engine/audit/audit';
import { FIRST_STEPS, isToDo, stepsOf } from '../../../engine/audit/finding';
import { groupBy } from '../../../engine/group-by';
import { useLoaded, usePanel } from '../panel/context';
import { Icon, IconButton } from '../panel/icon';
import { describeFault, strings } from '../strings';
import { Diagnostics } from './diagnostics';
import { Figures } from './figures';
import { Fold } from '../panel/fold';
import { LoadState } from '../panel/load-state';
import { Actions, FindingList, StepCard } from './step-card';

export function HealthTab({ diagnose }: { diagnose: boolean }): VNode {
  const { memory, vault } = usePanel();
  // Not `memory.version`: the audit itself raises that, by trying skipped files again.
  const { value: result, error } = useLoaded(() => memory.health.check(vault), [memory.changes]);
  const checkAgain = (): void => void memory.activity.during(() => memory.sweep());
  return (
    <div class="lemma-scroll lemma-health">
      <LoadState value={result} error={error} label={strings().health.checking} />
      {result && <Report result={result} onCheck={checkAgain} />}
      {(result ?? error) && (
        <Fold key={diagnose} label={strings().clinic.name} startsOpen={diagnose}>
          <Diagnostics />
        </Fold>
      )}
    </div>
  );
}

function Report({ result, onCheck }: { result: AuditResult; onCheck: () => void }): VNode {
  const { health } = strings();
  const { findings, warnings, overview, dismissed } = result;
  const steps = stepsOf(findings);
  const cards = steps.map((step) => <StepCard key={step.check} step={step} />);
  const information = groupBy(
    findings.filter((finding) => !isToDo(finding)),
    ({ check }) => check,
  );
  const isWell = steps.length + warnings.length === 0;
  const tone = isWell ? '' : findings[0]?.severity === 'error' ? ' is-error' : ' is-warning';
  return (
    <>
      <div class={`lemma-verdict${tone}`}>
        <Icon name={isWell ? 'circle-check' : 'circle-alert'} />
        <div>
          <h2 class="lemma-title">
            {steps.length > 0 ? health.toDo(steps.length) : isWell ? health.healthy : health.incomplete}
          </h2>
          <span class="lemma-caption">{health.checked(overview.cards, dismissed)}</span>
        </div>
        <IconButton icon="refresh-cw" label={health.checkAgain} onClick={onCheck} />
      </div>
      {warnings.length > 0 && (
        <details class="lemma-note is-warning" open={steps.length === 0}>
          <summary>{health.incomplete}</summary>
          {warnings.map((warning) => (
            <p>{describeFault(warning)}</p>
          ))}
        </details>
      )}
      {cards.slice(0, FIRST_STEPS)}
      {cards.length > FIRST_STEPS && (
        <Fold label={health.later} count={cards.length - FIRST_STEPS}>
          {cards.slice(FIRST_STEPS)}
        </Fold>
      )}
      {[...information].map(([check, own]) => (
        <Fold key={check} label={health.steps[check][0]} count={own.length}>
          <p class="lemma-caption">{health.steps[check][1]}</p>
          {check === 'old-episode' && <Actions findings={own} fixLabel={health.moveAll} />}
          <FindingList findings={own} />
        </Fold>
      ))}
      {(overview.cards > 0 || result.recall) && (
        <Fold label={health.figures} startsOpen={steps.length === 0}>
          <Figures result={result} />
        </Fold>
      )}
    </>
  );
}
