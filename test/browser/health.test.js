import { expect, it } from 'vitest';
import { audit } from '../../engine/audit/audit';
import { loggedRecall } from '../../engine/audit/query-log';
import { recordUses } from '../../engine/store/uses';
import { DAY_MS } from '../../engine/text/dates';
import { agentLogs } from '../../src/node/log-sources';
import { at, CLEAN, FAULTY, KEY } from '../support/faulty-vault.js';
import { copilotNote, dshProjectKey, START, zstdLines } from '../support/logs.js';
import { openPanel, soon } from '../support/panel.js';
import { folderWith, open } from '../support/vault.js';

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
  expect([(await tab.textContent()).trim(), await panel.faults()]).toEqual(['体检', []]);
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

it('keeps its badge over a restart, and applies the safe fixes and masks a secret on request', async () => {
  const folder = folderWith(FAULTY);
  const first = await openPanel(folder);
  await first.runCommand('fix');
  await soon(first.report).toContain('Fixed 7 findings');
  await soon(() => first.page.locator('[data-check="safe-fixes"]').count()).toBe(0);
  const secret = first.page.locator('[data-check="secret"]');
  await first.press('Show', secret);
  await first.press('Mask it');
  await soon(() => secret.count()).toBe(0);
  expect(Object.values(folder.snapshot(null)).join()).not.toContain(KEY);
  await first.press('Undo');
  await soon(() => secret.count()).toBe(1);
  const badge = (panel) => () => panel.page.getByRole('tab', { name: 'Health' }).textContent();
  const count = await badge(first)();
  expect(count).toMatch(/\d/);
  const device = await first.deviceState();
  await first.disable();
  await soon(badge(await openPanel(folder, { device }))).toBe(count);
});

it('draws the charts, says when it is incomplete, and moves old conversations', async () => {
  const episode = (day) => [
    `.deepseek/memory/episodes/2026-05-0${day}-walks.md`,
    `# Walks ${day}\n\n- Lazy.\n`,
  ];
  const folder = folderWith({
    ...CLEAN,
    ...Object.fromEntries([1, 2].map(episode)),
    [at('scan')]: Buffer.from([0xff, 0]),
  });
  for (const days of [9, 2]) {
    const earlier = await open(folder, { now: () => Date.now() - days * DAY_MS });
    await recordUses(earlier, [at('series')], `chat ${days}`);
    await loggedRecall(earlier, { query: 'quaternions' });
    await audit(earlier);
  }
  const panel = await openPanel(folder, { device: { storage: { 'vault-lemma-memory-device': '"laptop"' } } });
  const { page } = panel;
  await panel.runCommand('audit');
  await page.getByText('The check is incomplete').click();
  await page.locator('.lemma-health').getByText('scan.md is not UTF-8').waitFor();
  await page.getByText('Old conversations').click();
  await panel.screenshot('health-old');
  await panel.press('Move all');
  await soon(panel.report).toContain('Fixed 2');
  expect(folder.read('.deepseek/memory/episodes/archive/2026-05-02-walks.md')).toBe(episode(2)[1]);
  await soon(() => page.getByText('Old conversations').count()).toBe(0);
  await page.getByText('Figures').click();
  await page.getByText('quaternions × 2').scrollIntoViewIfNeeded();
  expect(await page.locator('.lemma-chart figcaption').allTextContents()).toEqual(
    expect.arrayContaining([
      'Trust by layer',
      'Cards read by an assistant, by week',
      'Open findings, by day',
    ]),
  );
  await panel.screenshot('health-figures');
  expect(await panel.faults()).toEqual([]);
});

/** The host has no Node, so the logs that the desktop finds are listed here and read through a binding. */
async function lendLogs({ page }, folder, dshHome) {
  const { logs } = agentLogs(folder.root, dshHome);
  await page.exposeFunction('readLog', async (at) => [...(await logs[at].read())]);
  await page.evaluate(
    (listed) => {
      const all = listed.map((log, at) => ({
        ...log,
        read: async () => Uint8Array.from(await window.readLog(at)),
      }));
      window.plugin.memory.conversations.logs = async () => ({ all, certain: [], skipped: [] });
    },
    logs.map(({ path, size, modified }) => ({ path, size, modified })),
  );
}

it.each([
  ['en', 'Evidence'],
  ['zh', '证据'],
])(
  "opens the lines of an agent's log behind a finding, masked and a page at a time (%s)",
  async (language, label) => {
    const [folder, home] = [folderWith(), folderWith()];
    const failure = [
      { type: 'tool/call', data: { callId: 'c', name: 'read', arguments: '{"file_path":"Rye.md"}' } },
      {
        type: 'tool/result',
        data: {
          message: {
            content: [
              {
                toolCallId: 'c',
                isError: true,
                content: [{ type: 'text', text: `<b>No such file</b> for ${KEY}` }],
              },
            ],
          },
        },
      },
    ];
    const header = { type: 'session', version: 0, id: 's', createdAt: START, cwd: folder.root };
    const rows = Array(6)
      .fill(failure)
      .flat()
      .map((row, seq) => ({ ...row, seq, time: START }));
    home.write(`sessions/${dshProjectKey(folder.root)}/s/session.jsonl.zstd`, zstdLines([header, ...rows]));
    const panel = await openPanel(folder, { language });
    await lendLogs(panel, folder, home.root);
    await panel.runCommand('clinic');
    const loop = panel.page.locator('[data-check="E1"]');
    await panel.press(label, loop);
    const lines = () => loop.locator('.lemma-diff > p').allTextContents();
    await soon(lines).toHaveLength(10);
    await panel.screenshot(`diagnostics-log-${language}`);
    expect(await panel.faults()).toEqual([]);
    await loop.locator('.lemma-more').click();
    await soon(lines).toHaveLength(12);
    expect((await lines()).slice(0, 2)).toEqual([
      expect.stringMatching(/^2 .*Rye\.md/),
      expect.stringMatching(/^3 .*<b>No such file/),
    ]);
    expect(await panel.page.content()).not.toContain(KEY);
  },
);
