/** A vault that uses every kind of file gives the same answers, however its files were saved. */
import { describe, expect, it } from 'vitest';
import { audit } from '../../engine/audit/audit';
import { brief } from '../../engine/briefing/brief';
import { readDocument } from '../../engine/cards/document';
import { readConfig, readPolicy } from '../../engine/cards/settings';
import { show } from '../../engine/cards/show';
import { forget } from '../../engine/erasure/forget';
import { encode } from '../../engine/files/text-file';
import { understanding } from '../../engine/learning/concepts/understanding';
import { importBib } from '../../engine/learning/literature/import';
import { listSources } from '../../engine/learning/literature/sources';
import { listMemos } from '../../engine/learning/memos';
import { addNotation, listNotation } from '../../engine/learning/notation';
import { askReview, gradeReview } from '../../engine/learning/review/grade';
import { reviewQueue } from '../../engine/learning/review/queue';
import { recall } from '../../engine/recall/recall';
import { resume } from '../../engine/sessions/resume';
import { historyOf } from '../../engine/store/card-history';
import { giveFeedback } from '../../engine/store/feedback';
import { acceptProposals, listProposals } from '../../engine/store/inbox';
import { remember } from '../../engine/store/remember';
import { undo } from '../../engine/store/undo';
import { card, folderWith, open, pathsFor, RECORDS, sampleFolder, vaultWith } from '../support/vault.js';

const GAP = `${RECORDS}/rec-spectral-gap.md`;
const MORE = {
  '.deepseek/config.md': '---\nbudget: rich\nexclude:\n  - Diary\n---\n',
  '.deepseek/capture-policy.md': '---\nidea: off\nfact: ask\n---\n',
  '.deepseek/memory/notation.md':
    '# Symbols\n\n## Adopted\n\n| Symbol | Meaning |\n|-|-|\n| $\\mu$ | a measure |\n\n## Rejected\n\n- $m$: a measure\n',
  '.obsidian/app.json': '{\n"userIgnoreFilters": ["Work/"]\n}\n',
  'Diary/a.md': 'mixing\n',
  'Work/a.md': 'mixing\n',
  'Code.md': '# Code\n\n```\n# mixing, and no heading\n```\n\nIt costs $5\n\n## Mixing\n\nand x$ more.\n',
};

async function livedIn() {
  const folder = sampleFolder(MORE);
  const vault = await open(folder);
  const keep = (type, title, text, more, actor = 'user') =>
    remember(vault, { type, title, text, ...more }, actor);
  await keep('concept', 'Coupling', 'Two chains on one space.');
  await keep('sticking-point', 'Why do they meet?', 'Unclear.', { topic: 'Coupling' });
  await keep('flashcard', 'Laziness', 'A lazy chain\nis ==aperiodic==.');
  await keep('memo', 'Lifted chains', 'Do they mix faster?');
  await gradeReview(vault, (await keep('flashcard', 'Bayes', 'Prior times likelihood.')).path, 'good');
  await keep('fact', 'Doeblin', 'A minorised chain\nforgets its start.', { source: [GAP] }, 'model');
  await importBib(vault, 'a.bib', encode('@book{ok19, title={Cutoff}, author={Okafor, N.}, year=2019}'));
  await giveFeedback(vault, GAP, 'inapplicable', { query: 'spectral gap' });
  await giveFeedback(vault, GAP, 'confirm');
  const files = Object.keys(folder.snapshot(/\/cache\/|\/\.journal\//));
  return Object.fromEntries(files.map((path) => [path, folder.read(path)]));
}

async function answers(vault) {
  const found = [];
  for (const query of ['mixing', 'spectral gap', '控制收敛定理', 'measure', 'cutoff'])
    for (const { path, title, heading, snippet, turn, trust } of (await recall(vault, { query })).matches)
      found.push({ path, title, heading, snippet, turn, trust });
  const queue = await reviewQueue(vault);
  return {
    found,
    settings: [vault.layout.config, vault.layout.policy, vault.catalog.skipped],
    cards: vault.catalog.index
      .all()
      .map(({ path, card, time, tags, aliases }) => ({ path, card, time, tags, aliases }))
      .sort((a, b) => (a.path.toLowerCase() < b.path.toLowerCase() ? -1 : 1)),
    notation: (await listNotation(vault)).map(({ symbol, meaning, standing }) => [symbol, meaning, standing]),
    due: await Promise.all(queue.due.map(async ({ id }) => (await askReview(vault, id)).answer)),
    concepts: (await understanding(vault)).concepts.map(({ name, state }) => [name, state]),
    memos: listMemos(vault),
    sources: listSources(vault).map(({ keys, title, year }) => [keys, title, year]),
    proposals: (await listProposals(vault)).map(({ title, text, at }) => [title, text.trim(), at]),
    moves: (await show(vault, '.deepseek/strategy/strat-coupling.md')).strategy,
    history: (await historyOf(vault, vault.layout.inRoot(GAP.slice(10)))).versions.map(
      ({ action }) => action,
    ),
    thread: (await resume(vault)).thread,
    findings: (await audit(vault)).findings.map(({ check, path }) => `${check} ${path}`).sort(),
    briefing: (await brief(vault, { query: 'mixing time' })).text,
  };
}

/** Line ends, line numbers and the case of a path may show in an answer, and change nothing. */
const plain = (value) =>
  JSON.parse(
    JSON.stringify(value)
      .replace(/(?<="line":|\.md:)\d+/g, '0')
      .replace(/(?:\\r)?\\n|\\r/g, '\\n')
      .replace(/\.deepseek\/[^"\s]*/g, (path) => path.toLowerCase()),
  );
const inFields = (change) => (text) => text.replace(/^---\n[^]*?\n---\n/, change);
const withDates = (spell) =>
  inFields((block) =>
    block.replace(
      /^(updated|created): (\d{4})-(\d\d)-(\d\d)$/gm,
      (_, key, ...day) => `${key}: ${spell(...day)}`,
    ),
  );
const monthName = (month, length) => new Date(2000, month - 1).toLocaleString('en', { month: length });
const cycle =
  (...ends) =>
  (text) => {
    let count = 0;
    return text.replace(/\n/g, () => ends[count++ % ends.length]);
  };

const TEXTS = {
  CRLF: cycle('\r\n'),
  CR: cycle('\r'),
  'mixed line ends': cycle('\n', '\r', '\r\n'),
  'a byte order mark': (text) => `\uFEFF${text}`,
  'no last line end': (text) => text.trimEnd(),
  'empty rows': (text) => `\n${inFields((block) => block.replace(/\n(?!$)/g, '\n\n'))(text)}\n\n`,
  'spaces after fields': inFields((block) => block.replaceAll('\n', '  \n')),
  'keys in capitals': inFields((block) => block.replace(/^ *\w+:/gm, (key) => key.toUpperCase())),
  'keywords in capitals': inFields((block) =>
    block.replace(
      /^( *(?:type|status|verified|budget|idea|fact|reading):)(.*)/gm,
      (_, key, value) => key + value.toUpperCase(),
    ),
  ),
  'full-width colons': inFields((block) => block.replace(/^([ -]*\w+): ?/gm, '$1：')),
  '2026/3/5': withDates((year, month, day) => `${year}/${+month}/${+day}`),
  '2026年3月5日': withDates((year, month, day) => `${year}年${+month}月${+day}日`),
  '5 March 2026': withDates((year, month, day) => `${+day} ${monthName(month, 'long')} ${year}`),
  'Mar 5, 2026': withDates((year, month, day) => `${monthName(month, 'short')} ${+day}, ${year}`),
  20260305: withDates((year, month, day) => year + month + day),
  'dates with a zone': withDates((year, month, day) => `${year}-${month}-${day}T00:00:00.000Z`),
  'epoch seconds': withDates((year, month, day) => new Date(year, month - 1, day, 15) / 1000),
};

describe('a vault in use', () => {
  let clean;
  const cleanVault = async () => {
    const files = await livedIn();
    return { files, expected: plain(await answers(await open(folderWith(files)))) };
  };
  const resaved = async (change) => {
    const { files, expected } = await (clean ??= cleanVault());
    const folder = folderWith(Object.fromEntries(Object.entries(files).map(change)));
    return { folder, vault: await open(folder), expected };
  };

  it('has something of every kind', async () => {
    const { expected } = await resaved((file) => file);
    for (const [name, value] of Object.entries(expected)) expect(Object.keys(value), name).not.toEqual([]);
  });

  it.each(Object.keys(TEXTS))('reads and edits the same with %s', async (name) => {
    const { folder, vault, expected } = await resaved(([path, text]) => [path, TEXTS[name](text)]);
    const found = plain(await answers(vault));
    // Obsidian cannot read such a block, which the audit is right to say.
    if (name === 'full-width colons')
      found.findings = found.findings.filter((one) => !one.startsWith('unreadable'));
    expect(found).toEqual(expected);

    const before = folder.snapshot();
    const receipts = [
      await giveFeedback(vault, GAP, 'wrong'),
      await addNotation(vault, { symbol: '\\nu', meaning: 'a signed measure' }),
      await acceptProposals(vault, [(await listProposals(vault))[0].id]),
      await giveFeedback(vault, `${RECORDS}/rec-dominated.md`, 'archive'),
    ];
    expect(await show(vault, GAP)).toMatchObject({ trust: { needsReview: true } });
    expect(folder.read(`${RECORDS}/index.md`).match(/(?:^|[\r\n])- \[\[[a-z-]{8}/g)).toHaveLength(2);
    for (const { id } of receipts.reverse()) await undo(vault, id);
    expect(folder.snapshot()).toEqual(before);

    await forget(vault, { paths: [`${RECORDS}/rec-dominated.md`], erase: true });
    expect(folder.read(`${RECORDS}/index.md`).match(/rec-[a-z]+/g)).toEqual(['rec-spectral']);
  });

  it('finds its folders and files in another letter case, and makes no second one', async () => {
    const capitalised = (path) =>
      path.replace(
        /\/(?:memory|records|inbox|learning|config|capture-policy|profile|notation|index)\b/g,
        (name) => `/${name[1].toUpperCase()}${name.slice(2)}`,
      );
    const { folder, vault, expected } = await resaved(([path, text]) => [
      capitalised(path),
      text.replaceAll('~/memory/records', '~/Memory/Records'),
    ]);
    expect({ ...plain(await answers(vault)), cards: [] }).toEqual({ ...expected, cards: [] });
    const { path } = await remember(vault, { title: 'Zebra', text: 'Stripes.' }, 'user');
    await remember(vault, { type: 'profile', title: 'Horse', text: 'Hooves.' }, 'user');
    expect(path).toContain('.deepseek/Memory/Records/');
    expect(folder.read('.deepseek/Memory/Records/Index.md')).toMatch(/spectral[^]*Zebra/);
    expect(folder.read('.deepseek/Memory/Profile.md')).toMatch(/Studying[^]*Hooves/);
  });
});

it('takes a decomposed file name for the composed one that people type', async () => {
  const [composed, decomposed] = ['NFC', 'NFD'].map((form) => 'Théorie/Poincaré'.normalize(form));
  const { folder, vault } = await vaultWith({
    [`${decomposed}.md`]: 'zebra',
    [`${RECORDS}/a.md`]: card('A', 'B.', `source: '[[${composed}]]'`),
  });
  expect(await pathsFor(vault, 'Poincaré')).toContain(`${decomposed}.md`);
  expect(await show(vault, composed)).toMatchObject({ body: 'zebra' });
  await remember(vault, { title: 'C', text: 'D.', source: [`${composed}.md`] }, 'user');
  expect((await audit(vault)).findings.filter(({ check }) => check === 'broken-link')).toEqual([]);
  folder.write('.deepseek/config.md', '---\nexclude: Théorie\n---\n');
  expect(await pathsFor(vault, 'zebra')).toEqual([]);
});

it('reads what a Chinese input method puts in', () => {
  expect(readPolicy('---\nfact：“off”\nidea: ｏｆｆ\npreference: off。\n---\n')).toMatchObject({
    fact: 'off',
    idea: 'off',
    preference: 'off',
  });
  expect(readConfig('---\ndailyReviews：３０\n---\n').dailyReviews).toBe(30);
  for (const list of ['[概率，测度]', '【概率、测度】', '概率，测度'])
    expect(readDocument('a.md', `---\ntags: ${list}\n---\n`).tags).toEqual(['概率', '测度']);
  expect(readDocument('a.md', '---\naliases: [谱隙，谱间隙]\n---\n').aliases).toEqual(['谱隙', '谱间隙']);
});

it('takes a heading typed with a no-break or a full-width space', () => {
  for (const space of '\u00A0\u3000') expect(readDocument('a.md', `#${space}谱隙\n`).title).toBe('谱隙');
});

it('names a settings file whose block has no end', async () => {
  const { vault } = await vaultWith({ '.deepseek/capture-policy.md': '---\nfact: off\n' });
  expect(vault.catalog.skipped).toMatchObject([{ message: expect.stringMatching(/line 1.*no closing/) }]);
});

it('keeps a proposal that Obsidian’s property editor wrote again as YAML', async () => {
  const head =
    'at: 2027-03-10T01:00:00.000Z\nrepeats: 1\nrequest:\n  action: remember\n  title: Gap\n  type: fact\n  source:\n    - a.md';
  const { vault } = await vaultWith({
    'a.md': 'A.',
    '.deepseek/proposals/20270310-0123abcd.md': `---\n${head}\n---\nText.`,
  });
  expect(await listProposals(vault)).toMatchObject([{ title: 'Gap', text: 'Text.', source: ['a.md'] }]);
});
