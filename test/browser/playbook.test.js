import { expect, it } from 'vitest';
import { KEY, modelServer } from '../support/chat.js';
import { calls } from '../support/model-server.js';
import { openPanel, soon } from '../support/panel.js';
import { INTEGRAL, PLAYBOOK, RATIO, ROOT, SERIES, strategy } from '../support/playbook.js';
import { folderWith } from '../support/vault.js';

const shown = (page) => page.$$eval('.lemma-strategy', (items) => items.map((item) => item.dataset.path));
const rowOf = (page, path) => page.locator(`.lemma-strategy[data-path="${path}"]`);

it('suggests an approach for a selection, offers the next move, and keeps the record', async () => {
  const panel = await openPanel(folderWith({ ...PLAYBOOK, 'Sheet 1.md': SERIES }));
  const { page } = panel;
  await panel.openNote('Sheet 1.md', SERIES);
  await page.evaluate(() => {
    const [menu, view] = [new window.obsidian.Menu(), window.app.workspace.activeEditor];
    window.app.workspace.trigger('editor-menu', menu, view.editor, view);
    menu.showAtPosition({ x: 100, y: 100 });
  });
  await panel.choose('Suggest an approach');
  await soon(() => shown(page)).toEqual([RATIO, ROOT, INTEGRAL]);
  expect(await page.locator('.lemma-excluded').innerText()).toMatch(/Leibniz[^]*positive terms/);

  await rowOf(page, RATIO).getByRole('button', { name: 'Failed' }).dblclick();
  await soon(panel.report).toContain('Try next: “Root test”');
  await soon(() => shown(page)).toEqual([ROOT, INTEGRAL, RATIO]);
  await panel.screenshot('playbook-next');
  expect(await panel.faults()).toEqual([]);
  await panel.press('Undo');
  await soon(() => shown(page)).toEqual([RATIO, ROOT, INTEGRAL]);

  await panel.press('Failed', rowOf(page, RATIO));
  await panel.press('Worked', page.locator('.lemma-strategy.is-next'));
  await soon(() => rowOf(page, ROOT).innerText()).toContain('It worked here');
  await page.getByRole('tab', { name: 'Inbox' }).click();
  await panel.runCommand('suggest-approach');
  await panel.press('Clear', page.locator('.lemma-problem'));
  await soon(() => shown(page)).toHaveLength(5);
  expect(await rowOf(page, RATIO).innerText()).toMatch(/these worked Root test 1×[^]*failed 1×/);
  await panel.screenshot('playbook-list');
});

it('turns a move of your own into a strategy through the inbox, in Chinese', async () => {
  const panel = await openPanel(
    folderWith({
      '.deepseek/strategy/比值.md': strategy('比值判别法', '用 $a_{n+1}/a_n$ 判断级数是否收敛。'),
    }),
    { language: 'zh', theme: 'dark' },
  );
  const { page } = panel;
  await panel.runCommand('suggest-approach');
  for (const term of ['\\sin n', '\\cos n', '(-1)^n']) {
    await page.getByLabel('题目').fill(`振荡级数 $\\sum ${term}/n$ 是否收敛？`);
    await page.getByLabel('自己的方法').fill('分部求和');
    await panel.press('奏效', page.locator('.lemma-own-move'));
    await soon(() => page.getByLabel('自己的方法').inputValue()).toBe('');
  }
  await soon(panel.report).toContain('已奏效三次');
  await panel.screenshot('playbook-zh');
  expect(await panel.faults()).toEqual([]);
  await page.getByRole('tab', { name: '待确认' }).click();
  await page.locator('.lemma-proposal').waitFor();
  await panel.screenshot('playbook-proposal-zh');
  await panel.press('接受');
  await panel.runCommand('suggest-approach');
  await soon(() => page.locator('.lemma-strategy').first().innerText()).toMatch(/^分部求和[^]*奏效 3 次/);
});

it('takes an outcome under a reply, and tells the assistant the next move', async () => {
  const model = await modelServer();
  const chat = { profiles: { deepseek: { baseUrl: model.origin, secret: 'key' } } };
  const panel = await openPanel(folderWith(PLAYBOOK), {
    servers: [model.origin],
    device: { storage: { 'vault-lemma-memory-chat': JSON.stringify(chat) }, secrets: { key: KEY } },
  });
  const { page } = panel;
  const say = async (text, ...replies) => {
    model.says(calls('note_strategy', { query: SERIES }), ...replies);
    await page.locator('.lemma-composer textarea').fill(text);
    await page.keyboard.press('Enter');
  };
  await panel.runCommand('chat');
  await say('I am stuck.', calls('note_read', { path: RATIO }), 'Form the quotient.');
  await panel.press('Failed', page.locator(`.lemma-used [data-path="${RATIO}"]`));
  await soon(() => page.locator('.lemma-receipt').innerText()).toContain('Try next: “Root test”');
  await panel.screenshot('playbook-chat');
  expect(await panel.faults()).toEqual([]);
  await say('And now?', 'Take roots.');
  await page.locator('.lemma-reply', { hasText: 'Take roots.' }).waitFor();
  expect(JSON.stringify(model.requests.at(-1))).toMatch(/Next move: \\+"Root test/);
});
