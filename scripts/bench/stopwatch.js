/** Times an input in Chromium, from its event to the frame that shows its answer. */
import { setTimeout as pause } from 'node:timers/promises';

const PATIENCE_MS = 60_000;
/** Longer than the plugin waits for file events and then for its badges, so that the redraws which they cause are counted. */
const AFTER_EVENT_MS = 500;
const REST_MS = 40;
const RESTING_CPU_MS = 5;

/** Runs in the page. */
function install(patience) {
  const bridge = { calls: 0, waiting: 0, since: 0, ms: 0, eventAt: 0 };
  const { sendToDisk, receiveFromDisk } = window;
  const count = (change) => {
    if (bridge.waiting > 0) bridge.ms += performance.now() - bridge.since;
    bridge.since = performance.now();
    bridge.waiting = Math.max(0, bridge.waiting + change);
  };
  window.sendToDisk = (json) => {
    const { length } = JSON.parse(json);
    bridge.calls += length;
    count(length);
    sendToDisk(json);
  };
  window.receiveFromDisk = (message) => {
    count(-message.replies.length);
    if (message.changes.length > 0) bridge.eventAt = performance.now();
    receiveFromDisk(message);
  };

  const isShown = ({ selector, text = '', not }) =>
    [...document.querySelectorAll(selector)].some(
      (found) => !found.closest('[hidden]') && found.textContent.includes(text) && found.textContent !== not,
    );
  // A task that is queued from a frame's callback runs once that frame is painted.
  const oncePainted = (run) =>
    requestAnimationFrame(() => window.scheduler.postTask(run, { priority: 'user-blocking' }));
  const arm = (answer) => {
    if (isShown(answer)) throw new Error(`${JSON.stringify(answer)} is shown before it is asked for.`);
    window.stopwatch.answered = new Promise((resolve, reject) => {
      let start, signMs, isSigned;
      const begin = ({ timeStamp }) => (start ??= { ...bridge, timeStamp });
      const watching = new AbortController();
      for (const type of ['click', 'keydown', 'beforeinput', 'input', 'command'])
        window.addEventListener(type, begin, { capture: true, signal: watching.signal });
      const end = () => {
        count(0);
        const ms = performance.now() - start.timeStamp;
        resolve({
          ms,
          signMs: signMs ?? ms,
          waitedMs: bridge.ms - start.ms,
          fileCalls: bridge.calls - start.calls,
        });
      };
      const observer = new MutationObserver(() => {
        if (start && !isSigned && isShown({ selector: '.lemma-working, .lemma-writing' })) {
          isSigned = true;
          oncePainted(() => (signMs = performance.now() - start.timeStamp));
        }
        if (!isShown(answer)) return;
        observer.disconnect();
        watching.abort();
        oncePainted(end);
      });
      observer.observe(document.body, {
        subtree: true,
        childList: true,
        characterData: true,
        attributes: true,
      });
      setTimeout(() => reject(new Error(`${JSON.stringify(answer)} was never shown.`)), patience);
    });
  };
  const longTasks = [];
  new PerformanceObserver((list) =>
    longTasks.push(...list.getEntries().map(({ duration }) => duration)),
  ).observe({
    type: 'longtask',
  });
  window.stopwatch = { bridge, arm, longestTask: () => Math.max(0, ...longTasks.splice(0)) };
}

export async function startStopwatch(page) {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  await page.evaluate(install, PATIENCE_MS);
  const cpuMs = async () =>
    1000 *
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value;

  async function rest() {
    const isQuiet = `!stopwatch.bridge.waiting && performance.now() - stopwatch.bridge.eventAt > ${AFTER_EVENT_MS}`;
    for (;;) {
      const cpu = await cpuMs();
      await pause(REST_MS);
      if ((await cpuMs()) - cpu < RESTING_CPU_MS && (await page.evaluate(isQuiet))) return cpu;
    }
  }

  /** `answer` is `{ selector, text, not }`: an element that holds `text`, and whose text is not `not`. */
  async function time(input, answer) {
    await page.evaluate((wanted) => window.stopwatch.arm(wanted), answer);
    await page.evaluate('stopwatch.longestTask()');
    const before = await cpuMs();
    await input();
    const { ms, signMs, waitedMs, fileCalls } = await page.evaluate('stopwatch.answered');
    // The page may work while a call is out, and that time is not the bridge's.
    const bridgeMs = Math.max(0, Math.min(waitedMs, ms - ((await cpuMs()) - before)));
    const sample = { ms, signMs, bridgeMs, fileCalls, cpuMs: (await rest()) - before };
    return { ...sample, longestMs: await page.evaluate('stopwatch.longestTask()') };
  }

  return { rest, time };
}
