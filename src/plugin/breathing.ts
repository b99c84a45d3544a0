import type { Host } from '../../engine/host';

/** Well inside one frame's worth of noticeable delay. */
const SLICE_MS = 10;

/** Cuts long work into slices. `interrupt` may throw to end it, or give a promise to hold it. */
export function breathing(interrupt: Host['breathe']): Host['breathe'] {
  let sliceEnd = 0;
  return () => {
    const held = interrupt();
    if (held || performance.now() < sliceEnd) return held;
    // A message, unlike a timer, is not held back for a second while the window is hidden.
    return new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => {
        port1.close();
        sliceEnd = performance.now() + SLICE_MS;
        resolve();
      };
      port2.postMessage(null);
    });
  };
}
