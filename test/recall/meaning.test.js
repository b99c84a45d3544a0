import { describe, expect, it } from 'vitest';
import { SUBJECTS } from '../../engine/glossary/subjects';
import { notationPairs } from '../../engine/recall/notation';
import { recall } from '../../engine/recall/recall';
import { pathsFor, vaultWith } from '../support/vault.js';

const OTHER = { 'other.md': 'Nothing to see in this theorem. 无关内容' };

describe('other ways to say it', () => {
  it.each([
    ['Every Cauchy sequence converges.', '柯西列'],
    ['柯西列必有界', 'Cauchy sequences'],
    ['A finite group acts.', '群'],
    ['By the dominated convergence theorem', 'DCT'],
    ['Every PID is nice', 'principal ideal domain'],
    ['then it converges a.s. to zero', 'a.s.'],
    ['$X_n \\xrightarrow{a.s.} X$', 'almost surely'],
    ['an i.i.d. sample', 'iid'],
    ['bounded in $L^2$', 'L²'],
    ['bounded in L²', '$L^{2}$'],
    ['by H\\"older', 'Hölder'],
    ['a self-adjoint map', 'selfadjoint'],
    ['a quasicoherent sheaf', 'quasi-coherent'],
    ['the normalization of a color', 'normalisation colour'],
  ])('finds %j by %j', async (text, query) => {
    const { vault } = await vaultWith({ 'hit.md': text, ...OTHER });
    const { status, matches } = await recall(vault, { query });
    expect([status, matches[0].path]).toEqual(['found', 'hit.md']);
    expect(matches[0].highlights).not.toEqual([]);
  });

  it('takes no common word for an abbreviation', async () => {
    const { vault } = await vaultWith({ 'a.md': 'as it is', ...OTHER });
    expect(await pathsFor(vault, 'a.s.')).toEqual([]);
  });

  it('follows the vault’s aliases to other notes, for as long as they stand', async () => {
    const { folder, vault } = await vaultWith({
      'Zebra trick.md': '---\naliases: [斑马技巧]\n---\nStripes.',
      'use.md': 'Here the zebra trick helps.',
    });
    expect(await pathsFor(vault, '斑马技巧')).toEqual(['Zebra trick.md', 'use.md']);
    folder.write('Zebra trick.md', 'Stripes.');
    await vault.sweep();
    expect(await pathsFor(vault, '斑马技巧')).toEqual([]);
  });

  it('follows the vault’s notation, but not what was rejected', async () => {
    const notation =
      '| Symbol | Meaning |\n|---|---|\n| $\\leadsto$ | slow drift (rare) |\n\n- $|x|$: size\n\n## Rejected\n\n- $y$: old\n';
    expect(notationPairs(notation)).toEqual([
      ['$\\leadsto$', 'slow drift'],
      ['$|x|$', 'size'],
    ]);
    const { vault } = await vaultWith({
      '.deepseek/memory/notation.md': notation,
      'a.md': '$X \\leadsto Y$',
    });
    expect(await pathsFor(vault, 'slow drift')).toContain('a.md');
  });

  it('has names in both languages on every line of the glossary', () => {
    const lines = SUBJECTS.join('').split('\n').slice(1);
    expect(lines.filter((line) => !/^[^=\p{sc=Han}]+ = [^=]*\p{sc=Han}[^=]*$/u.test(line))).toEqual([]);
  });
});

describe('misspellings', () => {
  it('mends a slip, and says so', async () => {
    const { vault } = await vaultWith({ 'a.md': 'a bounded operator on a group', ...OTHER });
    expect(await recall(vault, { query: 'opertor gruop' })).toMatchObject({
      status: 'found',
      matches: [{ path: 'a.md' }],
      corrections: [
        { typed: 'opertor', read: 'operator' },
        { typed: 'gruop', read: 'group' },
      ],
    });
  });

  it('offers no word that is only a stem of the vault with a foreign ending', async () => {
    const { vault } = await vaultWith({ 'a.md': 'A confident government.', ...OTHER });
    const readAs = async (query) => (await recall(vault, { query })).corrections?.[0].read;
    expect([await readAs('considered'), await readAs('goverments')]).toEqual([undefined, 'governments']);
  });

  it('joins a property with its name', async () => {
    const { vault } = await vaultWith({ 'a.md': 'It is unramified and free.', ...OTHER });
    for (const query of ['unramifiedness', 'freeness'])
      expect(await pathsFor(vault, query)).toEqual(['a.md']);
  });

  it('leaves a term of mathematics as it was typed', async () => {
    const { vault } = await vaultWith({ 'a.md': 'a few strokes' });
    expect(await pathsFor(vault, 'Stokes')).toEqual([]);
  });
});

it('puts a note whose title is the query above one that keeps citing it', async () => {
  const { vault } = await vaultWith({
    "Lagrange's Theorem.md": 'The order of a subgroup divides the order of the finite group that holds it.',
    "Euler's Theorem.md": "By [[Lagrange's Theorem]]. Again Lagrange's Theorem, and Lagrange's Theorem.",
    ...OTHER,
  });
  const { matches } = await recall(vault, { query: 'Lagrange theorem', explain: true });
  expect(matches[0].path).toBe("Lagrange's Theorem.md");
  for (const { score, explain } of matches)
    expect(Object.values(explain).reduce((a, b) => a * b)).toBeCloseTo(score, 3);
});

describe('honest misses', () => {
  const notes = {
    'a.md': 'A natural transformation, and a limit theorem for sequences.',
    'b.md': 'The centralizer of a subgroup.',
    ...OTHER,
  };

  it.each([
    ['Fourier transform', 'Fourier'],
    ['central limit theorem', 'central limit theorem'],
  ])('does not find %j by its lesser words', async (query, absent) => {
    const { vault } = await vaultWith(notes);
    expect(await recall(vault, { query })).toMatchObject({
      status: 'weak',
      miss: { unknownWords: [absent] },
    });
  });

  it('does not take a neighbouring theorem, or a term’s words apart, for the term', async () => {
    const { vault } = await vaultWith({
      'Monotone convergence theorem.md': 'The monotone convergence theorem bounds a sequence.',
      'cosets.md': 'Two elements of a group always lie in distinct cosets.',
      'cauchy.md': 'This sequence is Cauchy.',
      ...OTHER,
    });
    const statuses = [];
    for (const query of ['martingale convergence theorem', '鞅收敛定理', 'Lie group', 'Cauchy sequence'])
      statuses.push((await recall(vault, { query })).status);
    expect(statuses).toEqual(['weak', 'weak', 'weak', 'found']);
  });

  it('takes words side by side for an answer, and the same words apart for chance', async () => {
    const statusIn = async (text) => {
      const { vault } = await vaultWith({ 'a.md': text, 'b.md': 'tiger', 'c.md': 'harbour', ...OTHER });
      return (await recall(vault, { query: 'tiger zebra stripes harbour' })).status;
    };
    expect(await statusIn('Zebra stripes fade.')).toBe('found');
    expect(await statusIn('Stripes fade. A zebra runs.')).toBe('weak');
  });

  it('names an absent word beside a good answer', async () => {
    const { vault } = await vaultWith(notes);
    expect(await recall(vault, { query: 'natural transformation limit sequences xylophone' })).toMatchObject({
      status: 'found',
      unknownWords: ['xylophone'],
    });
  });

  it('mentions a filter, whether or not it is to blame', async () => {
    const { vault } = await vaultWith(notes);
    const missOf = async (query) => (await recall(vault, { query, kinds: ['record'] })).miss;
    expect((await missOf('Fourier transform')).cause).toBe('filter');
    expect(await missOf('xylophone')).toMatchObject({
      cause: 'words',
      message: expect.stringMatching(/filter/),
    });
  });
});

it('names a real word, and not its stem, as the repair of a typo', async () => {
  const { vault } = await vaultWith({ 'Groups.md': 'The theory of groups.' });
  expect((await recall(vault, { query: 'theorx of groups' })).corrections).toEqual([
    { typed: 'theorx', read: 'theory' },
  ]);
});
