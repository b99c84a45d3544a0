import { join } from 'node:path';
import { expect, it } from 'vitest';
import { openPanel, soon } from '../support/panel.js';
import { card, folderWith, PROJECT, RECORDS } from '../support/vault.js';

const GAP = `${RECORDS}/gap.md`;
const PROGRAM = join(PROJECT, 'test/support/fake-agent.mjs');

/** The built plugin's own agent code runs in the page, on a real process and a real socket. */
async function openAgent({ provider = 'claude', program = PROGRAM, language } = {}) {
  const folder = folderWith({
    [GAP]: card('Spectral gap', 'One minus lambda two.'),
    'Diary/a.md': 'Private.',
  });
  const choices = { provider, profiles: { [provider]: { program, node: process.execPath } } };
  const device = { storage: { 'vault-lemma-memory-chat': JSON.stringify(choices) } };
  const panel = await openPanel(folder, { device, language });
  const { page } = panel;
  await panel.lendNode({ HOME: folderWith().root });
  // The vault itself stays on the adapter, which has no folder to give.
  await page.evaluate((root) => void (window.plugin.memory.chat.link.folder = () => root), folder.root);
  await panel.runCommand('chat');
  const input = page.locator('.lemma-composer textarea');
  const reply = page.locator('.lemma-reply').last();
  return {
    ...panel,
    input,
    reply,
    approval: page.locator('.lemma-approval'),
    said: () => reply.locator('.lemma-reply-body').innerText(),
    settled: () => page.locator('.lemma-question button').last().waitFor(),
    async send(text) {
      await input.fill(text);
      await input.press('Enter');
    },
    async see(name) {
      expect(await panel.faults()).toEqual([]);
      await panel.screenshot(name);
    },
  };
}

it('starts an unconfined agent only after consent, and shows what it read and spent', async () => {
  const chat = await openAgent();
  await chat.send(`read ${GAP}`);
  await chat.page.getByText('cannot confine this agent').waitFor();
  await chat.see('agent-consent');
  await chat.press('Cancel');
  expect([chat.spawned(), await chat.input.inputValue()]).toEqual([[], `read ${GAP}`]);

  await chat.input.press('Enter');
  await chat.press('Start it unconfined');
  await chat.settled();
  await soon(chat.said).toContain('One minus lambda two');
  expect(await chat.reply.locator('.lemma-used').innerText()).toContain('Spectral gap');
  expect(await chat.reply.locator('.lemma-usage').allInnerTexts()).toEqual([
    'Tokens: 1100 in (1000 cached), 100 out',
    'Context: 1200 of 200000 tokens',
  ]);
  await chat.see('agent-reply');
  await chat.press('New chat');
  await soon(chat.spawned).toEqual([{ isRunning: false }]);
});

it('lets the user allow, deny or stop what an agent asks to do', async () => {
  const chat = await openAgent();
  await chat.send('permit');
  await chat.press('Start it unconfined');
  await soon(() => chat.approval.innerText()).toMatch(/Shell[^]*"command": "ls"/);
  await chat.see('agent-permission');
  await chat.press('Allow once');
  await soon(chat.said).toBe('yes');
  await chat.settled();

  await chat.send('permit Limits.md');
  await soon(() => chat.approval.innerText()).toMatch(/Limits\.md[^]*-uniqe[^]*\+unique/);
  await chat.see('agent-permission-diff');
  await chat.press('Reject');
  await soon(chat.said).toBe('no');
  expect(
    await chat.page.locator('.lemma-tool').evaluateAll((all) => all.map(({ className }) => className)),
  ).toEqual(['lemma-tool is-done', 'lemma-tool is-failed']);
  await chat.settled();

  await chat.send('permit');
  await chat.approval.waitFor();
  await chat.page.keyboard.press('Escape');
  await chat.reply.getByText('Stopped.').waitFor();
  expect(await chat.approval.count()).toBe(0);
});

it('shows a dead agent’s last words, keeps the draft, and starts it again', async () => {
  const chat = await openAgent({ language: 'zh' });
  await chat.send('permit');
  await chat.page.locator('.lemma-consent').waitFor();
  await chat.see('agent-consent-zh');
  await chat.page.locator('.lemma-consent .mod-cta').click();
  await chat.approval.waitFor();
  await chat.see('agent-permission-zh');
  await chat.press('Reject');
  await chat.settled();
  await chat.send('die');
  await chat.input.fill('半句话');
  await soon(() => chat.reply.getByRole('alert').innerText()).toContain('Out of memory\n(exit 3)');
  await chat.see('agent-dead-zh');
  await chat.reply.getByRole('alert').getByRole('button').click();
  await soon(chat.spawned).toEqual([{ isRunning: false }, { isRunning: false }]);
  await chat.settled();
  expect(await chat.input.inputValue()).toBe('半句话');
  await chat.send('hello');
  await soon(chat.said).toBe('In s1');
  expect(await chat.page.locator('.lemma-question').allInnerTexts()).toEqual(['permit', 'die', 'hello']);
});

it('tells how dsh is confined, and that a missing one is not installed', async () => {
  const chat = await openAgent({ provider: 'dsh', program: '~/bin/dsh' });
  await chat.send('hello');
  await chat.page.getByText('telemetry and log upload off').waitFor();
  await chat.see('agent-consent-dsh');
  await chat.press('Agree and send');
  await soon(() => chat.reply.innerText()).toMatch(/Install it yourself[^]*~\/bin\/dsh/);
  expect(chat.spawned()).toEqual([]);
});
