import type { VNode } from 'preact';
import { eventLabels } from '../../../engine/recall/events';
import { strings } from '../strings';
import { usePanel } from './context';

export interface Period {
  from?: string;
  to?: string;
  event?: string;
  asOf?: string;
}

interface Props {
  period: Period;
  onChange: (period: Period) => void;
  /** What is out of recall cannot be narrowed by time. */
  canNarrow: boolean;
}

export function PeriodOptions({ period, onChange, canNarrow }: Props): VNode {
  const words = strings().period;
  const events = eventLabels(usePanel().vault.catalog.index);
  const set = (key: keyof Period) => (event: { currentTarget: { value: string } }) =>
    onChange({ ...period, [key]: event.currentTarget.value || undefined });
  const day = (key: 'from' | 'to' | 'asOf'): VNode => (
    <label key={key}>
      {words[key]}
      <input type="date" max="9999-12-31" defaultValue={period[key]} onChange={set(key)} />
    </label>
  );
  return (
    <div class="lemma-period">
      {canNarrow && [day('from'), day('to')]}
      {day('asOf')}
      {canNarrow && events.length > 0 && (
        <label>
          {words.event}
          <select class="dropdown" value={period.event ?? ''} onChange={set('event')}>
            <option value="">{words.anyEvent}</option>
            {events.map((label) => (
              <option key={label} value={label}>
                {label}
              </option>
            ))}
          </select>
        </label>
      )}
    </div>
  );
}
