/** What the engine refuses in English, the Chinese panel explains in Chinese. */
import { expect, it } from 'vitest';
import { KEY, modelServer } from '../support/chat.js';
import { calls } from '../support/model-server.js';
import { openPanel, soon } from '../support/panel.js';
import { RECORDS, sampleFolder } from '../support/vault.js';

async function chinesePanel() {
  const folder = sampleFolder();
  const panel = await openPanel(folder, { language: 'zh' });
  const { page } = panel;
  await panel.resize({ width: 300 });
  const cards = () => folder.snapshot(/^(?!\.deepseek\/memory\/)/);
  const before = cards();
  const says = (cause) => soon(() => page.locator('.lemma-report.is-error').innerText()).toContain(cause);
  const submit = async (label, text, cause) => {
    const field = page.getByLabel(label, { exact: true });
    await field.fill(text);
    await field.press('Control+Enter');
    await says(cause);
    expect(await field.inputValue()).toBe(text);
  };
  return { panel, page, says, submit, expectNoWrite: () => expect(cards()).toEqual(before) };
}

it('names the cause of bad input in the Memory tab, keeps what was typed, and writes nothing', async () => {
  const { panel, page, says, submit, expectNoWrite } = await chinesePanel();
  await panel.press('更多操作', panel.row(`${RECORDS}/rec-spectral-gap.md`));
  await panel.choose('注明何时不适用');
  await page.getByPlaceholder('例如：链是周期的').fill('x');
  await page.keyboard.press('Enter');
  await says('请写一个词或短语');
  await panel.press('取消');

  await panel.press('添加记忆');
  await page.locator('.lemma-form textarea').fill('一半');
  await submit('标题', '\frac12', '\\frac 这类命令丢了反斜杠');
  await panel.screenshot('refusal-zh');
  await submit('标题', '\u0001', '内容是空的');
  await panel.press('取消');

  await panel.press('日期与事件');
  await page.getByLabel('从', { exact: true }).fill('0026-03-15');
  await page.getByText('这不是有效的日期').waitFor();

  expectNoWrite();
});

it('does the same in the Learn tab', async () => {
  const { panel, page, says, submit, expectNoWrite } = await chinesePanel();
  const section = (name) => page.locator('.lemma-sections').getByRole('tab', { name }).click();
  await panel.runCommand('suggest-approach');
  const own = page.locator('.lemma-own-move');
  for (const [problem, move, cause] of [
    ['？', '分部求和', '用在哪道题上'],
    ['求和', '……', '写下你试的方法'],
  ]) {
    await page.getByLabel('题目', { exact: true }).fill('');
    await own.waitFor({ state: 'detached' });
    await page.getByLabel('题目', { exact: true }).fill(problem);
    await own.locator('input').fill(move);
    await own.getByRole('button').first().press('Enter');
    await says(cause);
  }

  await section('概念');
  await submit('查找或添加概念', '——', '不能只有标点');
  await section('记号');
  await panel.press('添加记号');
  await page.getByLabel('含义', { exact: true }).fill('b$');
  await submit('符号，如 \\mu', '$a', '请把记号写在两个 $ 之间');
  expectNoWrite();
});

it.each([
  ['zh', [/ · 找不到 无\.md，[^a-z]+$/, /^[^a-z]+参数有误[^a-z]+$/, /^[^a-z]+参数有误[^a-z]+$/]],
  ['en', [/There is no file 无\.md/, /expected string/, /not valid JSON/]],
])('says why a tool failed, in %s', async (language, causes) => {
  const model = await modelServer();
  const chat = { profiles: { deepseek: { baseUrl: model.origin, secret: 'key' } } };
  const device = { storage: { 'vault-lemma-memory-chat': JSON.stringify(chat) }, secrets: { key: KEY } };
  const panel = await openPanel(sampleFolder(), { servers: [model.origin], device, language });
  model.says(
    calls('note_read', { path: '无.md' }),
    calls('note_read', {}),
    calls('note_read', '{"path'),
    '好。',
  );
  await panel.runCommand('chat');
  await panel.page.locator('.lemma-composer textarea').fill('读一下');
  await panel.page.keyboard.press('Enter');
  await panel.page.locator('.lemma-reply').getByText('好。').waitFor();
  expect(await panel.page.locator('.lemma-tool.is-failed').allInnerTexts()).toEqual(
    causes.map((cause) => expect.stringMatching(cause)),
  );
  expect(await panel.page.locator('.lemma-tool[title]').count()).toBe(0);
  await panel.screenshot(`chat-tool-failed-${language}`);
});
