import { expect, it } from 'vitest';
import { openPanel, soon } from '../support/panel.js';
import { card, folderWith, RECORDS, sampleFolder } from '../support/vault.js';

const GAP = `${RECORDS}/rec-spectral-gap.md`;
const COUPLING = '.deepseek/strategy/strat-coupling.md';

it('changes only the card’s own lines on a click, reranks at once, and undoes it', async () => {
  const folder = sampleFolder();
  const [before, text] = [folder.snapshot(), folder.read(GAP)];
  const panel = await openPanel(folder);
  await panel.search('bound the mixing time');
  await soon(async () => (await panel.paths())[0]).toBe(GAP);
  await panel.press('Wrong', panel.row(GAP));
  await soon(async () => (await panel.paths())[0]).toBe(COUPLING);
  expect(await panel.report()).toContain('is marked wrong');
  expect({ ...folder.snapshot(), [GAP]: '' }).toEqual({ ...before, [GAP]: '' });
  expect(folder.read(GAP).replace(/ {2}harmed: 1\nlast_wrong: .*\nneeds_review: true\n/, '')).toBe(text);
  await panel.press('Undo');
  await soon(async () => (await panel.paths())[0]).toBe(GAP);
  expect(folder.snapshot()).toEqual(before);
});

it.each([
  ['light', 'en'],
  ['dark', 'zh'],
])('fits 300 px and is accessible in %s, %s', async (theme, language) => {
  const wide = card(`Wide ${'x'.repeat(80)}`, `mixing $${'a+'.repeat(60)}b$\n\n$$${'a+'.repeat(60)}b$$`);
  const panel = await openPanel(sampleFolder({ [`${RECORDS}/wide.md`]: wide }), {
    theme,
    language,
    data: null,
  });
  await panel.page.waitForSelector('.lemma-item mjx-container');
  expect(await panel.faults()).toEqual([]);
  await panel.screenshot(`browse-${theme}`);
  await panel.search('mixing');
  await panel.page.waitForSelector('.lemma-snippet mark');
  expect(await panel.faults()).toEqual([]);
  await panel.screenshot(`recall-${theme}`);
  await panel.row(`${RECORDS}/wide.md`).locator('.lemma-title a').click();
  await panel.page.waitForSelector('.lemma-reader mjx-container');
  expect(await panel.faults()).toEqual([]);
});

it('refuses a stale save and keeps the typed text, even across leaving the card', async () => {
  const folder = sampleFolder();
  const panel = await openPanel(folder);
  await panel.press('More actions', panel.row(GAP));
  await panel.choose('Edit');
  const box = panel.page.getByRole('textbox', { name: 'Text' });
  await box.fill('# Mine\n\n我的版本\n');
  const theirs = folder.read(GAP).replace('uses: 2', 'uses: 3');
  folder.write(GAP, theirs);
  await panel.press('Back');
  await panel.row(GAP).locator('.lemma-title a').click();
  await panel.press('Save');
  await panel.page.getByText('changed while you were editing').waitFor();
  expect([await box.inputValue(), folder.read(GAP)]).toEqual(['# Mine\n\n我的版本\n', theirs]);
  await panel.screenshot('stale-save');
  await panel.press('Save mine instead');
  await soon(() => folder.read(GAP)).toMatch(/uses: 3\n---\n# Mine\n\n我的版本\n$/);
});

it('shows changes made outside, in hidden and visible folders', async () => {
  const folder = sampleFolder();
  const panel = await openPanel(folder);
  await panel.search('zebra');
  await panel.page.getByText('Nothing matches').waitFor();
  folder.write(`${RECORDS}/new.md`, card('Zebra', 'zebra'));
  folder.write('Animals/new.md', 'line\n\n## Stripes\n\nzebra');
  await soon(panel.paths).toEqual([`${RECORDS}/new.md`, 'Animals/new.md']);
  await panel.row('Animals/new.md').locator('.lemma-title a').click();
  await soon(panel.openedFiles).toEqual([{ path: 'Animals/new.md', line: 4 }]);
  folder.write('.obsidian/app.json', '{"userIgnoreFilters":["Animals/"]}');
  await soon(panel.paths).toEqual([`${RECORDS}/new.md`]);
});

it('lets go of a deleted card while another tab is in front', async () => {
  const folder = sampleFolder();
  const panel = await openPanel(folder);
  await panel.row(GAP).waitFor();
  await panel.page.getByRole('tab', { name: 'Inbox' }).click();
  await panel.page.getByText('Nothing is waiting').waitFor();
  expect(await panel.paths()).toContain(GAP);
  folder.remove(GAP);
  await soon(panel.paths).not.toContain(GAP);
});

it('sets a boundary, archives and restores from the menu', async () => {
  const panel = await openPanel(sampleFolder());
  await panel.press('More actions', panel.row(GAP));
  await panel.choose('Does not apply when');
  await panel.page.getByRole('textbox', { name: 'Does not apply when' }).fill('directed graph');
  await panel.page.keyboard.press('Enter');
  await panel.search('spectral gap of directed graphs');
  await soon(() => panel.page.locator('.lemma-excluded').textContent()).toContain('directed graph');
  await panel.search('');
  await panel.press('More actions', panel.row(GAP));
  await panel.choose('Archive');
  await panel.page.selectOption('.lemma-bar select', 'archived');
  await panel.press('Restore');
  await panel.page.selectOption('.lemma-bar select', 'record');
  await soon(panel.paths).toEqual([`${RECORDS}/rec-dominated.md`, GAP]);
});

it('runs and loads nothing from a card', async () => {
  const remote = 'http://127.0.0.1:9/pixel.png';
  const body = `![x](${remote}) <img src="${remote}"> \`$= run()\` [x](javascript:run())\n\n\`\`\`dataviewjs\nrun()\n\`\`\`\n\n$\\style{background:url(${remote})}{x}$ $y$`;
  const panel = await openPanel(folderWith({ [`${RECORDS}/a.md`]: card('Trap', body) }));
  await panel.page.click('.lemma-title a');
  await panel.page.waitForSelector('.lemma-reader mjx-container');
  expect(await panel.page.locator('.lemma-reader pre').textContent()).toBe('run()\n');
  expect(await panel.page.locator('.lemma-panel :is(img, [href]:not([href^="http:"]))').count()).toBe(0);
  expect(await panel.page.evaluate(() => window.executedBlocks)).toEqual([]);
});

it('leaves keys and half-typed pinyin to the input method', async () => {
  const panel = await openPanel(sampleFolder());
  await panel.search('一致');
  await soon(panel.paths).toContain('分析/一致收敛.md');
  const ime = await panel.page.context().newCDPSession(panel.page);
  await ime.send('Input.imeSetComposition', { text: 'shoulian', selectionStart: 8, selectionEnd: 8 });
  await ime.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Escape', windowsVirtualKeyCode: 229 });
  await ime.send('Input.insertText', { text: '收敛' });
  await soon(() => panel.page.locator('.lemma-snippet mark').allTextContents()).toContain('一致收敛');
});

it('writes no starter file until asked, then sets up a visible folder', async () => {
  const folder = folderWith({ 'a.md': 'zebra' });
  const panel = await openPanel(folder, { data: null });
  await panel.page.getByLabel('Remember it').check();
  await panel.page.getByLabel('I use Obsidian Sync').check();
  expect(folder.snapshot()).toEqual({ 'a.md': 'zebra' });
  await panel.press('Set up');
  await soon(panel.report).toContain('Your memory is in Lemma Memory');
  expect(folder.read('Lemma Memory/capture-policy.md')).toContain('fact: auto');
  await soon(panel.paths).toContain('Lemma Memory/memory/profile.md');
});

it('recalls a selection from the palette, and keeps settings in the vault', async () => {
  const folder = sampleFolder();
  const panel = await openPanel(folder);
  await panel.openNote('分析/一致收敛.md', 'stationary distribution');
  await panel.runCommand('lemma-memory:recall-selection');
  await soon(async () => (await panel.paths())[0]).toBe('Probability/Markov chains.md');
  await panel.openSettings();
  const setting = (name) =>
    panel.page.locator('.setting-item', { has: panel.page.getByText(name, { exact: true }) });
  await setting('Never read').locator('textarea').fill('Probability');
  await setting('Facts').locator('select').selectOption('off');
  await soon(panel.paths).not.toContain('Probability/Markov chains.md');
  expect(folder.read('.deepseek/capture-policy.md')).toContain('off');
  await panel.screenshot('settings');
});

it('asks for a verdict on a claim, and not on an idea', async () => {
  const { row } = await openPanel(sampleFolder());
  await soon(() => row(`${RECORDS}/rec-spectral-gap.md`).innerText()).toMatch(
    /Unconfirmed[^]*Used 2[^]*Right/,
  );
  expect(await row('.deepseek/inbox/cutoff.md').innerText()).not.toMatch(/Unconfirmed|used|Right/);
});
