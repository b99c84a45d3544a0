import { expect, it } from 'vitest';
import { remember } from '../../engine/store/remember';
import { modelServer } from '../support/chat.js';
import { heldReply } from '../support/model-server.js';
import { soon } from '../support/panel.js';
import { openForTour } from '../support/tour.js';
import { open, sampleFolder } from '../support/vault.js';

async function byKeyboard(folder = sampleFolder()) {
  const model = await modelServer();
  const panel = await openForTour(folder, model);
  const { page } = panel;
  const focused = () =>
    page.evaluate(() => {
      const { activeElement: element, body } = document;
      return element === body ? 'nothing' : (element.ariaLabel ?? element.innerText);
    });
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  const tabTo = async (name) => {
    for (let presses = 0; (await focused()).trim() !== name; presses++) {
      expect(presses, `Tab never reached ${name}`).toBeLessThan(40);
      await keys('Tab');
    }
  };
  return { ...panel, model, focused, keys, tabTo, type: (text) => page.keyboard.type(text) };
}

it('reads, edits and backs out of erasing, and is each time back where it was', async () => {
  const { runCommand, focused, keys, tabTo, type, see, page } = await byKeyboard();
  const title = 'A spectral gap bounds the mixing time';
  await runCommand('open');
  await soon(focused).toBe('Recall');
  await type('spectral gap');
  expect(await page.getByRole('searchbox').inputValue()).toBe('spectral gap');
  await see('.lemma-snippet mark');
  await tabTo(title);
  await keys('Enter');
  await see('.lemma-reader .lemma-markdown');
  await tabTo('Edit');
  await keys('Enter');
  await soon(focused).toBe('Text');
  await type('Kept.');
  await keys('Escape');
  await soon(focused).toBe(title);
  await page.getByText('Unsaved edit').waitFor();

  await tabTo('More actions');
  await keys('Enter', 'ArrowUp', 'ArrowUp', 'Enter');
  await see('.lemma-forget .lemma-details');
  await keys('Escape');
  await soon(focused).toBe('More actions');
});

it('closes an untouched form on Escape, keeps one with work in it, and returns to its button', async () => {
  const { runCommand, focused, keys, tabTo, type, report } = await byKeyboard();
  await runCommand('open');
  await soon(focused).toBe('Recall');
  await tabTo('Add a memory');
  await keys('Enter');
  await soon(focused).toBe('Title');
  await keys('Escape');
  await soon(focused).toBe('Add a memory');
  await keys('Enter');
  await soon(focused).toBe('Title');
  await type('Lazy chains');
  await keys('Tab');
  await type('They are aperiodic.');
  await keys('Escape', 'Control+Enter');
  await soon(report).toContain('Remembered.');
  await soon(focused).toBe('Add a memory');
});

it('moves on to the next proposal without arming its buttons, and leaves the report behind with its tab', async () => {
  const folder = sampleFolder();
  const vault = await open(folder, { now: Date.now });
  for (const title of ['Pictures first', 'Short proofs'])
    await remember(
      vault,
      { title, text: `${title}, please.`, type: 'preference', source: ['Probability/Markov chains.md'] },
      'model',
    );
  const { page, focused, keys, tabTo, see, report } = await byKeyboard(folder);
  const proposals = page.locator('.lemma-proposal');
  await page.getByRole('tab', { name: 'Memory' }).focus();
  await keys('End', 'ArrowLeft', 'ArrowLeft');
  await see('.lemma-proposal');
  const next = await proposals.last().getByRole('heading').innerText();
  await tabTo('Accept');
  await keys('Enter');
  await soon(report).toContain('Accepted 1');
  await soon(focused).toMatch(new RegExp(`^${next}`));
  await page.getByRole('tab', { name: 'Inbox' }).press('Home');
  await soon(() => page.locator('.lemma-report').count()).toBe(0);
});

it('says why Enter waits during a reply, and sends what was entered while the reply was being saved', async () => {
  const { page, model, runCommand, focused, keys, type, report } = await byKeyboard();
  const reply = heldReply();
  model.says(reply, 'Second answer.');
  await runCommand('chat');
  await soon(focused).toBe('Message');
  await type('First?');
  await keys('Enter');
  await soon(() => model.requests.length).toBe(1);
  await type('Second?');
  await keys('Enter');
  await soon(report).toContain('Wait for the reply');

  await page.evaluate(() => {
    const held = new Promise((resolve) => (window.releaseDisk = resolve));
    void window.plugin.memory.vault.store.transact(() => held);
  });
  reply.write('First answer.');
  reply.end();
  await page.getByRole('button', { name: 'Send' }).waitFor();
  await keys('Enter', 'Enter');
  expect(model.requests).toHaveLength(1);
  await page.evaluate(() => window.releaseDisk());
  await page.locator('.lemma-reply', { hasText: 'Second answer.' }).waitFor();
  expect(await page.locator('.lemma-question').allInnerTexts()).toEqual(['First?', 'Second?']);
});

it('shows something for each command, and takes none up twice', async () => {
  const panel = await byKeyboard();
  const { page, runCommand, focused, keys, type, report, tab, see } = panel;
  await panel.search('mixing');
  await runCommand('set-up');
  await see('.lemma-prompt');
  await runCommand('rescan');
  await soon(report).toContain('All files are checked');

  await panel.openNote('Probability/Markov chains.md', 'A periodic chain never gets there');
  await runCommand('audit');
  await soon(focused).toBe('Health');
  await runCommand('review-selection');
  await soon(focused).toBe('Question');
  await type('Why lazy?');
  await keys('Enter');
  await soon(report).toContain('Added to review.');
  await tab('inbox');
  await tab('learn');
  await see('.lemma-grades');
  expect(await page.locator('.lemma-form').count()).toBe(0);
  await runCommand('undo');
  await soon(report).toContain('Undone. (Added to review.)');

  await runCommand('import-bib');
  await soon(focused).toBe('Imports/library.bib');
  await keys('Escape');
  await soon(() => page.getByText('Choose a file…').count()).toBe(0);
  await tab('inbox');
  await tab('learn');
  await page.getByRole('tab', { name: 'Sources', selected: true }).waitFor();
});
