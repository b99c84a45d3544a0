import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { unzipSync, zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { show } from '../../engine/cards/show';
import { correct } from '../../engine/store/correct';
import { remember } from '../../engine/store/remember';
import { captureRows, talk } from '../support/conversations.js';
import { openPanel, soon } from '../support/panel.js';
import { card, folderWith, lemmaJson, open, RECORDS, sampleFolder } from '../support/vault.js';

const GAP = `${RECORDS}/rec-spectral-gap.md`;
const SHELF = 'Lemma Memory backups';
const memoryOf = (folder) => folder.snapshot(/\/(?:cache|history|log|\.journal)\/|^(?!\.deepseek)/);
const setting = (panel, name) => panel.page.locator('.setting-item', { hasText: name });

it('backs up from the settings, and restores after a preview, undoably', async () => {
  const folder = sampleFolder();
  const original = memoryOf(folder);
  const panel = await openPanel(folder);
  const dialog = panel.page.locator('.lemma-backups');
  await panel.openSettings();
  await setting(panel, 'Back up or restore').click();
  for (const count of [1, 2]) {
    await panel.press('Back up now');
    await soon(() => dialog.getByRole('button', { name: 'Restore…' }).count()).toBe(count);
  }
  await panel.screenshot('backups');
  const file = folder.at(`${SHELF}/${readdirSync(folder.at(SHELF))[0]}`);
  expect(await lemmaJson(folder, ['restore', file])).toMatchObject({ added: [], replaced: [], removed: [] });

  folder.write(GAP, card('Spoilt', 'By mistake.'));
  folder.write(`${RECORDS}/new.md`, card('Newer', 'Since the backup.'));
  folder.remove('.deepseek/memory/profile.md');
  const changed = memoryOf(folder);
  await soon(panel.paths).toContain(`${RECORDS}/new.md`);
  await panel.press('Restore…', dialog.locator('.lemma-item').first());
  await soon(() => dialog.textContent()).toMatch(/removed \(1\)Newer.*replaced \(1\)Spoilt.*back \(1\)/);
  expect([await panel.faults(), memoryOf(folder)]).toEqual([[], changed]);
  await panel.screenshot('restore');
  await panel.press('Restore this backup');
  await dialog.getByText('Restored the backup').waitFor();
  expect(memoryOf(folder)).toEqual(original);
  await panel.press('Undo', dialog);
  await dialog.getByText('Undone').waitFor();
  expect(memoryOf(folder)).toEqual(changed);
});

it('restores a chosen file into an empty vault, and refuses a damaged one', async () => {
  const [source, folder] = [sampleFolder(), folderWith({ 'note.md': 'x' })];
  await lemmaJson(source, ['backup', source.at('a.zip')]);
  const bytes = readFileSync(source.at('a.zip'));
  const panel = await openPanel(folder, { language: 'zh', theme: 'dark' });
  await panel.page.setViewportSize({ width: 360, height: 700 });
  await panel.runCommand('backups');
  const pick = async (buffer) => {
    const [chooser] = await Promise.all([panel.page.waitForEvent('filechooser'), panel.press('从文件恢复…')]);
    await chooser.setFiles({ name: 'a.zip', mimeType: 'application/zip', buffer });
  };
  const says = (words) => panel.page.locator('.lemma-backups').getByText(words).waitFor();
  await panel.press('立即备份');
  await says('还没有可以备份的记忆。');
  const inZip = GAP.replace('.deepseek', 'memory-root');
  const { [inZip]: gap, ...others } = unzipSync(bytes);
  const zipOf = (more) => Buffer.from(zipSync({ ...others, ...more }));
  for (const [damaged, cause] of [
    [bytes.subarray(0, 900), '这个文件不是 zip，或者已损坏'],
    [zipOf({ 'manifest.json': gap }), '没有可读的备份清单'],
    [zipOf({}), '备份里缺少 memory/records/rec-spectral-gap.md。'],
    [zipOf({ 'photo.png': gap }), '不该有的文件 photo.png。'],
    [zipOf({ [inZip]: gap.subarray(1) }), 'memory/records/rec-spectral-gap.md 已损坏或被改动过。'],
  ]) {
    await pick(damaged);
    await says(cause);
  }
  await panel.screenshot('restore-refused-zh');
  expect(memoryOf(folder)).toEqual({});
  await pick(bytes);
  await panel.page.getByText('将被找回').waitFor();
  expect(await panel.faults()).toEqual([]);
  await panel.screenshot('restore-zh');
  await panel.press('恢复这份备份');
  await soon(panel.paths).toContain(GAP);
  expect(memoryOf(folder)).toEqual(memoryOf(source));
});

it.each([
  ['en', 'Dates and events', ['From', 'To', 'Memory as it was on'], 'Back'],
  ['zh', '日期与事件', ['从', '到', '查看某天的记忆'], '返回'],
])(
  'narrows by date and event, and shows the memory of an earlier day, in %s',
  async (language, toggle, labels, back) => {
    const folder = folderWith({ [`${RECORDS}/exam.md`]: card('Revise gaps', 'For it.', 'event: Midterm') });
    const on = (month) => open(folder, { now: () => new Date(2025, month, 10).getTime() });
    const { path } = await remember(
      await on(0),
      { title: 'Exam day', text: 'The exam is on Monday.' },
      'user',
    );
    const later = await on(5);
    await correct(
      later,
      { path, expect: (await show(later, path)).revision, text: 'The exam is on Friday.' },
      'user',
    );
    await captureRows(later, talk('s', '2025-04-02', 'What is in the exam?', 'Gaps.'));
    const panel = await openPanel(folder, { language });
    const [from, to, asOf] = labels.map((label) => panel.page.getByLabel(label, { exact: true }));
    const shown = () => panel.page.locator('.lemma-page:not([hidden])').textContent();
    await panel.press(toggle);
    await from.fill('2025-04-01');
    await to.fill('2025-04-30');
    await soon(panel.paths).toEqual(Array(2).fill(expect.stringContaining('/episodes/')));
    await from.fill('');
    await to.fill('');
    await panel.page.locator('.lemma-period select').selectOption('midterm');
    await soon(panel.paths).toEqual([`${RECORDS}/exam.md`]);
    await panel.page.locator('.lemma-period select').selectOption('');

    await asOf.fill('2025-02-01');
    await panel.search('exam');
    await soon(shown).toMatch(/^(?!.*Friday|.*What is in).*2025-02-01.*Monday/s);
    expect([await panel.faults(), await panel.row(path).getByRole('button').count()]).toEqual([[], 0]);
    await panel.screenshot(`as-of-${language}`);
    await panel.row(path).locator('.lemma-title a').click();
    await soon(() => panel.page.locator('.lemma-reader').textContent()).toMatch(/2025-02-01.*Monday/s);
    expect(await panel.page.locator('.lemma-reader button').count()).toBe(1);
    await panel.press(back);
    await panel.press(toggle);
    await soon(shown).toMatch(/^(?!.*Monday).*Friday/s);
  },
);

it('moves the root to a visible folder from the settings, and back', async () => {
  const folder = sampleFolder();
  const before = folder.snapshot();
  const panel = await openPanel(folder);
  await panel.openSettings();
  await panel.page.getByText('which Obsidian Sync skips').waitFor();
  await setting(panel, 'Move memory to a visible folder').click();
  await soon(panel.paths).toContain(GAP.replace('.deepseek', 'Lemma Memory'));
  expect(Object.keys(memoryOf(folder))).toEqual([]);
  await panel.screenshot('moved-root');
  await setting(panel, 'Move memory back').click();
  await soon(panel.paths).toContain(GAP);
  expect(folder.snapshot()).toEqual(before);
});

it('pins a card, holds it when erasing, and unpins it', async () => {
  const folder = sampleFolder();
  const panel = await openPanel(folder);
  const choose = (name) => panel.press('More actions', panel.row(GAP)).then(() => panel.choose(name));
  await choose('Pin');
  await panel.row(GAP).getByText('Pinned').waitFor();
  expect(folder.read(GAP)).toContain('pinned: true');
  await panel.screenshot('pinned');
  await choose('Erase');
  await panel.page.getByText('Pinned, and so kept').waitFor();
  expect(await panel.page.getByRole('button', { name: 'Erase for good' }).isDisabled()).toBe(true);
  await panel.press('Cancel');
  await choose('Unpin');
  await panel.row(GAP).getByText('Pinned').waitFor({ state: 'detached' });
  expect(folder.read(GAP)).not.toContain('pinned: true');
});

it('archives what a search matches, after a preview, and takes it back', async () => {
  const folder = sampleFolder();
  const before = folder.snapshot();
  const panel = await openPanel(folder);
  await panel.search('spectral gap bounds mixing');
  await panel.page.getByText('Archive what matches').click();
  await panel.page.getByText('Will be archived').waitFor();
  await panel.press('Archive');
  await soon(panel.report).toContain('Archived');
  expect(folder.snapshot()).not.toHaveProperty([GAP]);
  await panel.press('Undo');
  await soon(() => folder.snapshot()).toEqual(before);
});

it('warns of a notation that clashes, and replaces the old line on request', async () => {
  const notation = '.deepseek/memory/notation.md';
  const folder = folderWith({ [notation]: '- $\\mu$: a measure\n' });
  const panel = await openPanel(folder);
  await panel.press('Add a memory');
  await panel.page.getByLabel('Kind of memory').selectOption('notation');
  await panel.page.getByRole('textbox', { name: 'Title' }).fill('$\\mu$');
  await panel.page.getByRole('textbox', { name: 'Text' }).fill('the mean');
  await panel.press('Remember');
  await soon(panel.report).toMatch(/May contradict.*a measure/);
  await panel.screenshot('contradiction');
  await panel.press('Replace it');
  await soon(() => folder.read(notation)).toMatch(/^\s*- \S+: the mean\n$/);
});

it('keeps an erasure when an older root is put back, and says which lines it removed', async () => {
  const profile = '.deepseek/memory/profile.md';
  const folder = folderWith({ [profile]: '- A zebra.\n- I have zqxcanary insomnia.\n' });
  const older = folderWith({}, folder.root);
  const first = await openPanel(folder);
  await first.search('zqxcanary');
  await first.page.getByText('Erase what matches').click();
  await first.press('Erase for good');
  await soon(first.report).toContain('Erased 1 item');
  expect(await first.notices()).toEqual([]);
  await first.disable();
  folder.remove('.deepseek');
  cpSync(older.root, folder.root, { recursive: true });
  const second = await openPanel(folder, { device: await first.deviceState() });
  await soon(second.notices).toEqual([expect.stringContaining('profile.md and removed')]);
  expect(folder.read(profile)).toBe('- A zebra.\n');
});
