import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { remember } from '../../engine/store/remember';
import { folderWith, lemma, lemmaJson, open, PROJECT, RECORDS, sampleFolder } from '../support/vault.js';

const CARD = `${RECORDS}/rec-spectral-gap.md`;

it('recalls, shows, takes feedback and undoes it', async () => {
  const folder = sampleFolder();
  const found = await lemmaJson(folder, ['recall', 'spectral', 'gap', '--limit', '1', '--kind', 'Records']);
  expect(found).toMatchObject({
    code: 0,
    status: 'found',
    excluded: [],
    omitted: 0,
    matches: [{ path: CARD, kind: 'record' }],
  });
  const shown = await lemmaJson(folder, ['show', CARD]);
  expect(shown).toMatchObject({
    title: 'A spectral gap bounds the mixing time',
    fields: { hook: { uses: 2 } },
  });
  const receipt = await lemmaJson(folder, ['feedback', folder.at(CARD), 'Wrong']);
  expect(receipt.revision).not.toBe(shown.revision);
  expect(await lemmaJson(folder, ['undo', receipt.id])).toMatchObject({
    code: 0,
    path: CARD,
    revision: shown.revision,
  });
  expect((await lemmaJson(folder, ['strategy', 'mixing time'])).matches).toHaveLength(1);
});

it('runs alone outside the checkout, and finds the vault from a subfolder', async () => {
  const [folder, elsewhere] = [sampleFolder(), folderWith()];
  copyFileSync(join(PROJECT, 'dist/lemma.cjs'), elsewhere.at('lemma.cjs'));
  const options = { cwd: folder.at('分析'), program: elsewhere.at('lemma.cjs') };
  expect((await lemma(['init', '--folder', 'Memory'], options)).stdout).toMatch(
    /Wrote \d+ starter files in Memory/,
  );
  expect((await lemma(['recall', 'spectral gap'], options)).stdout).toContain(
    'Memory/memory/records/rec-spectral-gap.md:18',
  );
});

it.each(
  [
    [['recall', 'xylophone'], 0, undefined],
    [['show', 'missing.md'], 1, 'not_found'],
    [['undo', '../../x'], 1, 'not_found'],
    [['recall', 'x'.repeat(30_000)], 1, 'too_large'],
    [['recall'], 2, 'bad_request'],
    [['recall', '-x^2 + 1', '--limit', '1'], 0, undefined],
    [['recall', 'x', '--limt', '1'], 2, 'bad_request'],
    [['recall', 'x', '--limit', '0'], 2, 'bad_request'],
    [['feedback', CARD, 'maybe'], 2, 'bad_request'],
    [['nonsense'], 2, 'bad_request'],
  ].map(([args, ...rest]) => [args[0], ...rest, args]),
)('exits from %s with %i and error %s', async (_, code, errorCode, args) => {
  const result = await lemmaJson(sampleFolder(), args);
  expect([result.code, result.error?.code]).toEqual([code, errorCode]);
});

it('loses no verdict when processes race', async () => {
  const folder = sampleFolder();
  await Promise.all([1, 2, 3, 4].map(() => lemmaJson(folder, ['feedback', CARD, 'wrong'])));
  expect(folder.read(CARD)).toContain('harmed: 4');
});

it.each([['Pacific/Kiritimati'], ['Pacific/Pago_Pago']])(
  'dates a verdict by the local day in %s',
  async (TZ) => {
    const folder = sampleFolder();
    const today = () => new Date().toLocaleDateString('sv', { timeZone: TZ });
    const days = [today()];
    await lemmaJson(folder, ['feedback', CARD, 'wrong'], { env: { TZ } });
    expect([...days, today()]).toContain(/last_wrong: (.*)/.exec(folder.read(CARD))[1]);
  },
);

it('passes no control sequence from a note to the terminal', async () => {
  const folder = folderWith({ 'a.md': '# \x1b]0;x\x07\n\nzebra \x1b[2J' });
  for (const args of [
    ['recall', 'zebra'],
    ['show', 'a'],
  ]) {
    const { stdout } = await lemma(args, { cwd: folder.root });
    expect(stdout).toContain('zebra');
    expect(stdout).not.toContain('\x1b');
  }
});

it('says which typo it repaired', async () => {
  expect((await lemma(['recall', 'stationery distribution'], { cwd: sampleFolder().root })).stdout).toContain(
    'Read "stationery" as "stationary"',
  );
});

it('takes a full path for the card that an accepted proposal replaces', async () => {
  const folder = sampleFolder();
  const request = { title: 'A sharper bound', text: 'The gap is at least 1/n.', source: [CARD] };
  const { proposal } = await remember(await open(folder), request, 'model');
  const args = ['proposals', 'accept', proposal, '--supersedes', folder.at(CARD)];
  expect(await lemmaJson(folder, args)).toMatchObject({ code: 0 });
  expect(folder.read(CARD)).toContain('status: superseded');
});
