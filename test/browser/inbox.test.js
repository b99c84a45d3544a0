import { expect, it } from 'vitest';
import { connect } from '../support/mcp.js';
import { openPanel, soon } from '../support/panel.js';
import { RECORDS, sampleFolder } from '../support/vault.js';

const GAP = `${RECORDS}/rec-spectral-gap.md`;
const NOTE = 'Probability/Markov chains.md';
const everything = (folder) => JSON.stringify(folder.snapshot(/^\.obsidian/));

it('shows an agent’s proposals as they come, to edit, accept and reject', async () => {
  const folder = sampleFolder();
  const [panel, { call }] = [await openPanel(folder), await connect(folder)];
  await call('memory_remember', { title: 'Lazy walks', text: 'Hold with probability $1/2$.', source: NOTE });
  await call('memory_remember', {
    title: 'A spectral gap bounds the mixing time',
    text: 'It does not, without reversibility.',
    source: NOTE,
  });
  await call('note_edit', {
    path: NOTE,
    revision: (await call('note_read', { path: NOTE })).revision,
    oldText: 'exactly one',
    text: 'just one',
  });
  await panel.page.getByRole('tab', { name: 'Inbox 3' }).click();
  expect(await panel.faults()).toEqual([]);
  await panel.screenshot('inbox');
  const lazy = panel.page.locator('.lemma-proposal', { hasText: 'Lazy walks' });
  await panel.press('Edit', lazy);
  await lazy.getByRole('textbox', { name: 'Text' }).fill('Stay put half of the time.');
  await panel.press('Accept', lazy);
  await soon(() => panel.page.locator('.lemma-proposal').count()).toBe(2);
  await panel.press('Reject all');
  await panel.page.getByText('Nothing is waiting').waitFor();
  expect(JSON.stringify(folder.snapshot())).toMatch(
    /^(?=.*Stay put half)(?=.*exactly one)(?!.*without reversibility)/,
  );
});

it('remembers a selection, shows its lineage and history, and erases it after a preview', async () => {
  const folder = sampleFolder();
  const panel = await openPanel(folder, { theme: 'dark' });
  await panel.openNote(NOTE, 'Zqxcanary is my private mnemonic.');
  await panel.runCommand('lemma-memory:remember-selection');
  await panel.press('Remember');
  await panel.page.locator('.lemma-item .lemma-title a', { hasText: 'Zqxcanary' }).click();
  await panel.page.getByText('History').click();
  await soon(() => panel.page.locator('.lemma-reader').textContent()).toMatch(
    /Comes fromMarkov chains.*\+Zqxcanary is/,
  );
  await panel.screenshot('history');
  await panel.press('More actions', panel.page.locator('.lemma-reader'));
  await panel.choose('Erase');
  await panel.page.getByText('Will be erased').waitFor();
  expect([await panel.faults(), everything(folder)]).toEqual([[], expect.stringMatching(/zqxcanary/i)]);
  await panel.screenshot('erase');
  await panel.press('Erase for good');
  await soon(panel.report).toContain('Erased 1 item');
  expect(everything(folder) + (await panel.page.locator('.lemma-panel').textContent())).not.toMatch(
    /zqxcanary/i,
  );
});

it('erases nothing that the preview did not show, and previews again', async () => {
  const other = GAP.replace('rec-spectral-gap', 'other');
  const folder = sampleFolder({ [GAP]: '# First\n\nZqxcanary.\n', [other]: '# Second\n\nNothing yet.\n' });
  const panel = await openPanel(folder);
  await panel.search('zqxcanary');
  await panel.page.getByRole('link', { name: /^Erase/ }).click();
  await panel.page.getByText('Will be erased').waitFor();
  // As on a drive that reports no changes.
  await panel.page.evaluate(() => void (window.plugin.memory.notice = async () => undefined));
  folder.write(other, '# Second\n\nZqxcanary, typed elsewhere.\n');
  await panel.press('Erase for good');
  await soon(panel.report).toContain('other.md');
  await panel.page.getByText('Second', { exact: true }).filter({ visible: true }).waitFor();
  expect(folder.read(GAP)).toContain('Zqxcanary');
  await panel.screenshot('erase-again');
  await panel.press('Erase for good');
  await soon(panel.report).toContain('Erased 2 items');
  expect(everything(folder)).not.toMatch(/zqxcanary/i);
});

it('repairs links in memory when a note is renamed', async () => {
  const folder = sampleFolder({ [GAP]: "---\nsource: '[[Markov chains]]'\n---\nx" });
  const panel = await openPanel(folder);
  await panel.page.evaluate(async (from) => {
    await window.app.vault.adapter.rename(from, 'Chains.md');
    window.app.vault.trigger('rename', { path: 'Chains.md' }, from);
  }, NOTE);
  await soon(() => folder.read(GAP)).toContain("source: '[[Chains]]'");
});

it('says that it is loading, then why it failed, and never that nothing is waiting', async () => {
  const { page, press } = await openPanel(sampleFolder());
  await page.evaluate(() => {
    const { memory } = window.plugin;
    const disk = new Promise(
      (_resolve, reject) => (window.breakDisk = () => reject(new Error('The disk is gone.'))),
    );
    memory.vault.ensureFresh = () => disk;
    window.mendDisk = () => delete memory.vault.ensureFresh;
  });
  const [tab, shown] = [
    (name) => page.getByRole('tab', { name }).click(),
    () => page.getByRole('tabpanel').first().innerText(),
  ];
  await tab('Learn');
  await soon(shown).toContain('Loading…');
  await tab('Concepts');
  await soon(shown).toContain('Loading…');
  await page.evaluate(() => {
    window.plugin.memory.changes++;
    window.breakDisk();
  });
  await tab('Inbox');
  await soon(shown).toMatch(/^The disk is gone\.\s+Try again$/);
  // Not before the click, or any other change would load the inbox again and take the button away.
  await page.evaluate(() => window.addEventListener('click', window.mendDisk, true));
  await press('Try again');
  await soon(shown).toContain('Nothing is waiting');
});
