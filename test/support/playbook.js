export const strategy = (title, body, fields = '') =>
  `---\ntype: strategy\n${fields}${fields ? '\n' : ''}---\n\n# ${title}\n\n${body}\n`;

export const [RATIO, ROOT, INTEGRAL, TELESCOPE, LEIBNIZ] = [
  'ratio',
  'root',
  'integral',
  'telescope',
  'leibniz',
].map((name) => `.deepseek/strategy/strat-${name}.md`);

/** Three strategies in the words of `SERIES`, one that shares none, and one that it rules out. */
export const PLAYBOOK = {
  'Sheet 1.md': '# Sheet 1\n\nExercises.\n',
  'Sheet 2.md': '# Sheet 2\n\nMore exercises.\n',
  [RATIO]: strategy(
    'Ratio test for a series',
    'Decide whether a series with positive terms converges from $a_{n+1}/a_n$.',
    'difficulty: series-convergence\nstrategies:\n  - move: form the quotient\n  - move: take its limit',
  ),
  [ROOT]: strategy('Root test', 'A series converges if $\\sqrt[n]{a_n}$ stays below one.'),
  [INTEGRAL]: strategy(
    'Compare with an integral',
    'Bound the series by an area, when its summand is monotone and can be integrated in closed form.',
    "status: candidate\nsource: '[[Sheet 1]]'",
  ),
  [TELESCOPE]: strategy(
    'Telescope',
    'Write each summand as a difference.',
    'not_applicable_when: factorials',
  ),
  [LEIBNIZ]: strategy(
    'Leibniz criterion',
    'For an alternating series.',
    'not_applicable_when: positive terms',
  ),
};
export const SERIES = 'Does this series with positive terms converge?';
