import type { VNode } from 'preact';
import type { Activity } from '../activity';
import { useAnnouncements } from './use-announcements';

/** A line along the top of the panel: a click has been heard, and its answer is on the way. */
export function WorkingLine(): VNode {
  return <span class="lemma-working" aria-hidden="true" />;
}

export function Working({ activity }: { activity: Activity }): VNode | null {
  useAnnouncements(activity);
  return activity.isBusy ? <WorkingLine /> : null;
}
