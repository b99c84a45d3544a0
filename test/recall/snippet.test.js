import { expect, it } from 'vitest';
import { recall } from '../../engine/recall/recall';
import { isMath, scanRegions } from '../../engine/text/scanner';
import { card, RECORDS, vaultWith } from '../support/vault.js';

async function snippetOf(text, query = 'needle', path = 'a.md') {
  const { vault } = await vaultWith({ [path]: text });
  return (await recall(vault, { query })).matches[0].snippet;
}

const formulasIn = (text) =>
  scanRegions(text)
    .filter(isMath)
    .map(({ inner }) => text.slice(inner.start, inner.end));

it('leaves out a very long formula', async () => {
  expect(await snippetOf(`needle $$${'x+'.repeat(400)}y$$ and $z$`)).toBe('needle […] and $z$');
});

it('stays short among many formulas', async () => {
  expect((await snippetOf(`needle ${`$${'x+'.repeat(90)}y$ `.repeat(8)}`)).length).toBeLessThan(600);
});

it('writes formulas so that they are read back the same', async () => {
  const nested = 'a \\textrm{for all $x$} b';
  expect(formulasIn(await snippetOf(`needle $$${nested}$$ then $$c$$$$d$$2`))).toEqual([nested, 'c', 'd']);
});

it('keeps a callout’s marks out of a formula that the snippet begins with', async () => {
  expect(await snippetOf('> [!note] Title\n> $$\n> a^2+b^2\n> > c^2\n> $$\n', 'a^2+b^2')).toBe(
    '$a^2+b^2 > c^2$',
  );
});

it('shows a table as running text', async () => {
  expect(await snippetOf('| needle | $|x|$ |\n|---|:-:|\n| [[a|b]] | 2 |\n')).toBe(
    'needle · $|x|$ ; b · 2 ;',
  );
});

it('shows a card’s statement, unless only its bookkeeping matches', async () => {
  const text = card(
    '依测度收敛的加强',
    '## 内容\n\n取子列。\n\n## 证据\n\n依测度收敛一节，斑马\n\n## 变更历史\n\n- 创建',
  );
  expect(await snippetOf(text, '依测度收敛怎么加强', `${RECORDS}/a.md`)).toBe('取子列。');
  expect(await snippetOf(text, '斑马', `${RECORDS}/a.md`)).toContain('斑马');
});
