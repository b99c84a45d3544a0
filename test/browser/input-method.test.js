/** While a pinyin candidate list is open, Enter and Escape belong to it, in every text field. */
import { expect, it } from 'vitest';
import { KEY, modelServer } from '../support/chat.js';
import { heldReply } from '../support/model-server.js';
import { openPanel, soon } from '../support/panel.js';
import { RECORDS, sampleFolder } from '../support/vault.js';

const GAP = `${RECORDS}/rec-spectral-gap.md`;
const CONTROL = 2;

async function panelWithPinyin(options) {
  const folder = sampleFolder({ '.deepseek/memory/notation.md': '- $a$: b\n' });
  const panel = await openPanel(folder, options);
  const devtools = await panel.page.context().newCDPSession(panel.page);
  let checked = 0;

  /** Composes in each field on screen. No field may close or be cleared, and nothing may be saved. */
  async function composeInEach(count, within = '.lemma-panel') {
    const fields = panel.page.locator(
      `${within} :is(input:is([type=text], [type=search], [type=password]), textarea):visible`,
    );
    let all = [];
    await soon(async () => (all = await fields.elementHandles()).length).toBe(count);
    const before = folder.snapshot();
    for (const field of all) await field.fill('测度');
    for (const field of all) {
      await field.focus();
      await devtools.send('Input.imeSetComposition', {
        text: 'kongjian',
        selectionStart: 8,
        selectionEnd: 8,
      });
      for (const [key, windowsVirtualKeyCode, modifiers] of [
        ['Enter', 13],
        ['Enter', 13, CONTROL],
        ['Escape', 27],
      ])
        await devtools.send('Input.dispatchKeyEvent', {
          type: 'rawKeyDown',
          key,
          windowsVirtualKeyCode,
          modifiers,
        });
      await devtools.send('Input.insertText', { text: '空间' });
      // Safari sends the key that ends a composition afterwards, with the code 229.
      for (const key of ['Enter', 'Escape'])
        await devtools.send('Input.dispatchKeyEvent', {
          type: 'rawKeyDown',
          key,
          windowsVirtualKeyCode: 229,
        });
      // A write that a key had started would be ahead of this in the queue.
      await panel.page.evaluate(() => window.plugin.memory.vault.store.locked(async () => undefined));
      expect(await field.evaluate((box) => [box.isConnected, box.value]), `field ${++checked}`).toEqual([
        true,
        '测度空间',
      ]);
    }
    expect(folder.snapshot()).toEqual(before);
  }
  return { ...panel, composeInEach };
}

it('leaves them to it in the Memory tab', async () => {
  const panel = await panelWithPinyin();
  await panel.press('More actions', panel.row(GAP));
  await panel.choose('Does not apply when');
  await panel.composeInEach(1, '.lemma-item');
  await panel.page.keyboard.press('Escape');
  await panel.press('More actions', panel.row(GAP));
  await panel.choose('Edit');
  await panel.page.locator('.lemma-editor summary').click();
  await panel.composeInEach(2, '.lemma-editor');
  await panel.press('Cancel');
  await panel.press('Back');
  await panel.composeInEach(1);
  await panel.openNote('分析/一致收敛.md', '一致收敛');
  await panel.runCommand('remember-selection');
  await panel.composeInEach(2, '.lemma-form');
});

it('leaves them to it in every section of the Learn tab', async () => {
  const panel = await panelWithPinyin();
  const { page } = panel;
  const section = (name) => page.locator('.lemma-sections').getByRole('tab', { name }).click();
  await panel.openNote('分析/一致收敛.md', '一致收敛');
  await panel.runCommand('review-selection');
  await panel.composeInEach(2);
  await panel.press('Cancel');

  await panel.runCommand('stuck');
  await panel.composeInEach(2, '.lemma-form');
  await page.keyboard.press('Enter');
  await page.getByText('Edit prerequisites').click();
  await panel.composeInEach(1, '.lemma-concept');
  await panel.press('Now it’s clear…');
  await panel.composeInEach(1, '.lemma-form');
  await panel.composeInEach(1, '.lemma-concept-bar');

  await section('Notation');
  await panel.press('Add notation');
  await panel.composeInEach(3);
  await section('Ideas');
  await panel.press('New idea');
  await panel.composeInEach(3);
  await section('Sources');
  await panel.composeInEach(1);
  await panel.runCommand('suggest-approach');
  await page.locator('.lemma-problem textarea').fill('mixing time');
  await panel.composeInEach(2);
});

it('leaves them to it in the chat, where Escape would stop a reply', async () => {
  const model = await modelServer();
  const chat = { profiles: { deepseek: { baseUrl: model.origin, secret: 'key' } } };
  const device = { storage: { 'vault-lemma-memory-chat': JSON.stringify(chat) }, secrets: { key: KEY } };
  const panel = await panelWithPinyin({ servers: [model.origin], device });
  await panel.runCommand('chat');
  await panel.composeInEach(1, '.lemma-composer');
  expect(model.requests).toEqual([]);

  const held = heldReply();
  model.says(held);
  await panel.page.keyboard.press('Enter');
  held.write('One.');
  await panel.page.locator('.lemma-reply').getByText('One.').waitFor();
  await panel.composeInEach(1, '.lemma-composer');
  held.write(' Two.');
  await panel.page.locator('.lemma-reply').getByText('One. Two.').waitFor();
  await panel.press('Stop');
  await panel.press('Try again');
  await panel.page.getByRole('button', { name: 'Regenerate' }).waitFor();
  await panel.press('Earlier chats');
  await panel.composeInEach(1, '.lemma-chat .lemma-toolbar');
});

it('leaves them to it in the box for the API key, where Enter would save half a key', async () => {
  const model = await modelServer();
  const chat = { profiles: { deepseek: { baseUrl: model.origin } } };
  const device = { storage: { 'vault-lemma-memory-chat': JSON.stringify(chat) } };
  const panel = await panelWithPinyin({ servers: [model.origin], device });
  await panel.runCommand('chat');
  await panel.composeInEach(1, '.lemma-connect');
  expect(model.requests).toEqual([]);
  await panel.page.getByLabel('API key').fill(KEY);
  await panel.page.keyboard.press('Enter');
  await soon(panel.report).toContain('Ready');
  expect(model.requests.map(({ authorization }) => authorization)).toEqual([`Bearer ${KEY}`]);
});
