/**
 * Draws docs/images/sidebar.png: the built plugin on the sample vault, with a scripted reply in the chat.
 * Reduce it to 256 colours before committing it.
 */
import { cpSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { closeBrowser, launchObsidian } from '../test/host/launch.js';
import { calls, startModelServer } from '../test/support/model-server.js';

const [WIDTH, HEIGHT, GAP] = [400, 590, 16];
const REPLY = `Use a coupling, as you decided on 14 December: [[strat-coupling|run two copies together]].

They agree once every coordinate has been picked, so

$$d(t) \\le P(\\tau > t) \\le n e^{-t/n},$$

and $t_{\\text{mix}} \\le n \\log 4n$. The [[rec-spectral-gap|spectral gap]] gives only order $n^2$.`;

const vault = join(mkdtempSync(join(tmpdir(), 'lemma-')), 'vault');
cpSync('scripts/sample', vault, { recursive: true });
const model = await startModelServer();
const chat = { profiles: { deepseek: { baseUrl: model.origin, secret: 'key' } } };
const host = await launchObsidian({
  vault,
  sidebarWidth: WIDTH,
  deviceScaleFactor: 2,
  data: { welcomed: true },
  servers: [model.origin],
  device: { storage: { 'vault-lemma-memory-chat': JSON.stringify(chat) }, secrets: { key: 'unused' } },
});
const { page } = host;
const panels = [];
async function keep(selector) {
  await page.locator(selector).last().waitFor();
  await page.waitForFunction(() => !document.querySelector('.lemma-math:not(:has(*))'));
  await page.evaluate(() => document.activeElement.blur());
  await page.mouse.move(0, 0);
  panels.push(await page.locator('.lemma-panel').screenshot({ animations: 'disabled' }));
}

try {
  await page.setViewportSize({ width: 1300, height: HEIGHT + 40 });
  await host.enableByUser();
  await page.getByRole('searchbox').fill('how do I bound the mixing time?');
  await keep('.lemma-snippet mark');

  await host.runCommand('chat');
  model.says(calls('note_recall', { query: 'mixing time of the lazy walk' }), REPLY);
  await page.getByLabel('Message').fill('How fast does the lazy walk on the cube mix?');
  await page.keyboard.press('Enter');
  await page.locator('.lemma-question button').waitFor();
  await keep('.lemma-used a:visible');

  await page.getByRole('tab', { name: 'Memory' }).click();
  await page.getByRole('searchbox').fill('');
  for (const name of ['rec-dominated', 'tpl-uniform']) {
    await page.locator(`.lemma-item[data-path$="${name}.md"]`).getByLabel('More actions').click();
    await page.getByText('Add to review').click();
    await page.locator('.lemma-report').getByLabel('Dismiss').click();
  }
  await host.runCommand('review');
  await page.getByRole('button', { name: 'Show answer' }).click();
  await keep('.lemma-review-answer .lemma-math');

  const sheet = await page.context().newPage();
  await sheet.setContent(
    `<!doctype html><body style="display: flex; align-items: start; gap: ${GAP}px; width: max-content; margin: 0">${panels
      .map(
        (png) =>
          `<img src="data:image/png;base64,${png.toString('base64')}" width="${WIDTH}" style="border: 1px solid #d4d4d4; border-radius: 8px">`,
      )
      .join('')}`,
  );
  mkdirSync('docs/images', { recursive: true });
  await sheet.locator('body').screenshot({ path: 'docs/images/sidebar.png' });
} finally {
  await host.close();
  await closeBrowser();
  model.close();
  rmSync(join(vault, '..'), { recursive: true });
}
