import fc from 'fast-check';
import matter from 'gray-matter';
import { describe, expect, it } from 'vitest';
import { readCard } from '../../engine/cards/card';
import { readFrontMatter } from '../../engine/cards/frontmatter';
import { frontMatterProblems, setFields } from '../../engine/cards/frontmatter-edit';
import { readConfig, readPolicy } from '../../engine/cards/settings';

const fieldsOf = (lines) => readFrontMatter(`---\n${lines}\n---\nbody`).fields;

describe('reading', () => {
  it.each([
    ['title: 3.10 # an exercise\nrate: 0.50', { title: '3.10', rate: 0.5 }],
    ['title: Fubini: when to swap', { title: 'Fubini: when to swap' }],
    ['title: "\\frac{a}{b} and \\nabla f"', { title: '\\frac{a}{b} and \\nabla f' }],
    ['title: "a \\\\frac and \\"quotes\\""', { title: 'a \\frac and "quotes"' }],
    ['source: [[2026-01-02-gap]]', { source: '[[2026-01-02-gap]]' }],
    ['related: [[a]], [[b #c]]', { related: '[[a]], [[b #c]]' }],
    ['status: active  # or superseded', { status: 'active' }],
    ['tags: #a #b', { tags: '#a #b' }],
    ['id: 007\nuses: 12\nupdated: 2026-01-02', { id: '007', uses: 12, updated: '2026-01-02' }],
    ['topic：概率论', { topic: '概率论' }],
    ['tags:\n- a\n- b', { tags: ['a', 'b'] }],
    ['note: |\n  one\n  two', { note: 'one\ntwo\n' }],
    ['note: |\n  # one\n  two\n# aside\ntags:\n  # aside\n  - a', { note: '# one\ntwo\n', tags: ['a'] }],
    ['hook: {uses: 2}', { hook: { uses: 2 } }],
    [
      'hook:\n  pattern: $a: b$\n  techniques: [x, y]',
      { hook: { pattern: '$a: b$', techniques: ['x', 'y'] } },
    ],
    [
      'strategies:\n  - move: a\n    retrieve: [b]\n  - c',
      { strategies: [{ move: 'a', retrieve: ['b'] }, 'c'] },
    ],
  ])('reads %j', (lines, fields) => expect(fieldsOf(lines)).toEqual(fields));

  it('gives the same card for any line ending, byte order mark and letter case', () => {
    const clean =
      '---\nstatus: superseded\nneeds_review: true\nupdated: 2026-01-02\nhook:\n  verified: user-confirmed\n---\nx';
    const typed =
      '\uFEFF--- \r\nStatus: Superseded\r\n\r\nneeds-review: Yes\r\nupdated: 2026/1/2\r\nHook:\r\n\tVerified: User_Confirmed\r\n---\r\nx';
    expect(readCard(readFrontMatter(typed).fields, 'a')).toEqual(
      readCard(readFrontMatter(clean).fields, 'a'),
    );
  });

  it('takes neither lines below the block, nor a script, nor text between two rules for fields', () => {
    expect(readFrontMatter('---\na: 1\n---\nduplicate_of: [[x]]\n').fields).toEqual({ a: 1 });
    expect(readFrontMatter('---js\n{a: 1}\n---\n').bodyStart).toBe(0);
    expect(readFrontMatter('---\nJust a sentence.\n---\n').bodyStart).toBe(0);
  });

  it.each([
    ['---\na: 1\ntitle: x: y\n---\n', 3],
    ['---\na: 1\nb: [1, 2\n---\n', 3],
    ['---\na: 1\na: 2\n---\n', 3],
    ['---\na: 1\nbody', 1],
  ])('reports the faulty line of %j', (text, line) => expect(frontMatterProblems(text)[0].line).toBe(line));

  it('falls back to the default for a missing or bad setting', () => {
    expect(readConfig('---\nenabled: False\naudit: maybe\nbudget: Rich\n---\n')).toMatchObject({
      enabled: false,
      audit: true,
      budget: 'rich',
    });
    expect(readPolicy('---\nfact: AUTO\nidea: false\npreference: x\n---\n')).toEqual({
      fact: 'auto',
      idea: 'off',
      preference: 'ask',
      structure: 'auto',
    });
  });
});

describe('editing', () => {
  it('changes only the bytes of one value', () => {
    const text =
      '\uFEFF---\r\n# mine\r\nid: 007\r\nhook:\r\n    uses:   3  # so far\r\n    list: [ a,b ]\r\n---\r\nuses: 0\r\n';
    expect(setFields(text, [[['hook', 'uses'], 4]], 'a')).toBe(text.replace('3  #', '4  #'));
    expect(setFields(text, [[['hook', 'gain'], 1]], 'a')).toBe(
      text.replace('b ]\r\n', 'b ]\r\n    gain: 1\r\n'),
    );
  });

  it.each(['---\na: 1\nbody', '---\na: 1\na: 2\n---\n', '---\na: "open\n---\n', '---\nhook: text\n---\n'])(
    'refuses to edit %j',
    (text) => {
      expect(() => setFields(text, [[['hook', 'uses'], 1]], 'a.md')).toThrow(/a\.md, line \d/);
    },
  );

  it('writes any value so that we and an independent reader both read it back', () => {
    const piece = fc.constantFrom(
      '\\frac{a}{b}',
      '[[x]]',
      ': ',
      ' #',
      '"',
      "'",
      '收敛',
      'no',
      '12:30',
      '010',
      '-',
      '{',
      '*',
      'a',
      '$',
      ',',
      '|',
      '1e3',
    );
    const text = fc.array(piece, { minLength: 1, maxLength: 5 }).map((pieces) => pieces.join(''));
    const value = fc.oneof(text, fc.array(text, { maxLength: 3 }), fc.boolean(), fc.nat());
    const start = fc.constantFrom(
      'body',
      '---\n---\nbody',
      '---\nk:\nhook:\n---\nbody',
      '---\nk:\n  - a\nhook: {k: 1}\n---\nbody',
      "---\nk: 'x' # c\nhook:\n  k: [a]\n---\nbody",
    );
    fc.assert(
      fc.property(start, value, value, (file, top, nested) => {
        const edited = setFields(
          file,
          [
            [['k'], top],
            [['hook', 'k'], nested],
          ],
          'a',
        );
        expect(matter(edited, {})).toMatchObject({ data: { k: top, hook: { k: nested } }, content: 'body' });
        expect(readFrontMatter(edited).fields).toEqual({ k: top, hook: { k: nested } });
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

it('edits the spelling of a key that is read, where a card has two', () => {
  const text = '---\nStatus: draft\nstatus: active\nhook:\n  Uses: 1\n  uses: 2\n---\n';
  const edited = setFields(
    text,
    [
      [['status'], 'superseded'],
      [['hook', 'uses'], 3],
    ],
    'a.md',
  );
  expect(readCard(readFrontMatter(edited).fields, 'a')).toMatchObject({ status: 'superseded', uses: 3 });
});
