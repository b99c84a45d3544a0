import matter from 'gray-matter';
import { expect, it } from 'vitest';
import { recall } from '../../engine/recall/recall';
import { moveRoot } from '../../engine/setup/move-root';
import { writeStarterFiles } from '../../engine/setup/starter';
import { giveFeedback } from '../../engine/store/feedback';
import { undo } from '../../engine/store/undo';
import { files } from '../../templates-manifest.json';
import { open, pathsFor, RECORDS, sampleFolder, vaultWith } from '../support/vault.js';

it.each(['en', 'zh'])('writes %s starter files that are valid and answer no query', async (language) => {
  const { folder, vault } = await vaultWith();
  const { created } = await writeStarterFiles(vault, { language, remember: 'auto' });
  expect(created).toHaveLength(files.length);
  expect(vault.layout.policy.fact).toBe('auto');
  for (const path of created)
    expect(await pathsFor(vault, matter(folder.read(path), {}).content.replace(/<!--|-->/g, ''))).toEqual([]);
});

it('keeps an existing policy and every other existing file', async () => {
  const folder = sampleFolder({ '.deepseek/capture-policy.md': '---\nfact: off\n---\n' });
  const before = folder.snapshot();
  await writeStarterFiles(await open(folder), { language: 'en', remember: 'auto' });
  expect(folder.snapshot()).toMatchObject(before);
});

it('moves the root to a visible folder and back, with history and other open copies following', async () => {
  const folder = sampleFolder();
  const before = folder.snapshot();
  const [vault, other] = [await open(folder), await open(folder)];
  await other.sweep();
  const { id } = await giveFeedback(vault, `${RECORDS}/rec-dominated.md`, 'wrong');
  await moveRoot(vault, '记忆', 'zh');
  for (const each of [vault, other, await open(folder)]) {
    expect(await pathsFor(each, 'spectral gap', { kinds: ['record'] })).toEqual([
      '记忆/memory/records/rec-spectral-gap.md',
    ]);
  }
  await undo(other, id);
  await moveRoot(vault, '.deepseek', 'zh');
  expect(folder.snapshot()).toEqual(before);
});

it('moves into no folder that holds notes, and reports a second root', async () => {
  const folder = sampleFolder();
  await expect(moveRoot(await open(folder), 'Probability', 'en')).rejects.toMatchObject({
    code: 'root_exists',
  });
  folder.write('Memory/_lemma-root.md', '');
  expect((await recall(await open(folder), { query: 'gap' })).skipped).toMatchObject([
    { path: '.deepseek', code: 'two_roots' },
  ]);
});
