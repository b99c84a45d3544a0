import type { VNode } from 'preact';
import { strings } from '../strings';
import { usePanel, type Loaded } from './context';

/** What stands in for a value that has not come: that it is on its way, or why it failed. */
export function LoadState({ value, error, label }: Loaded<unknown> & { label?: string }): VNode | null {
  const { memory } = usePanel();
  const { status } = strings();
  if (error !== undefined)
    return (
      <div class="lemma-note is-error" role="alert">
        <p>{error}</p>
        <button onClick={() => void memory.sweep()}>{status.retry}</button>
      </div>
    );
  return value === undefined ? <p class="lemma-loading">{label ?? status.loading}</p> : null;
}
