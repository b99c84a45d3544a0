import { useLayoutEffect, useState } from 'preact/hooks';
import type { Announcer } from '../announcer';

/** Draws the component again whenever `source` announces a change. */
export function useAnnouncements(source: Announcer): void {
  const [, redraw] = useState(0);
  useLayoutEffect(() => source.subscribe(() => redraw((count) => count + 1)), [source]);
}
