import { expect, it } from 'vitest';
import { card, folderWith, lemmaJson, RECORDS } from '../support/vault.js';

const at = (name) => `${RECORDS}/${name}.md`;

it('keeps the user’s words and guesses no link in a safe fix', async () => {
  const folder = folderWith({
    '拓扑/正规.md': 'x',
    'T1.md': 'x',
    [at('a')]: card('A long enough title', '[[代数/正规]] [[T-1]]\nuses: 3\n结束'),
    [at('index')]: '- [[a|A long enough title]]\n- [[gone]] 要点是用对角线法\n',
  });
  const before = folder.snapshot();
  expect((await lemmaJson(folder, ['audit'])).findings.map(({ check }) => check)).toContain('broken-link');
  await lemmaJson(folder, ['audit', '--fix']);
  expect(folder.snapshot()).toEqual(before);
});

it('carries aliases and dependents over in a merge', async () => {
  const folder = folderWith({
    [at('a')]: card('Gap', 'x'),
    [at('a22')]: card('Gap', 'x', 'aliases: [别名甲]'),
    [at('c')]: card('C', 'y', "depends_on: ['[[a22]]']"),
  });
  await lemmaJson(folder, ['audit', '--fix']);
  expect((await lemmaJson(folder, ['recall', '别名甲'])).matches[0].path).toBe(at('a'));
  expect((await lemmaJson(folder, ['feedback', at('a'), 'wrong'])).flagged).toEqual([at('c')]);
});

it('takes ordinary mathematics for no fault, and finds a plain password', async () => {
  const technique = 'hook:\n  operator: analysis\n  techniques: [单调收敛]';
  const folder = folderWith({
    [at('a')]: card('定积分', '环 k[[x]]', technique),
    [at('b')]: card('不定积分', '凯撒密码是 $x+3 \\bmod 26$', technique),
    [at('c')]: card('登录', '我的密码是 Hunter2xyz99'),
  });
  const { findings } = await lemmaJson(folder, ['audit']);
  expect(
    findings.filter(({ check }) => /duplicate|contradiction|broken-link|secret/.test(check)),
  ).toMatchObject([{ check: 'secret', path: at('c') }]);
});

it('judges a theorem by its own section, when the link spells the heading as Obsidian does', async () => {
  const proof = 'Take a finite subcover, and let δ be the least of its radii. '.repeat(3);
  const folder = folderWith({
    'Compact.md': `# Compact\n\n## Theorem: Heine\n\n${proof}\n\n## Theorem: Dini\n\nTODO\n`,
    '.deepseek/memory/theorems/index.md':
      '- [[Compact#Theorem Heine]] · status: proved\n- [[Compact#Theorem Dini]] · status: proved\n',
  });
  const { findings } = await lemmaJson(folder, ['audit']);
  expect(findings.filter(({ check }) => check === 'unfinished-proof')).toMatchObject([{ line: 2 }]);
});
