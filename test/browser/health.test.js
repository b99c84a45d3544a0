import { expect, it } from 'vitest';
import { at, CLEAN, FAULTY } from '../support/faulty-vault.js';
import { copilotNote } from '../support/logs.js';
import { openPanel, soon } from '../support/panel.js';
import { folderWith } from '../support/vault.js';

const verdict = (panel) => () => panel.page.locator('.lemma-verdict').textContent();

it('leads with three things to do, and previews, fixes, undoes and dismisses', async () => {
  const folder = folderWith(FAULTY);
  const before = folder.snapshot();
  const panel = await openPanel(folder);
  const { page } = panel;
  await page.getByRole('tab', { name: 'Health' }).click();
  await soon(() => page.locator('.lemma-step').count()).toBe(3);
  await panel.screenshot('health');

  await page.getByText('Can wait').click();
  const safe = page.locator('[data-check="safe-fixes"]');
  await panel.press('Preview', safe);
  await safe.getByText('-uses: 0').first().waitFor();
  expect(await panel.faults()).toEqual([]);
  await panel.press('Fix all');
  await soon(panel.report).toContain('Fixed 7 findings');
  await soon(() => safe.count()).toBe(0);
  expect(folder.read(at('stray'))).not.toContain('uses');
  await panel.press('Undo');
  await soon(() => safe.count()).toBe(1);
  expect(folder.snapshot()).toEqual(before);

  const secret = page.locator('[data-check="secret"]');
  await panel.press('Show', secret);
  await panel.press('Preview', secret);
  await secret.getByText('••••').waitFor();
  await panel.screenshot('health-finding');
  await panel.press('Dismiss', secret);
  await soon(verdict(panel)).toContain('1 dismissed');
});

it('has nothing to do and no badge for a sound vault, and logs a query once it has settled', async () => {
  const folder = folderWith(CLEAN);
  const panel = await openPanel(folder, { theme: 'dark', data: { welcomed: true, language: 'zh' } });
  for (const typed of ['fo', 'form', 'formal']) await panel.search(typed);
  await soon(() => Object.keys(folder.snapshot(null)).join()).toContain('cache/queries-');
  const tab = panel.page.getByRole('tab', { name: '体检' });
  await tab.click();
  await soon(verdict(panel)).toContain('记忆状况良好');
  await panel.page.getByText('最近 1 次检索').waitFor();
  expect([await tab.textContent(), await panel.faults()]).toEqual(['体检', []]);
  await panel.screenshot('health-well');
});

it('audits by itself once the user is away', async () => {
  const panel = await openPanel(folderWith(FAULTY));
  await panel.page.clock.install();
  await panel.page.evaluate(() => window.plugin.memory.health.watch(window.plugin));
  await panel.page.clock.fastForward('03:00');
  await soon(() => panel.page.getByRole('tab', { name: 'Health' }).textContent()).toMatch(/\d/);
});

it('offers a card for what was asked in several conversations', async () => {
  const chat = (day) => [
    `copilot/copilot-conversations/${day}.md`,
    copilotNote({
      start: Date.UTC(2026, 9, day),
      turns: ['Why is the ball not compact?', 'By the Riesz lemma.'],
    }),
  ];
  const panel = await openPanel(folderWith(Object.fromEntries([1, 2, 3].map(chat))));
  await panel.runCommand('audit');
  await panel.page.getByText('Agent diagnostics').click();
  await panel.press('Evidence');
  await panel.page.getByText('What to try').click();
  await panel.page.getByText('Risk: A card').waitFor();
  expect(await panel.faults()).toEqual([]);
  await panel.screenshot('diagnostics');
  await panel.press('Make a card');
  await soon(() => panel.page.locator('textarea').inputValue()).toBe('By the Riesz lemma.');
});
