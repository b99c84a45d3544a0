import type { VNode } from 'preact';
import { strings } from '../strings';
import { usePanel, type Loaded } from './context';
import { WorkingLine } from './working';

interface Props extends Loaded<unknown> {
  label?: string;
  /** For what does not load again when the files are swept. */
  onRetry?: () => void;
}

/** What stands in for a value that has not come: that it is on its way, or why it failed. */
export function LoadState({ value, error, label, onRetry }: Props): VNode | null {
  const { memory } = usePanel();
  const { status } = strings();
  if (error !== undefined)
    return (
      <div class="lemma-note is-error" role="alert">
        <p>{error}</p>
        <button onClick={onRetry ?? (() => void memory.sweep())}>{status.retry}</button>
      </div>
    );
  if (value !== undefined) return null;
  return (
    <>
      <WorkingLine />
      <p class="lemma-loading">{label ?? status.loading}</p>
    </>
  );
}
