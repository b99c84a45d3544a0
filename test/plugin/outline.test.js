import fc from 'fast-check';
import { expect, it } from 'vitest';
import { outlineOf } from '../../src/plugin/markdown/outline';
import { hostileMarkdown } from '../support/hostile-markdown.js';

const OURS = /zq\d+qz|\[![a-z-]+\][+-]?|\[[ x]\]|\d+\.|\*\*\*?|~~|==|[-_#>|: \n]/g;

it('gives Obsidian only its own marks, and one slot for each piece', () => {
  const text = fc.oneof(hostileMarkdown, fc.string({ unit: 'binary' }));
  const holds = fc.property(text, (source) => {
    const { markdown, pieces } = outlineOf(source);
    expect(markdown.replace(OURS, '')).toBe('');
    const slots = [...markdown.matchAll(/zq([1-9]\d*)qz/g)].map(([, at]) => Number(at));
    expect(slots).toEqual([...pieces.keys()].slice(1));
  });
  fc.assert(holds, { seed: 1, numRuns: 3000 });
});

it.each([
  ['[^1]: 见教材', ['[^1]: 见教材']],
  ['if a == b or c == d', ['if a == b or c == d']],
  ['即**定理：**若**（有界）**则', ['即', '定理：', '若', '（有界）', '则']],
  ['记为 x*，最优值记为 f*。', ['记为 x*，最优值记为 f*。']],
  ['$$\na\n> 0\n$$', [{ kind: 'formula', source: '\na\n> 0\n', display: true }]],
  ['> $$\n> a\n> > 0\n> $$', [{ kind: 'formula', source: '\n a\n > 0\n ', display: true }]],
  [
    '\\begin{align}a\\\\b\\end{align}',
    [{ kind: 'formula', source: '\\begin{align}a\\\\b\\end{align}', display: true }],
  ],
  [
    '| a | b |\n|-|-|\n| P(A|B) | c |\n| |x| | d<br>e |',
    ['a', 'b', 'P(A|B)', 'c', '|x|', 'd', { kind: 'break' }, 'e'],
  ],
  [
    '[t](https://example.com/$a$b)',
    [{ kind: 'web-link', address: 'https://example.com/$a$b', label: ['t'] }],
  ],
  ['see notes.md', ['see notes.md']],
  ['[x](obsidian://run)', ['x']],
  ['> [!定理]\n> 内容', ['定理', '内容']],
  ['a ==b `c==d`', ['a ==b ', { kind: 'code', text: 'c==d' }]],
  ['`$x$ [[a]]`', [{ kind: 'code', text: '$x$ [[a]]' }]],
  ['[a](My%20note.md#Proof)', [{ kind: 'link', target: 'My note.md', heading: 'Proof', label: ['a'] }]],
])('keeps the content of %j', (source, expected) => {
  expect(outlineOf(source).pieces.filter(Boolean)).toEqual(expected);
});
