import { expect, it } from 'vitest';
import { giveFeedback } from '../../engine/store/feedback';
import { failingFiles } from '../support/failing-files.js';
import { open, RECORDS, sampleFolder } from '../support/vault.js';

const CARD = `${RECORDS}/rec-dominated.md`;

it.each([
  ['a full disk', {}],
  ['a crash', { crash: true }],
  ['a crash that tears a file', { crash: true, tear: true }],
])('leaves all or nothing after %s at any step', async (_, failure) => {
  const whole = sampleFolder();
  const before = whole.snapshot();
  await giveFeedback(await open(whole), CARD, 'archive');
  let step = 1;
  for (; ; step++) {
    const folder = sampleFolder();
    const files = failingFiles(folder, step, failure);
    const error = await giveFeedback(await open(folder, { files }), CARD, 'archive').then(
      () => null,
      (thrown) => thrown,
    );
    if (!files.hasFailed) break;
    await open(folder, { files: failingFiles(folder, Infinity, failure) });
    expect(
      error?.message.includes('Nothing was changed') ? [before] : [before, whole.snapshot()],
    ).toContainEqual(folder.snapshot());
  }
  expect(step).toBeGreaterThan(5);
});

it('gives way to an edit made after the crash', async () => {
  const folder = sampleFolder();
  const before = folder.snapshot();
  const files = failingFiles(folder, 5, { crash: true });
  await expect(giveFeedback(await open(folder, { files }), CARD, 'archive')).rejects.toThrow(/next opened/);
  folder.write(CARD, 'edited since');
  await open(folder);
  expect(folder.snapshot()).toEqual({ ...before, [CARD]: 'edited since' });
});
