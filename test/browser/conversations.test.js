import { expect, it } from 'vitest';
import { episodesOf } from '../support/conversations.js';
import { copilotNote } from '../support/logs.js';
import { openPanel, soon } from '../support/panel.js';
import { folderWith, sampleFolder } from '../support/vault.js';

const CHATS = 'copilot/copilot-conversations';

it('shows where the last conversation stands, and opens a quotation at its turn', async () => {
  const panel = await openPanel(sampleFolder());
  const block = panel.page.locator('.lemma-continue');
  await block.getByText('1 decided, 1 open').click();
  expect(await block.textContent()).toMatch(/Why: it gives the right order.*Markov chainsExists/);
  expect(await panel.faults()).toEqual([]);
  await panel.screenshot('continue');
  await block.getByText("Let's use the coupling").click();
  await soon(() => panel.page.locator('.is-sought').textContent()).toContain('20:15');
});

it('counts unsaved chats, and saves them only on request or with the switch on', async () => {
  const folder = folderWith({
    [`${CHATS}/a.md`]: copilotNote({ turns: ['什么是紧集？', '每个开覆盖有有限子覆盖。'] }),
  });
  const panel = await openPanel(folder, { theme: 'dark' });
  await panel.page.getByRole('tab', { name: 'Timeline' }).click();
  await panel.page.getByText('1 unsaved').waitFor();
  expect(episodesOf(folder)).toEqual([]);
  await panel.press('Save now');
  await soon(panel.report).toContain('Saved 2 messages from 1 conversation');

  folder.write(
    `${CHATS}/b.md`,
    copilotNote({ start: Date.UTC(2026, 9, 5), turns: ['Is $\\mathbb{Q}$ complete?', 'No.'] }),
  );
  await soon(() => panel.page.evaluate(() => window.app.vault.getMarkdownFiles().length)).toBe(2);
  await panel.page.getByRole('switch').click();
  await soon(() => panel.page.locator('.lemma-month').count()).toBe(2);
  expect(await panel.faults()).toEqual([]);
  await panel.screenshot('timeline');
});
