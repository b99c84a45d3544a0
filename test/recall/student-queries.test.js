import { expect, it } from 'vitest';
import { boundaryHits } from '../../engine/recall/boundary';
import { recall } from '../../engine/recall/recall';
import { vaultWith } from '../support/vault.js';

const NOTES = {
  'Monotone convergence theorem.md':
    'By the monotone convergence theorem, a bounded increasing sequence has a limit.',
  'Limit theorems.md': 'Each limit theorem follows from the definition. A central idea is the squeeze.',
  'Dimension theorem.md':
    '---\naliases: [Rank-nullity theorem]\n---\n$\\dim V = \\dim \\ker T + \\operatorname{rank} T$.',
  'Dingo.md': '> [!theorem] Dingo\n> $$\n> \\|f\\|_p \\le \\|g\\|_q\n> $$\n',
};
const ask = async (query) => recall((await vaultWith(NOTES)).vault, { query });

it.each(['dominated convergence theorem', '控制收敛定理', '中心极限定理'])(
  'does not take another theorem for %s',
  async (query) => {
    expect((await ask(query)).status).toBe('weak');
  },
);

it.each([
  ['单调收敛定理', 'Monotone convergence theorem.md'],
  ['ker', 'Dimension theorem.md'],
  ['rank nullity thm pls', 'Dimension theorem.md'],
])('finds %s', async (query, path) => {
  const { status, matches } = await ask(query);
  expect([status, matches[0].path]).toEqual(['found', path]);
});

it('leaves a callout’s marks out of its formula', async () => {
  expect((await ask('dingo')).matches[0].snippet).toContain('$\\|f\\|_p \\le \\|g\\|_q$');
});

it.each([
  ['not monotone', '交换极限与积分，序列不单调', true],
  ['not monotone', '序列单调', false],
  ['不单调', 'the sequence is not monotonic', true],
  ['一致收敛', 'without uniform convergence', false],
])('holds the boundary %s against %s in the other language', (boundary, query, isHit) => {
  expect(boundaryHits(boundary, query)).toEqual(isHit ? [boundary] : []);
});

it('takes a dropped letter before a wrong one', async () => {
  const { vault } = await vaultWith({ 'a.md': 'Ring theory.', 'b.md': 'Set theory.', 'c.md': 'A theorem.' });
  expect((await recall(vault, { query: 'theorm' })).matches[0].path).toBe('c.md');
});
