import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { boundaryHits } from '../../engine/recall/boundary';
import { recall } from '../../engine/recall/recall';
import { makeSnippet } from '../../engine/recall/snippet';
import { readQuery } from '../../engine/recall/query';
import { giveFeedback } from '../../engine/store/feedback';
import { findStrategies } from '../../engine/recall/strategy';
import { card, open, pathsFor, RECORDS, sampleFolder, vaultWith } from '../support/vault.js';

describe('what is found', () => {
  it('finds a section far down a note, with its heading and line', async () => {
    const filler = 'Plain filler sentence here.\n\n'.repeat(400);
    const { vault } = await vaultWith({
      'a.md': `# Top\n\n${filler}## Deep\n\nfirst\n\nThe Perron vector is positive.\n`,
    });
    const { status, matches } = await recall(vault, { query: 'perron vectors' });
    expect(status).toBe('found');
    expect(matches).toMatchObject([
      { kind: 'note', title: 'Top', heading: 'Deep', line: 807, snippet: 'The Perron vector is positive.' },
    ]);
    expect(matches[0].highlights.map(([start, end]) => matches[0].snippet.slice(start, end))).toEqual([
      'Perron',
      'vector',
    ]);
  });

  it.each([
    ['求矩阵的特征值很重要', '特征值'],
    ['设 G 是一个群', '群'],
    ['求矩陣的特徵值很重要', '特征值'],
    ['求矩阵的特征值很重要', '什麼是特徵值'],
    ['Every eigenvalue is real', '特徵值'],
    ['每個可測函數都是極限', 'measurable function'],
    ['Теорема о сходимости', 'ТЕОРЕМА'],
    ['Το θεώρημα', 'θεωρημα'],
    ['مبرهنة فيثاغورس', 'فيثاغورس'],
    ['これは行列式です', '行列式'],
    ['고유값은 중요하다', '고유값'],
    ['ทฤษฎีบทพีทาโกรัส', 'พีทาโกรัส'],
    ['पाइथागोरस प्रमेय', 'प्रमेय'],
    ['Cramér’s theorem', 'cramer'],
    ['Borel–Cantelli', 'cantelli'],
    ['ＦＵＢＩＮＩ', 'fubini'],
    ['two matrices', 'matrix'],
    ['$\\sum_n a_n$', '∑'],
    ['∑ aₙ', 'sum'],
    ['$2\\pi i$', '2πi'],
    ['a step $\\Delta x$', 'Δx'],
    ['条件概率', '機率'],
    ['$\\pi$ is irrational', 'π'],
    ['$a^{2} + b^{2} = c^{2}$', 'a^2+b^2=c^2'],
    ['if a<b and zebra>d', 'zebra'],
    ['```js\nconst zebra = 1\n```', 'zebra'],
    ['done 🎉', '🎉'],
  ])('finds %j by %j', async (text, query) => {
    const { vault } = await vaultWith({ 'hit.md': text, 'other.md': 'Nothing to see. 无关内容' });
    expect(await recall(vault, { query })).toMatchObject({ status: 'found', matches: [{ path: 'hit.md' }] });
  });

  it('ranks partial matches of a Chinese query with no spaces and a word that no note has', async () => {
    const { vault } = await vaultWith({
      'both.md': '对称矩阵的特征值都是实数。',
      'one.md': '这个算子没有特征值。',
      'none.md': '今天下雨。',
    });
    expect(await pathsFor(vault, '对称矩阵特征值斑马')).toEqual(['both.md', 'one.md']);
  });

  it('shows traditional characters as they were written and typed', async () => {
    const { vault } = await vaultWith({ 'a.md': '這個測度是有限的。', 'b.md': '今天下雨。' });
    const [{ snippet, highlights }] = (await recall(vault, { query: '测度' })).matches;
    expect(snippet.slice(...highlights[0])).toBe('測度');
    expect((await recall(vault, { query: '為什麼 鸚鵡' })).unknownWords).toEqual(['鸚鵡']);
  });

  it('knows an event by its label in either script', async () => {
    const { vault } = await vaultWith({ 'a.md': '---\nevent: 期末複習\n---\n考试', 'b.md': '考试' });
    expect(await pathsFor(vault, '考试', { event: '期末复习' })).toEqual(['a.md']);
  });

  it('tells C++ and C# from the letter c', async () => {
    const { vault } = await vaultWith({
      'plus.md': 'Written in C++17.',
      'sharp.md': 'Written in C#.',
      'letter.md': 'Let c be small, as in [[c#bound]].',
    });
    expect(await pathsFor(vault, 'c++')).toEqual(['plus.md']);
    expect(await pathsFor(vault, 'C#')).toEqual(['sharp.md']);
  });

  it('completes the last word while it is being typed', async () => {
    const { vault } = await vaultWith({ 'a.md': 'dominated convergence' });
    for (const query of ['co', 'conve', 'convergen', 'convergenc'])
      expect(await pathsFor(vault, query, { asTyped: true })).toEqual(['a.md']);
  });

  it('searches every layer, and no setting, guide, archive or replaced card', async () => {
    const found = [
      'memory/records/a',
      'memory/templates/a',
      'strategy/a',
      'inbox/a',
      'memory/topics/a',
      'memory/episodes/a',
      'memory/episodes/archive/b',
      'memory/profile',
      'memory/notation',
      'memory/theorems/index',
    ];
    const hidden = [
      'config',
      'capture-policy',
      'working',
      'memory/records/index',
      'memory/theorems/_README',
      'archive/records/a',
      'cache/a',
      'history/a',
    ];
    const { vault } = await vaultWith({
      ...Object.fromEntries([...found, ...hidden].map((name) => [`.deepseek/${name}.md`, 'zebra'])),
      [`${RECORDS}/old.md`]: card('Old', 'zebra', 'status: superseded'),
      [`${RECORDS}/twin.md`]: card('Twin', 'zebra', 'duplicate_of: [[a]]'),
      'AGENTS.md': 'zebra',
    });
    const paths = await pathsFor(vault, 'zebra', { limit: 50 });
    expect([...paths].sort()).toEqual(found.map((name) => `.deepseek/${name}.md`).sort());
    expect(paths.indexOf('.deepseek/memory/theorems/index.md')).toBeGreaterThan(1);
  });

  it('filters by kind, tag and operator, and pages without gaps', async () => {
    const vault = await open(sampleFolder());
    expect(await pathsFor(vault, 'mixing', { kinds: ['strategy'] })).toEqual([
      '.deepseek/strategy/strat-coupling.md',
    ]);
    expect(await pathsFor(vault, '', { tag: '#Probability' })).toEqual(['Probability/Markov chains.md']);
    expect(await pathsFor(vault, 'mixing', { operator: 'Probability' })).toEqual([
      `${RECORDS}/rec-spectral-gap.md`,
    ]);
    expect((await recall(vault, { query: 'mixing', operator: 'logic' })).mode).toBe('fallback');
    const all = await recall(vault, { query: 'mixing chain' });
    const pages = await Promise.all(
      [0, 3, 6, 9].map((offset) => recall(vault, { query: 'mixing chain', limit: 3, offset })),
    );
    expect(pages.flatMap((page) => page.matches)).toEqual(all.matches);
    expect(pages[0].omitted).toBe(all.matches.length - 3);
  });

  it('never cuts a formula in a snippet', async () => {
    const { vault } = await vaultWith({ 'a.md': 'needle' });
    await vault.sweep();
    const query = readQuery(vault.catalog.index, 'needle');
    const formulas = ['\\int_0^1 f(x)\\,dx = \\frac{a}{b}', 'a<b', `x${'+y'.repeat(80)}`];
    const piece = fc.constantFrom(
      'needle',
      'some words here.',
      '一些中文，',
      '\n\n',
      ...formulas.flatMap((formula) => [`$${formula}$`, `$$\n${formula}\n$$`]),
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), (pieces) => {
        const parts = makeSnippet(pieces.join(' '), query).text.split('$');
        expect(parts.length % 2).toBe(1);
        for (const formula of parts.filter((_, at) => at % 2 === 1)) expect(formulas).toContain(formula);
      }),
      { seed: 2, numRuns: 300 },
    );
  });
});

describe('the prior', () => {
  const proven = 'hook:\n  verified: user-confirmed\n  success_rate: 1\n  uses: 10\n  gain: 1';

  it('orders equal matches, and leaves an unrated card where a plain one is', async () => {
    const { vault } = await vaultWith({
      [`${RECORDS}/a.md`]: card('Gap', 'zebra', 'hook:\n  success_rate: 0.1'),
      [`${RECORDS}/b.md`]: card('Gap', 'zebra'),
      [`${RECORDS}/c.md`]: card('Gap', 'zebra', 'hook:\n  verified: single-source\n  uses: 0'),
      [`${RECORDS}/d.md`]: card('Gap', 'zebra', proven),
      [`${RECORDS}/e.md`]: card('Other', 'horse', proven),
    });
    const { matches } = await recall(vault, { query: 'zebra' });
    expect(matches.map((match) => match.path.at(-4))).toEqual(['d', 'b', 'c', 'a']);
    expect([matches[1].score, matches[2].score]).toEqual([1, 1]);
    expect(matches[0].score).toBeLessThanOrEqual(1.125);
  });

  it('puts a card marked wrong below its rival, confirmed before or not, and above a poor match', async () => {
    const { vault } = await vaultWith({
      [`${RECORDS}/a.md`]: card('Gap', 'zebra stripes'),
      [`${RECORDS}/b.md`]: card('Gap', 'zebra stripes', proven),
      [`${RECORDS}/c.md`]: card('Gap', 'zebra stripes'),
      [`${RECORDS}/d.md`]: card('Gap', 'zebra herds, tiger stripes'),
    });
    for (const name of 'ab') await giveFeedback(vault, `${RECORDS}/${name}.md`, 'wrong');
    const { matches } = await recall(vault, { query: 'zebra stripes' });
    expect(matches.map((match) => match.path.at(-4))).toEqual(['c', 'b', 'a', 'd']);
    await giveFeedback(vault, `${RECORDS}/a.md`, 'wrong');
    const again = (await recall(vault, { query: 'zebra stripes' })).matches;
    expect(again.find(({ path }) => path.endsWith('a.md')).score).toBeLessThan(matches[2].score - 0.05);
  });

  it('reads a strategy card’s top-level record', async () => {
    const { vault } = await vaultWith({
      '.deepseek/strategy/a.md': card('Gap', 'zebra'),
      '.deepseek/strategy/b.md': card('Gap', 'zebra', 'verified: cross-referenced\nuses: 4'),
      '.deepseek/strategy/c.md': card('Gap', 'zebra', 'status: candidate'),
    });
    const { matches, candidates } = await findStrategies(vault, { query: 'zebra' });
    expect([matches, candidates].map((list) => list.map((match) => match.path.at(-4)))).toEqual([
      ['b', 'a'],
      ['c'],
    ]);
  });
});

describe('boundaries', () => {
  it.each([
    ['periodic、reducible', 'A PERIODIC chain', ['periodic']],
    ['periodic, reducible', 'an aperiodic irreducible chain', []],
    ['periodic', 'a non-periodic chain that is not periodic', []],
    [
      'when the state space is uncountably infinite',
      'what if state spaces are uncountably infinite?',
      ['the state space is uncountably infinite'],
    ],
    ['序列不依测度收敛，或无法选到几何衰减子列时', '无法选到几何衰减子列怎么办', ['无法选到几何衰减子列']],
    ['序列不依测度收敛', '序列依测度收敛', []],
    ['可约', '不可约链', []],
    ['周期', '不具有周期性的链', []],
    ['周期', '这条链不满足周期条件', []],
    ['周期', '具有周期性的链', ['周期']],
    ['可約', '可约链', ['可約']],
    ['可约', '無關的不可約鏈', []],
    ['时间序列不平稳时', '时间序列不平稳', ['时间序列不平稳']],
    ['f(x, y) is not integrable', 'integrable f', []],
    ['$p < 1$ or complex', 'what about $p<1$', ['$p < 1$']],
  ])('%j against %j', (boundary, query, hits) => expect(boundaryHits(boundary, query)).toEqual(hits));

  it('sets a card aside with the phrase, in recall and in strategy look-up', async () => {
    const vault = await open(sampleFolder());
    for (const lookUp of [recall, findStrategies]) {
      const { matches, excluded } = await lookUp(vault, { query: 'mixing time of periodic chains' });
      expect(excluded).toMatchObject([
        { path: '.deepseek/strategy/strat-coupling.md', boundaryHits: ['periodic chain'] },
      ]);
      expect(matches.map((match) => match.kind)).not.toContain('strategy');
    }
  });
});

it('gives a strategy’s moves, boundary and guidance', async () => {
  const { matches } = await findStrategies(await open(sampleFolder()), { query: 'bound a distance' });
  expect(matches[0]).toMatchObject({
    moves: ['run two copies of the chain together', 'bound the time until they meet'],
    retrieve: ['technique', 'theorem'],
    prefer: ['couple neighbouring states first', 'check a single step'],
    avoid: ['diagonalising by hand'],
    notApplicableWhen: 'periodic chain, reducible chain',
  });
});

it.each([
  [{ query: 'xylophone' }, 'none', 'words'],
  [{ query: 'sourdough baking hydration time' }, 'weak', 'words'],
  [{ query: '红烧肉的做法' }, 'none', 'words'],
  [{ query: 'the of ?' }, 'none', 'no-terms'],
  [{ query: 'stationary', kinds: ['template'] }, 'none', 'filter'],
])('says why %j is a miss', async (request, status, cause) => {
  expect(await recall(await open(sampleFolder()), request)).toMatchObject({
    status,
    miss: { cause, message: expect.stringMatching(/Try/) },
  });
});
