/** The longest main-thread tasks while a formula-heavy reply streams into a chat of 500 messages. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { formatTurn } from '../../engine/sessions/turn-format';
import { closeBrowser } from '../../test/host/launch.js';
import { startModelServer } from '../../test/support/model-server.js';
import { scratchFolder } from './data';
import { launchWithModel } from './launch';

const MESSAGES = 500;
const REPLY_STEPS = 40;
const ROUNDS = 3;
const LONG_MS = 50;

const step = (n) =>
  `Step ${n}. For \\(x \\in [0, ${n}]\\) and $\\varepsilon > 0$, the terms $a_{${n}}$ satisfy\n\n` +
  `\\[\\sum_{k=1}^{${n}} \\frac{x^k}{k!} \\le \\int_0^x e^{t}\\,dt + \\sqrt{\\varepsilon}\\]\n\n`;
const steps = (count, first) => Array.from({ length: count }, (_, at) => step(first + at)).join('');

function vaultWithLongChat() {
  const vault = scratchFolder();
  const turns = Array.from({ length: MESSAGES }, (_, at) =>
    formatTurn(
      { id: `m${at}`, role: at % 2 ? 'assistant' : 'user', time: Date.UTC(2026, 8, 1) + at * 60_000 },
      at % 2 ? steps(3, at) : `Why does the series converge for $n = ${at}$?`,
    ),
  );
  const episodes = join(vault, '.deepseek/memory/episodes');
  mkdirSync(episodes, { recursive: true });
  const head = '---\ntype: episode\nsession: chat:long\ndevice: bench\n---\n\n# Series\n\n';
  writeFileSync(join(episodes, '2026-09-01-chat-long.md'), head + turns.join('\n'));
  return vault;
}

/** About 200 tokens a second. */
async function* tokens(text, onFirst) {
  await onFirst();
  for (const piece of text.match(/[^]{1,16}/g)) {
    yield piece;
    await pause(20);
  }
}

/** Processor time is given beside clock time, which also counts waiting for a busy machine. */
function summarize({ traceEvents }) {
  const marks = traceEvents.filter(({ name }) => name.startsWith('phase:')).sort((a, b) => a.ts - b.ts);
  const tasks = traceEvents.filter(
    ({ name, pid, tid, dur }) => name === 'RunTask' && dur && pid === marks[0].pid && tid === marks[0].tid,
  );
  const phaseOf = ({ ts }) => marks.findLast((mark) => mark.ts <= ts)?.name.slice('phase:'.length);
  const row = (phase) => {
    const own = tasks.filter((task) => phaseOf(task) === phase);
    const [clock, processor] = ['dur', 'tdur'].map((key) => own.map((task) => (task[key] ?? 0) / 1000));
    const longest = (times) => Math.round(times.reduce((a, b) => Math.max(a, b), 0));
    const over = (times) => times.filter((ms) => ms > LONG_MS).length;
    return {
      tasks: own.length,
      'longest ms': longest(clock),
      'over 50': over(clock),
      'longest processor ms': longest(processor),
      'over 50 processor': over(processor),
    };
  };
  return Object.fromEntries(['open', 'send', 'stream', 'save'].map((phase) => [phase, row(phase)]));
}

const [vault, model] = [vaultWithLongChat(), await startModelServer()];
try {
  const host = await launchWithModel(vault, model, 'long');
  const { page } = host;
  const browser = page.context().browser();
  const mark = (phase) => page.evaluate((name) => void performance.mark(`phase:${name}`), phase);
  const until = (condition) => page.waitForFunction(condition, null, { polling: 200, timeout: 120_000 });
  const isSettled = () =>
    document.querySelector('.lemma-question button') &&
    [...document.querySelectorAll('.lemma-chat :is(.lemma-markdown, .lemma-math)')].every(
      (drawn) => drawn.firstElementChild,
    );
  await host.enableByUser();
  // Loading the maths engine is the app's work, and is done once.
  await page.evaluate(() => window.obsidian.loadMathJax());
  await page.waitForSelector('.lemma-search input');

  await browser.startTracing(page, {
    categories: ['disabled-by-default-devtools.timeline', 'blink.user_timing'],
  });
  await mark('open');
  await host.runCommand('chat');
  await until(isSettled);
  for (let round = 0; round < ROUNDS; round++) {
    await page.fill('.lemma-composer textarea', 'Prove the general case.');
    const streamed = new Promise((resolve) =>
      model.says({
        text: (async function* () {
          yield* tokens(steps(REPLY_STEPS, round * REPLY_STEPS), () => mark('stream'));
          resolve(await mark('save'));
        })(),
      }),
    );
    await mark('send');
    await page.keyboard.press('Enter');
    await streamed;
    await until(isSettled);
  }
  const trace = JSON.parse(await browser.stopTracing());
  if (host.errors.length > 0) throw new Error(host.errors.join('\n'));
  console.log(
    `${ROUNDS} replies of ${REPLY_STEPS * 4} formulas, after ${model.requests[0].messages.length - 2} messages`,
  );
  console.table(summarize(trace));
  await host.close();
} finally {
  model.close();
  await closeBrowser();
}
