import { describe, expect, it } from 'vitest';
import { show } from '../../engine/cards/show';
import { forget } from '../../engine/erasure/forget';
import { importBib } from '../../engine/learning/literature/import';
import { makeBackup } from '../../engine/store/backup';
import { correct } from '../../engine/store/correct';
import { giveFeedback } from '../../engine/store/feedback';
import { restore } from '../../engine/store/restore';
import { failingFiles } from '../support/failing-files.js';
import { open, RECORDS, sampleFolder } from '../support/vault.js';

const CARD = `${RECORDS}/rec-dominated.md`;
const EPISODE = '.deepseek/memory/episodes/2026-12-14-mixing.md';

const CHANGES = {
  correct: async (vault) =>
    correct(
      vault,
      { path: CARD, expect: (await show(vault, CARD)).revision, text: 'new', title: 'New' },
      'user',
    ),
  archive: (vault) => forget(vault, { paths: [CARD, EPISODE] }),
  erase: (vault) => forget(vault, { paths: [CARD, EPISODE], erase: true }),
  import: (vault) =>
    importBib(vault, 'a.bib', Buffer.from('@misc{a, title={A}} @misc{b, title={B}} @misc{c, title={C}}')),
  async restore(vault) {
    const other = sampleFolder({ [CARD]: 'other', [`${RECORDS}/new.md`]: 'new' });
    other.remove(EPISODE);
    return restore(vault, (await makeBackup(await open(other))).bytes);
  },
};

describe.each(Object.keys(CHANGES))('%s', (name) => {
  it.each([
    ['a full disk', {}],
    ['a kill', { crash: true }],
    ['a kill that tears a file', { crash: true, tear: true }],
  ])('leaves all or nothing after %s at any step', async (_, failure) => {
    const whole = sampleFolder();
    const before = whole.snapshot();
    await CHANGES[name](await open(whole));
    let step = 1;
    for (; ; step++) {
      const folder = sampleFolder();
      const files = failingFiles(folder, step, failure);
      const error = await CHANGES[name](await open(folder, { files })).then(
        () => null,
        (thrown) => thrown,
      );
      if (!files.hasFailed) break;
      await open(folder, { files: failingFiles(folder, Infinity, failure) });
      expect(
        error?.message.includes('Nothing was changed') ? [before] : [before, whole.snapshot()],
        `step ${step}`,
      ).toContainEqual(folder.snapshot());
    }
    expect(step).toBeGreaterThan(5);
  });
});

it('gives way to an edit made after the kill', async () => {
  const folder = sampleFolder();
  const before = folder.snapshot();
  const files = failingFiles(folder, 5, { crash: true });
  await expect(giveFeedback(await open(folder, { files }), CARD, 'archive')).rejects.toThrow(/next opened/);
  folder.write(CARD, 'edited since');
  folder.write(`${RECORDS}/index.md.2861402`, 'half an atomic write');
  await open(folder);
  expect(folder.snapshot()).toEqual({ ...before, [CARD]: 'edited since' });
});
