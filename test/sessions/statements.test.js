import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { closingCue } from '../../engine/sessions/statements/closing-cue';
import { findReferences } from '../../engine/sessions/statements/find-references';
import { findStatements } from '../../engine/sessions/statements/find-statements';
import { isQuestion } from '../../engine/sessions/statements/is-question';
import { regionAround, scanRegions } from '../../engine/text/scanner';

const kinds = (text, role = 'user') => findStatements(text, role).map(({ kind }) => kind);

describe('decisions', () => {
  it.each([
    ["Let's use Fubini because the integrand is integrable.", 'the integrand is integrable'],
    ['OK, I’ll go with induction, since $n! > 2^n$ is easy to step.', '$n! > 2^n$ is easy to step'],
    ['Since the space is compact, we decided to argue by covers.', 'the space is compact'],
    ['The sum diverges, so I will use truncation.', 'The sum diverges'],
    ["Let's switch to SQLite as it needs no server.", 'it needs no server'],
    ['I chose polar coordinates so that the region is a box.', 'the region is a box'],
    [
      'I decided to use\n$$\nf(x) = 1. g\n$$\nbecause it is bounded a.e. on the line.',
      'it is bounded a.e. on the line',
    ],
    ['我决定用 Fubini，因为被积函数可积。', '被积函数可积'],
    ['直接算太麻烦，所以我决定用留数定理。', '直接算太麻烦'],
    ['为了避免分类讨论，改用反证法。', '避免分类讨论'],
    ["I'll go with Fubini because Tonelli might fail, OK?", 'Tonelli might fail'],
    ['我决定了，用反证法。', undefined],
    ['就用夹逼定理吧。', undefined],
    ['那我们还是用 dominated convergence 吧', undefined],
    ['我决定用归纳法，你觉得呢？', undefined],
    ['We decided not to ship the cache.', undefined],
    ["OK, so let's use $L^2$ as the ambient space.", undefined],
  ])('quotes %j with only the reason it states', (quote, reason) => {
    expect(findStatements(quote, 'user')).toEqual([{ kind: 'decision', quote, reason }]);
  });

  it('takes a reason from the next sentence only when that gives one', () => {
    expect(findStatements("I'll go with Tonelli. Because $f \\ge 0$.", 'user')[0].reason).toBe('$f \\ge 0$');
    expect(findStatements("I'll go with Tonelli. It is late.", 'user')[0].reason).toBeUndefined();
  });

  it.each([
    'We use the triangle inequality.',
    "Let's choose ε = 1.",
    "Let's choose $\\delta = 1$ so that the bound holds.",
    "Let's use the triangle inequality.",
    "Proof. Let's use compactness, since the cover is open.",
    '我们先用三角不等式。',
    'It remains to show that $f$ is bounded. This follows from compactness.',
    "Don't use the ratio test here.",
  ])("finds nothing in the assistant's step %j", (text) => {
    expect(kinds(text, 'assistant')).toEqual([]);
  });

  it("keeps an assistant's stated choice", () => {
    expect(kinds("I'll go with a trie because lookups dominate.", 'assistant')).toEqual(['decision']);
  });
});

describe('statements', () => {
  const examples = {
    constraint: [
      "Don't use L'Hôpital.",
      'From now on, write vectors in bold.',
      'Please always give a hint first.',
      '不要直接给答案。',
      '必须写出每一步。',
      '以后都用中文回答。',
      '别用洛必达',
    ],
    open: [
      "I still don't understand why $f$ is measurable.",
      'Next time we need to check the boundary.',
      'Next time, we need to check the boundary.',
      'TODO: the converse',
      'Uniqueness remains to be shown.',
      "I haven't decided which norm to use.",
      '唯一性还没证。',
      "I still don't know if it converges.",
      '我还是不懂为什么可以交换？',
      '我还是不明白为什么要一致收敛。',
      '下次再看第三问。',
    ],
    outcome: [
      '12 tests passed.',
      "That didn't work.",
      'It worked!',
      'The sign error is fixed.',
      '原因找到了，少了一个负号。',
      '证出来了！',
      '测试全部通过。',
      '换元试了还是不行。',
    ],
  };
  it.each(Object.entries(examples).flatMap(([kind, quotes]) => quotes.map((quote) => [quote, kind])))(
    'reads %j as %s',
    (quote, kind) => expect(findStatements(quote, 'user')).toEqual([{ kind, quote }]),
  );

  it.each([
    'OK',
    'Should we use Fubini?',
    "Maybe we'll go with Fubini.",
    "If it is positive, let's use Tonelli.",
    "Let's use Tonelli, _if_ it is positive.",
    'Please use Fubini.',
    'My teacher said, "Don\'t use series. We decided to ban them."',
    '> I decided to use Fubini.',
    '```\n12 tests passed\n```',
    '<!-- TODO: hide --> `TODO: x` $\\text{I decided to stop}$',
    "Don't worry about it.",
    'Make sure all tests pass.',
    '要不要改用反证法',
    '如果不收敛，就用截断吧。',
    '老师说，不要用洛必达。',
    '特征值决定了稳定性。',
    '系数的大小，决定收敛的速度。',
    '[Why I switched to Lean](https://example.org)',
    '可以考虑改用反证法。',
  ])('finds nothing in %j', (text) => expect(kinds(text)).toEqual([]));

  it('gives each kind its own clause', () => {
    expect(findStatements('第一问证出来了，但第二问还没证。', 'user')).toEqual([
      { kind: 'outcome', quote: '第一问证出来了' },
      { kind: 'open', quote: '但第二问还没证。' },
    ]);
  });

  it('quotes exact text and never splits a formula', () => {
    const formulas = ['$a. b, c$', '$$x;\n\ny. 因为 z$$', '\\(p? because "q\\)', '\\[u。所以\n> v\\]'];
    const prose = [
      "Let's use ",
      '我决定用',
      ' because ',
      '因为',
      '所以',
      '还没证',
      '不要用',
      ' it worked',
      '. ',
      '。',
      '，',
      ', ',
      '\n',
      '\n> ',
      '"',
      ' ',
      'İ',
      '😀',
      '- ',
      '[[',
      ']]',
    ];
    const piece = fc.constantFrom(...formulas, ...prose);
    let seen = 0;
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 30, size: 'max' }), (pieces) => {
        const text = pieces.join('');
        const regions = scanRegions(text);
        for (const { quote, reason } of findStatements(text, 'user')) {
          for (const part of reason === undefined ? [quote] : [quote, reason]) {
            seen++;
            const isWholeAt = (at) =>
              text.startsWith(part, at) &&
              !regionAround(regions, at) &&
              !regionAround(regions, at + part.length);
            expect(part).not.toBe('');
            expect(Array.from({ length: text.length }, (_, at) => at).some(isWholeAt)).toBe(true);
          }
        }
      }),
      { seed: 20270104, numRuns: 2000 },
    );
    expect(seen).toBeGreaterThan(500);
  });

  it.each([' ', '.', '!', 'a', '“', '[', '[a](', " 'a", '我决定用它，', 'a/', '\n', '[[a]] ', '1'])(
    'reads a long run of %j without stalling',
    (unit) => {
      const text = `I decided to ${unit.repeat(200_000 / unit.length)} x`;
      const start = performance.now();
      for (const read of [findStatements, findReferences, closingCue, isQuestion]) read(text, 'user');
      expect(performance.now() - start).toBeLessThan(4000);
    },
  );
});

describe('closingCue', () => {
  it.each([
    ['Thanks, that solves it!', 'done'],
    ["We're done.", 'done'],
    ['搞定了，谢谢', 'done'],
    ['I give up.', 'abandoned'],
    ['算了，不做了。', 'abandoned'],
    ['算了，改用反证法。', null],
    ['Done. I still need to check uniqueness.', null],
    ["I'm done for today.", null],
    ['Are we done?', null],
    ["I won't give up.", null],
    ['我算了一下', null],
    ['还没搞定', null],
  ])('reads %j as %s', (text, cue) => expect(closingCue(text)).toBe(cue));
});

describe('isQuestion', () => {
  it.each([
    'Why?',
    'how do I show this',
    '这个级数收敛吗',
    '为什么要可测',
    '这题怎么证',
    'I tried. Is it compact?',
  ])('hears a question in %j', (text) => expect(isQuestion(text)).toBe(true));
  it.each([
    '',
    'What a proof!',
    'Do the second part.',
    '$a \\stackrel{?}{=} b$ holds.',
    'See https://example.org/?q=1',
    '我不知道是不是这样。',
  ])('hears none in %j', (text) => expect(isQuestion(text)).toBe(false));
});

describe('findReferences', () => {
  it.each([
    ['See [[实分析/Fubini#证明|here]] and [[实分析/Fubini]].', 'wikilink', ['实分析/Fubini']],
    ['[notes](My%20Notes/100%.md#top) and [b](<a b.pdf>)', 'path', ['My Notes/100%.md', 'a b.pdf']],
    [
      'Open `Real Analysis/week 2.md`, `src/a.ts:12` and `notes/`.',
      'path',
      ['Real Analysis/week 2.md', 'src/a.ts', 'notes/'],
    ],
    ['我写在笔记/测度论.md里了，另见 习题.pdf。', 'path', ['笔记/测度论.md', '习题.pdf']],
    [
      'In /home/me/a.tex, ~/notes and C:\\Users\\李\\b.md.',
      'path',
      ['/home/me/a.tex', '~/notes', 'C:\\Users\\李\\b.md'],
    ],
    ['保存到D:\\笔记\\极限.md了', 'path', ['D:\\笔记\\极限.md']],
    [
      '(https://example.org/a.pdf), arXiv:2101.00001, notes/**/*.md',
      'uncheckable',
      ['https://example.org/a.pdf', 'arXiv:2101.00001', 'notes/**/*.md'],
    ],
    ['1/2, a.s., and/or, f.g, `f.g`, `dy/dx`, Node.js, $x/y.md$, [0,1](x), `cat a.md`, [[#Top]]', 'path', []],
  ])('reads %j', (text, kind, targets) => {
    expect(findReferences(text)).toEqual(targets.map((target) => ({ target, kind })));
  });
});
