import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Activity } from '../activity';

/** A line along the top of the panel: a click has been heard, and its answer is on the way. */
export function WorkingLine(): VNode {
  return <span class="lemma-working" aria-hidden="true" />;
}

export function Working({ activity }: { activity: Activity }): VNode | null {
  const [, redraw] = useState(0);
  useLayoutEffect(() => activity.subscribe(() => redraw((count) => count + 1)), [activity]);
  return activity.isBusy ? <WorkingLine /> : null;
}
