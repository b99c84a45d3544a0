/** Drawing lets the window catch up after this long, so a page full of blocks and formulas is never one long task. */
const SLICE_MS = 8;

let slice: { end: number; over: Promise<void> } | null = null;

/** Runs `work` now if this slice has time left, and otherwise in a later one. */
export async function paced<T>(work: () => T): Promise<Awaited<T>> {
  while (slice && performance.now() > slice.end) await slice.over;
  slice ??= {
    end: performance.now() + SLICE_MS,
    over: new Promise((resolve) => window.setTimeout(() => resolve(void (slice = null)))),
  };
  return await work();
}
