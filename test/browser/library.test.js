import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { openPanel, soon } from '../support/panel.js';
import { PROJECT, sampleFolder } from '../support/vault.js';

const bib = (name) => readFileSync(`${PROJECT}/test/learning/bib/${name}.bib`, 'utf8');
const NOTATION = '.deepseek/memory/notation.md';
const CUTOFF = '.deepseek/inbox/cutoff.md';
const FILES = {
  'refs.bib': `${bib('zotero')}${bib('better-biblatex')}\n@misc{broken, title}\n`,
  'Papers/sobolev.pdf': '%PDF',
  '@dvorakSobolev2021.md': 'My notes.',
  [CUTOFF]:
    '---\nstatus: inbox\nupdated: 2026-01-01\ntopic: Markov chains\n---\n\n# Why cutoff?\n\nThe distance $d(t)$ drops sharply.\n',
  [NOTATION]:
    '## 已采纳\n\n| 记号 | 含义 | 出处 |\n|---|---|---|\n| $\\mu$ | a measure | [[Markov chains]] |\n| $\\xrightarrow{a.s.}$ | 几乎处处收敛 | |\n\n## 候选\n\n- $\\pi$: stationary law\n',
};
const tab = (panel, name) => panel.page.locator('.lemma-sections').getByRole('tab', { name }).click();

it('imports from the vault and from a picked file, marks, opens and undoes', async () => {
  const folder = sampleFolder(FILES);
  const panel = await openPanel(folder);
  const { page } = panel;
  const rows = page.locator('.lemma-item[data-path*="/sources/"]');
  await panel.runCommand('import-bib');
  await page.getByRole('link', { name: 'refs.bib' }).click();
  await soon(() => rows.count()).toBe(3);
  await page.getByText(/Line \d+, broken: it is not valid/).waitFor();
  const sobolev = rows.filter({ hasText: 'Sobolev' });
  await sobolev.getByRole('combobox').selectOption('reading');
  const path = await sobolev.getAttribute('data-path');
  await soon(() => folder.read(path)).toContain('reading: reading');
  for (const name of ['PDF', 'Note']) await sobolev.getByRole('link', { name, exact: true }).click();
  await soon(async () => (await panel.openedFiles()).map((file) => file.path)).toEqual([
    'Papers/sobolev.pdf',
    '@dvorakSobolev2021.md',
  ]);

  await panel.press('Import');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), panel.press('Choose a file…')]);
  await chooser.setFiles({
    name: 'scholar.bib',
    mimeType: 'text/plain',
    buffer: Buffer.from(bib('scholar')),
  });
  await soon(panel.report).toContain('1 new source.');
  await soon(() => rows.count()).toBe(4);
  await page.getByRole('searchbox', { name: 'Title, author' }).fill('novak');
  await soon(() => rows.count()).toBe(1);
  await panel.press('Undo');
  await page.getByText('Nothing matches.').waitFor();
});

it('snoozes an idea, sets a day, and moves it to done', async () => {
  const folder = sampleFolder(FILES);
  const panel = await openPanel(folder);
  const { page } = panel;
  await page.getByRole('tab', { name: /^Learn/ }).click();
  await tab(panel, 'Ideas 1');
  await panel.press('Remind me…');
  await panel.choose('In a week');
  await soon(() => page.locator('summary', { hasText: 'Reminders' }).count()).toBe(0);
  await panel.press('Remind me…');
  await panel.choose('On a day…');
  await page.getByLabel('Day of the reminder').fill('2999-01-02');
  await panel.press('Save');
  await soon(() => folder.read(CUTOFF)).toContain('remind_on: 2999-01-02');
  await panel.press('Start polishing');
  await panel.press('Mark done');
  await soon(panel.report).toContain('Done.');
  expect(folder.read(CUTOFF)).toContain('status: done');
  await panel.press('Undo');
  await soon(() => folder.read(CUTOFF)).toContain('status: polishing');
  await panel.press('New idea');
  await page.getByRole('textbox', { name: 'Title' }).fill('Lifted chains');
  await page.getByRole('textbox', { name: 'Text' }).fill('Do they mix faster?');
  await panel.press('Remember');
  await page.getByRole('button', { name: 'Start polishing' }).waitFor();
});

it('adds, edits and removes notation, and shows a clash', async () => {
  const folder = sampleFolder(FILES);
  const panel = await openPanel(folder);
  const { page } = panel;
  await page.getByRole('tab', { name: /^Learn/ }).click();
  await tab(panel, 'Notation');
  await panel.press('Add notation');
  await page.getByRole('textbox', { name: 'Symbol, such' }).fill('\\mu');
  await page.getByRole('textbox', { name: 'Meaning' }).fill('the mean');
  await page.keyboard.press('Enter');
  await soon(() => page.getByText('Clashes with').count()).toBe(2);
  const added = page.locator('.lemma-convention').nth(2);
  await added.getByRole('button').click();
  await panel.choose('Edit');
  await page.getByRole('textbox', { name: 'Symbol, such' }).fill('m');
  await panel.press('Save');
  await soon(() => page.getByText('Clashes with').count()).toBe(0);
  expect(folder.read(NOTATION)).toContain('| $m$ | the mean |  |\n');
  await added.getByRole('button').click();
  await panel.choose('Remove');
  await soon(() => folder.read(NOTATION)).toBe(FILES[NOTATION]);
});

it.each([
  ['en', 'Ideas', 'Notation'],
  ['zh', '想法', '记号'],
])('fits a narrow sidebar in %s', async (language, ideas, notation) => {
  const clashing = FILES[NOTATION].replace('\n\n## 候选', () => '\n| $\\mu$ | the mean | |\n\n## 候选');
  const panel = await openPanel(sampleFolder({ ...FILES, [NOTATION]: clashing }), {
    language,
    sidebarWidth: 300,
  });
  const look = async (name, ready) => {
    await panel.page.locator(`${ready}:visible`).first().waitFor();
    expect(await panel.faults()).toEqual([]);
    await panel.screenshot(`library-${name}-${language}`);
  };
  await panel.runCommand('import-bib');
  await look('import', 'section.lemma-item');
  await panel.page.getByRole('link', { name: 'refs.bib' }).click();
  await look('sources', '.lemma-citekey');
  await tab(panel, ideas);
  await look('ideas', '.lemma-item');
  await tab(panel, notation);
  await look('notation', '.lemma-convention');
  await panel.runCommand('import-bib');
  await panel.page.getByRole('link', { name: /Cutoff for/ }).click();
  await look('card', 'blockquote');
});
