import { card, RECORDS } from './vault.js';

export const KEY = `sk-${'a1B2c3D4'.repeat(4)}`;
export const at = (name) => `${RECORDS}/${name}.md`;
const SOUND = "source: '[[Chains]]'\nupdated: 2027-03-01";
const PROOF = 'Couple two copies of the chain, and bound the time at which they meet. '.repeat(3);

export const record = (title, fields = '', body = `What is known of ${title}.`) =>
  card(title, body, [SOUND, fields].filter(Boolean).join('\n'));
const strategy = (title, fields) => card(title, 'Try it.', fields).replace('type: fact', 'type: strategy');

/** The records, by name, with an index that lists those that are not `unlisted`. */
export function withIndex(records, unlisted = [], more = '') {
  const names = Object.keys(records);
  const lines = names
    .filter((name) => !unlisted.includes(name))
    .map((name) => `- [[${name}|${/^# (.*)/m.exec(records[name])[1]}]]\n`);
  return {
    'Chains.md': `# Chains\n\n## Cheeger\n\n${PROOF}\n\nPath coupling is the method.\n`,
    [at('index')]: `# Records\n\n> - [[rec-example|A line]]\n\n- （暂无）\n${lines.join('')}${more}`,
    ...Object.fromEntries(names.map((name) => [at(name), records[name]])),
  };
}

/** Sound, and full of what a careless check would flag. */
export const CLEAN = {
  ...withIndex({
    series: record(
      'Formal power series',
      '',
      'The ring $R[[x]]$ is local, and `[[y]]` is code.\nuses: compactness',
    ),
    紧集: record(
      '紧集',
      "depends_on: ['[[series]]']\nrelated: ['[[Diary/Monday]]', '[[index]]']",
      '见 `Chains.md` 与 ![[plot.png]]。',
    ),
    own: card('I prefer proofs first', 'Then examples.', 'origin: user\nupdated: 2027-03-01'),
    confirmed: record('Gaps give mixing', 'hook:\n  verified: user-confirmed\n  verified_by: user'),
    positive: record('矩阵是负定的'),
    nonnegative: record('矩阵是非负定的'),
  }),
  'Diary/Monday.md': `The key is ${KEY}.`,
  '.deepseek/config.md': '---\nexclude: [Diary]\n---\n',
  '.deepseek/memory/theorems/index.md': '- [[Chains#Cheeger|Cheeger]] · 状态:已证\n',
  '.deepseek/memory/notation.md':
    '## 已采纳\n\n| 记号 | 含义 |\n|---|---|\n| $|x|$ | 绝对值 |\n| $X$ | 随机变量 |\n| $x$ | 点 |\n\n## 已否决\n\n- $X$：集合\n',
};

const METHOD =
  'hook:\n  operator: probability\n  pattern: meeting_time_bound\n  techniques: [coupling, union bound]';
export const FAULTY = {
  ...withIndex(
    {
      leak: record('The API key', '', `Use ${KEY} for it.`),
      unreadable: record('Unreadable fields', 'title: Gap: the second eigenvalue'),
      wrong: record('Every chain mixes', 'needs_review: true'),
      built: record('Built on the wrong one', "depends_on: ['[[wrong]]']"),
      compact: record('The ball is compact'),
      denial: record('The ball is not compact'),
      hen: record('The hen first', "depends_on: ['[[egg]]']"),
      egg: record('The egg first', "depends_on: ['[[hen]]']"),
      garbled: record('A lost backslash', '', 'It is $\frac{1}{2}$.'),
      weak: record('Seldom right', 'hook:\n  uses: 4\n  success_rate: 0.3'),
      harmed: record('Once wrong', 'hook:\n  harmed: 1'),
      boastful: record('Self-confirmed', 'hook:\n  verified: user-confirmed'),
      forged: record('Said to be yours', 'origin: user'),
      twin: record('Said twice', 'hook:\n  uses: 2'),
      'twin-2': record('Said twice').replace('[[Chains]]', '[[Draft]]'),
      method: record('Meeting bounds distance', METHOD),
      'method-2': record('Distance is bounded by meeting', METHOD),
      original: record('The original', 'id: rec-1'),
      'original copy': record('An edited copy', 'id: rec-1'),
      moved: record('Links to a renamed note', "related: ['[[Chains_#Cheeger|it]]']").replaceAll(
        '\n',
        '\r\n',
      ),
      lost: record('Links to nothing', "related: ['[[Nowhere]]']"),
      cites: record('Cites a script', '', 'Checked with `code/simulate.py`.'),
      sourceless: card('From nowhere', 'So they say.', 'updated: 2027-03-01'),
      stray: record('Stray lines').replace('---\n\n', '---\nuses: 0\nuses: 0\nduplicate_of: [[twin]]\n\n'),
      unlisted: record('Not in the index'),
      unlabelled: record('Listed with no label'),
      long: record('A long card', '', 'A line.\n'.repeat(21)),
      backed: record('Backed by a note', "related: ['[[Chains]]']\nhook:\n  pattern: path_coupling").replace(
        '[[Chains]]',
        '[[Draft]]',
      ),
      old: record('Old and idle').replace('2027-03-01', '2026-06-01'),
    },
    ['unlisted', 'unlabelled'],
    '- [[unlabelled]]\n- [[deleted|A card that was deleted]]\n',
  ),
  'Draft.md': `# Draft\n\n${PROOF}\n\n第二步待补。\n`,
  '.deepseek/cache/card-origin.jsonl': `{"v":1,"rel":"${at('forged')}","origin":"agent"}\r\n{"torn`,
  '.deepseek/memory/episodes/2026-05-01-walks.md':
    '# Walks\n\n## 10:00 Walks\n\n- The lazy walk is aperiodic.\n',
  'Scan.md': Buffer.from([0xff, 0xfe, 0, 1]),
  [at('twin.sync-conflict-20270301-ABC')]: record('Said twice'),
  '.deepseek/strategy/earned.md': strategy(
    'Couple',
    `${SOUND}\nstatus: candidate\nuses: 3\nsuccess_rate: 0.9`,
  ),
  '.deepseek/memory/theorems/index.md': '- [[Draft|Perron]] · 领域:概率 · 状态:已证\n',
  '.deepseek/memory/notation.md': '- $\\mu$: a measure\n- $\\mu$: the mean\n',
};
