/** The built plugin in Chromium: its start, and its longest task while it indexes a large vault. Usage: [DATA] */
import { appendFileSync, copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { closeBrowser, launchObsidian } from '../../test/host/launch.js';
import { dataFolder, scratchFolder } from './data';
import { largeVault, writeNotes } from './large-vault';
import { printRow, quantile } from './measures';

const STARTS = 5;
const data = { welcomed: true };
const notes = largeVault(dataFolder(process.argv[2]));

const timed = scratchFolder();
for (const name of ['main.js', 'manifest.json', 'styles.css']) copyFileSync(name, join(timed, name));
appendFileSync(
  join(timed, 'main.js'),
  `;module.exports = class extends module.exports.default {
    async onload() {
      const start = performance.now();
      await super.onload();
      this.onloadMs = performance.now() - start;
    }
  };`,
);
const [alone, withScript] = [[], []];
for (let run = 0; run < STARTS; run++) {
  const { page, onloadMs, close } = await launchObsidian({ vault: scratchFolder(), plugin: timed, data });
  alone.push(await page.evaluate('plugin.onloadMs'));
  withScript.push(onloadMs);
  await close();
}
printRow('onload, median ms', quantile(alone, 0.5).toFixed(1));
printRow('With parsing and running main.js', quantile(withScript, 0.5).toFixed(1));

const vault = scratchFolder();
writeNotes(vault, notes);
const { page, runCommand, errors, close } = await launchObsidian({ vault, data });
await page.evaluate(`{
  window.longTasks = [];
  window.writeStart = Infinity;
  const { adapter } = app.vault;
  const writeBinary = adapter.writeBinary.bind(adapter);
  adapter.writeBinary = (...args) => ((writeStart = performance.now()), writeBinary(...args));
  new PerformanceObserver((list) => {
    for (const { startTime, duration } of list.getEntries()) longTasks.push(Math.round(duration) + (startTime + duration >= writeStart ? ' (writing the cache)' : ''));
  }).observe({ type: 'longtask' });
}`);
await runCommand('open');
await page.locator('progress').waitFor({ timeout: 120_000 });
printRow('Progress is shown', 'yes');
await page.evaluate('plugin.memory.ready().then(({ catalog }) => catalog.save())');
printRow(
  `Tasks over 50 ms while indexing ${notes.length} notes`,
  (await page.evaluate('longTasks')).join(', ') || 'none',
);
for (const error of errors) console.error(error);
await close();
await closeBrowser();
