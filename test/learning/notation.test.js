import fc from 'fast-check';
import { expect, it } from 'vitest';
import {
  addNotation,
  adoptNotation,
  editNotation,
  filterNotation,
  listNotation,
  removeNotation,
} from '../../engine/learning/notation';
import { undo } from '../../engine/store/undo';
import { vaultWith } from '../support/vault.js';

const FILE = '.deepseek/memory/notation.md';
const LEDGER = [
  '\uFEFF---',
  'type: memory/notation',
  '---',
  '# 记号',
  '<!-- $a$: an example -->',
  '## 已采纳',
  '',
  '| 记号 | 含义 | 出处 |',
  '|---|---|---|',
  '|  $|x|$  | 绝对值 | [[Notes|笔记]] |',
  '| $\\mu$ | a measure | |',
  '',
  '## 候选',
  '- $\\mu$ denotes the mean ([[Stats]])',
  '## 已否决',
  '### Old',
  '- Vectors: arrows',
  '## 修订历史',
  '- 2026-01-01: began',
  '',
].join('\r\n');

it('lists tables and lists by section, and searches them', async () => {
  const listed = await listNotation((await vaultWith({ [FILE]: LEDGER })).vault);
  expect(
    listed.map(({ line, symbol, meaning, remark, standing }) => [line, symbol, meaning, remark, standing]),
  ).toEqual([
    [10, '$|x|$', '绝对值', '[[Notes|笔记]]', 'adopted'],
    [11, '$\\mu$', 'a measure', '', 'adopted'],
    [14, '$\\mu$', 'the mean', '[[Stats]]', 'candidate'],
    [17, 'Vectors', 'arrows', '', 'rejected'],
  ]);
  expect(filterNotation(listed, 'MU mean')).toEqual([listed[2]]);
});

it('changes only the bytes of the convention, and undoes each change', async () => {
  const { folder, vault } = await vaultWith({ [FILE]: LEDGER });
  const [bars, mu, mean] = await listNotation(vault);
  const row = '| $\\mu$ | a measure | |\r\n';
  for (const [act, expected] of [
    [() => editNotation(vault, bars, { ...bars, meaning: '模 | 长' }), LEDGER.replace('绝对值', '模 \\| 长')],
    [
      () => editNotation(vault, mean, { ...mean, symbol: '\\bar x' }),
      LEDGER.replace('- $\\mu$', () => '- $\\bar x$'),
    ],
    [() => removeNotation(vault, mu), LEDGER.replace(row, '')],
    [
      () => addNotation(vault, { symbol: '\\|f\\|', meaning: 'norm' }),
      LEDGER.replace(row, () => `${row}| $\\Vert{}f\\Vert{}$ | norm |  |\r\n`),
    ],
  ]) {
    const { id } = await act();
    expect(folder.read(FILE)).toBe(expected);
    await undo(vault, id);
    expect(folder.read(FILE)).toBe(LEDGER);
  }
});

it('shows a clash once a rival is adopted', async () => {
  const { vault } = await vaultWith({ [FILE]: LEDGER });
  const listed = await listNotation(vault);
  expect(listed.flatMap(({ clashesWith }) => clashesWith)).toEqual([]);
  await adoptNotation(vault, listed[2]);
  expect((await listNotation(vault)).slice(1, 3)).toMatchObject([
    { clashesWith: [{ meaning: 'the mean' }] },
    { clashesWith: [{ meaning: 'a measure' }], remark: '[[Stats]]', standing: 'adopted' },
  ]);
});

it('finds a line that has moved, and refuses one that has changed', async () => {
  const { folder, vault } = await vaultWith({ [FILE]: '- $a$: one\n- $b$: two\n' });
  const [a, b] = await listNotation(vault);
  folder.write(FILE, '- $c$: new\n- $a$: changed\n- $b$: two\n');
  await removeNotation(vault, b);
  await expect(removeNotation(vault, a)).rejects.toMatchObject({ code: 'revision_mismatch' });
  expect(folder.read(FILE)).toBe('- $c$: new\n- $a$: changed\n');
});

it.each([[undefined], [LEDGER], ['\uFEFF- $z$: last'], ['| S | M |\n|-|-|']])(
  'gives back what was added and edited, or refuses it: %#',
  async (start) => {
    const { vault } = await vaultWith(start && { [FILE]: start });
    const words = fc
      .array(fc.constantFrom('a', '是', ': ', ' | ', '$x:y$', '=', '(b)', '-', '<!--', '#', '$', '*'), {
        minLength: 1,
        maxLength: 4,
      })
      .map((parts) => parts.join('').trim());
    const symbols = fc.constantFrom(
      '$f: X \\to Y$',
      '$\\mu$',
      '`id`',
      'Vectors',
      'iid',
      '# x',
      '$a$, $b$',
      'Let $x$',
    );
    const pairs = async () =>
      (await listNotation(vault)).map(({ symbol, meaning }) => `${symbol} → ${meaning}`).sort();
    let taken = 0;
    for (const [symbol, meaning] of fc.sample(fc.tuple(symbols, words), { numRuns: 30, seed: 3 })) {
      const before = await pairs();
      const isTaken = await addNotation(vault, { symbol, meaning }).then(
        () => true,
        (error) => expect(error.code).toBe('bad_request') && false,
      );
      expect(await pairs()).toEqual([...before, ...(isTaken ? [`${symbol} → ${meaning}`] : [])].sort());
      if (isTaken) taken++;
    }
    expect(taken).toBeGreaterThan(15);
    const [first] = await listNotation(vault);
    await editNotation(vault, first, { symbol: 'w', meaning: 'weight' });
    expect((await listNotation(vault))[0]).toMatchObject({ symbol: '$w$', meaning: 'weight' });
  },
);

it('reads a convention that is written as a sentence, and sees its clash', async () => {
  const { vault } = await vaultWith({
    [FILE]: '- 子集: 我用 $\\subset$ 表示真子集\n- I use $\\subset$ for any subset\n',
  });
  expect(await listNotation(vault)).toMatchObject([
    { meaning: '真子集', clashesWith: [{ meaning: 'any subset' }] },
    { meaning: 'any subset' },
  ]);
});
