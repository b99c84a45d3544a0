import { useEffect, useState } from 'preact/hooks';
import type { MemoryService } from '../memory-service';

/** Longer than file events take to come in, so that a write and its events count as one change. */
const SETTLE_MS = 250;

/** The memory's version once it has stood a moment. Badges and hidden tabs follow it, so an answer never waits for them. */
export function useSettledVersion({ version, activity }: MemoryService): string {
  const [settled, setSettled] = useState(version);
  useEffect(() => {
    if (settled === version) return;
    const timer = window.setInterval(() => activity.isBusy || setSettled(version), SETTLE_MS);
    return () => window.clearInterval(timer);
  }, [settled, version]);
  return settled;
}
