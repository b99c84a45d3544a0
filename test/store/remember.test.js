import { renameSync } from 'node:fs';
import { basename } from 'node:path';
import matter from 'gray-matter';
import { describe, expect, it } from 'vitest';
import { brief } from '../../engine/briefing/brief';
import { show } from '../../engine/cards/show';
import { forget } from '../../engine/erasure/forget';
import { historyOf, vaultAsOf } from '../../engine/store/card-history';
import { correct } from '../../engine/store/correct';
import { giveFeedback } from '../../engine/store/feedback';
import { acceptProposals, listProposals, rejectProposals } from '../../engine/store/inbox';
import { TYPE_NAMES } from '../../engine/store/new-card';
import { repairLinks } from '../../engine/store/relink';
import { remember } from '../../engine/store/remember';
import { undo } from '../../engine/store/undo';
import { card, folderWith, NOW, open, pathsFor, RECORDS, vaultWith } from '../support/vault.js';

const DAY = 86_400_000;
const gap = { title: 'Spectral gap', text: 'The gap of the cube is $\\frac{1}{n}$.', source: ['note.md'] };
const withPolicy = (mode) =>
  vaultWith({ 'note.md': 'x', 'other.md': 'y', '.deepseek/capture-policy.md': `---\nfact: ${mode}\n---\n` });
const fieldsOf = (folder, path) => matter(folder.read(path), {}).data;

describe('a line of the notation or the profile', () => {
  const NOTATION = '.deepseek/memory/notation.md';
  const mean = { type: 'notation', title: '$\\mu$', text: 'the mean', source: ['note.md'] };
  const table = '| Symbol | Meaning |\r\n|---|---|\r\n| $\\mu$ | a measure |\r\n| $X$ | a space |\r\n';
  const rejected = '\r\n## 已否决\r\n\r\n- $\\mu$: friction\r\n';

  it('is returned when the new one contradicts it, and can be superseded', async () => {
    const { folder, vault } = await vaultWith({ 'note.md': 'x', [NOTATION]: table + rejected });
    const similarTo = async (request) => (await remember(vault, request, 'user')).similar;
    expect(await similarTo({ ...mean, title: '$x$', text: 'a point' })).toEqual([]);
    expect(await similarTo(mean)).toMatchObject([
      { path: NOTATION, title: '$\\mu$: a measure', relation: 'possible-contradiction' },
    ]);
    expect(await similarTo({ ...mean, supersedes: NOTATION })).toEqual([]);
    expect(
      folder
        .read(NOTATION)
        .match(/a measure|a space|a point|the mean|friction/g)
        .join(),
    ).toBe('a space,a point,the mean,friction');
    const likes = { type: 'profile', title: 'Proofs', text: 'I like to see proofs before examples.' };
    await similarTo(likes);
    expect(await similarTo({ ...likes, text: 'I do not like to see proofs before examples.' })).toMatchObject(
      [{ relation: 'possible-contradiction' }],
    );
  });

  it('is struck out by a model only once the user accepts', async () => {
    const policy = { '.deepseek/capture-policy.md': '---\npreference: auto\n---\n' };
    const { folder, vault } = await vaultWith({ 'note.md': 'x', [NOTATION]: table, ...policy });
    const { proposal } = await remember(vault, { ...mean, supersedes: NOTATION }, 'model');
    expect([folder.read(NOTATION), (await listProposals(vault))[0].similar.length]).toEqual([table, 1]);
    await acceptProposals(vault, [proposal]);
    expect(folder.read(NOTATION)).toMatch(/^(?![^]*a measure)[^]*the mean/);
  });
});

describe('remembering', () => {
  it.each(TYPE_NAMES)('writes a %s that is valid, recalled, and undone without a trace', async (type) => {
    const { folder, vault } = await withPolicy('off');
    const before = folder.snapshot();
    const { id, path } = await remember(
      vault,
      { ...gap, type, techniques: ['a: b'], moves: ['\\nabla first'] },
      'user',
    );
    expect(matter(folder.read(path), {}).content).toContain(gap.text);
    expect(await pathsFor(vault, 'cube')).toContain(path);
    await undo(vault, id);
    expect(folder.snapshot()).toEqual(before);
  });

  it('gives every title its own portable file and index line', async () => {
    const { folder, vault } = await withPolicy('auto');
    const titles = ['收敛', '🎉', 'index', 'CON', '../a/b: [[c]] | ?', 'Same', 'same', 'x'.repeat(500)];
    const paths = [];
    for (const [at, title] of titles.entries())
      paths.push((await remember(vault, { title, text: `text ${at}` }, 'user')).path);
    expect(new Set(paths.map((path) => path.toLowerCase())).size).toBe(titles.length);
    for (const path of paths)
      expect(path).toMatch(/^\.deepseek\/memory\/records\/rec-[\p{L}\d-]{4,45}\.md$/u);
    expect(folder.read(`${RECORDS}/index.md`).match(/^- \[\[[^[\]]+\]\]$/gm)).toHaveLength(titles.length);
  });

  it('adds evidence for a repeat, and returns a contradiction for the caller to supersede', async () => {
    const { folder, vault } = await withPolicy('auto');
    const { path } = await remember(vault, gap, 'model');
    expect(
      await remember(
        vault,
        { ...gap, text: 'the GAP of the cube  is $\\frac{1}{n}$', source: ['other'] },
        'model',
      ),
    ).toMatchObject({ path, outcome: 'added-evidence' });
    expect(fieldsOf(folder, path)).toMatchObject({ source: ['[[note]]', '[[other]]'], evidence: 2 });
    const other = { ...gap, title: 'Gap', text: 'The gap of the cube is $\\frac{2}{n}$.' };
    const second = await remember(vault, other, 'model');
    expect(second.similar).toMatchObject([{ path, relation: 'possible-contradiction' }]);
    const before = folder.snapshot();
    const { id } = await remember(vault, { ...other, supersedes: path }, 'model');
    expect(await pathsFor(vault, 'cube')).toEqual([second.path]);
    expect((await brief(vault, { query: 'gap of the cube' })).text).toMatch(
      /^(?![^]*frac\{1\})[^]*frac\{2\}/,
    );
    expect(matter(folder.read(path), {})).toMatchObject({
      data: { status: 'superseded', superseded_by: `[[${basename(second.path, '.md')}]]` },
      content: expect.stringContaining(gap.text),
    });
    await undo(vault, id);
    expect(folder.snapshot()).toEqual(before);
    expect((await pathsFor(vault, 'cube')).sort()).toEqual([path, second.path].sort());
  });

  it('supersedes in the one step that keeps the new fact, and undoes both', async () => {
    const { folder, vault } = await withPolicy('auto');
    const { path } = await remember(vault, gap, 'user');
    const before = folder.snapshot();
    const next = await remember(vault, { ...gap, text: 'The cube has no gap.', supersedes: path }, 'user');
    expect([await pathsFor(await open(folder), 'cube'), next.path === path]).toEqual([[next.path], false]);
    await undo(vault, next.id);
    expect([await pathsFor(vault, 'cube'), folder.snapshot()]).toEqual([[path], before]);
  });

  it.each(
    [
      [{ source: [] }, 'missing_source'],
      [{ source: ['invented.md'] }, 'missing_source'],
      [{ source: ['../outside.md'] }, 'outside_vault'],
      [{ text: '\frac{a}{b}' }, 'bad_request'],
      [{ text: ' ' }, 'bad_request'],
      [{ text: 'x'.repeat(200_000) }, 'too_large'],
      [{ validFrom: 'soon' }, 'bad_request'],
    ].map(([change, code]) => [code, change]),
  )('refuses a model with %s', async (code, change) => {
    const { folder, vault } = await withPolicy('auto');
    const before = folder.snapshot();
    await expect(remember(vault, { ...gap, ...change }, 'model')).rejects.toMatchObject({ code });
    expect(folder.snapshot()).toEqual(before);
  });

  it('puts notation above what was rejected', async () => {
    const { folder, vault } = await vaultWith({
      '.deepseek/memory/notation.md': '## 已采纳\n\n## 已否决\n\n- old\n',
    });
    await remember(vault, { title: '$\\pi$', text: 'stationary law', type: 'notation' }, 'user');
    expect(folder.read('.deepseek/memory/notation.md')).toBe(
      '## 已采纳\n\n- $\\pi$: stationary law\n\n## 已否决\n\n- old\n',
    );
  });
});

describe('the policy', () => {
  it('refuses with the reason when off', async () => {
    await expect(remember((await withPolicy('off')).vault, gap, 'model')).rejects.toThrow(/fact: off/);
  });

  it('keeps a proposal out of recall, merges repeats, and folds old ones', async () => {
    const { folder, vault } = await withPolicy('ask');
    const { proposal } = await remember(vault, gap, 'model');
    await remember(vault, { ...gap, source: ['other.md'] }, 'model');
    expect(await pathsFor(vault, 'cube')).toEqual([]);
    expect(await listProposals(vault)).toMatchObject([
      { id: proposal, repeats: 2, isOld: false, source: ['note.md', 'other.md'] },
    ]);
    expect(await listProposals(await open(folder, { now: () => NOW + 20 * DAY }))).toMatchObject([
      { isOld: true },
    ]);
    const { path } = await acceptProposals(vault, [proposal], { text: 'My own zebra words.' });
    expect([await pathsFor(vault, 'zebra'), await listProposals(vault)]).toEqual([[path], []]);
  });

  it('does not ask again after a rejection, until that is undone', async () => {
    const { vault } = await withPolicy('ask');
    const { id } = await rejectProposals(vault, [(await remember(vault, gap, 'model')).proposal]);
    await expect(remember(vault, gap, 'model')).rejects.toMatchObject({ code: 'rejected' });
    await undo(vault, id);
    expect(await remember(vault, gap, 'model')).toMatchObject({ outcome: 'proposed' });
  });

  it('makes any change by a model to a confirmed card a proposal', async () => {
    const { folder, vault } = await withPolicy('auto');
    const { path } = await remember(vault, gap, 'model');
    const { revision } = await giveFeedback(vault, path, 'confirm');
    const text = folder.read(path);
    const attempts = [
      await correct(vault, { path, expect: revision, text: 'zebra' }, 'model'),
      await remember(vault, { ...gap, text: 'horse', supersedes: path }, 'model'),
      await remember(vault, { ...gap, source: ['other.md'] }, 'model'),
    ];
    expect([attempts.map(({ outcome }) => outcome), folder.read(path)]).toEqual([
      ['proposed', 'proposed', 'proposed'],
      text,
    ]);
    await acceptProposals(vault, [attempts[0].proposal]);
    expect(await pathsFor(vault, 'zebra')).toEqual([path]);
  });
});

it('corrects the statement alone, with a diff in history that follows a rename', async () => {
  const old = '---\nid: a # mine\n---\n\n# Gap\n\n## 内容\n\nold\n\n## 证据\n\n- kept\n'.replaceAll(
    '\n',
    '\r\n',
  );
  const { folder, vault } = await vaultWith({ [`${RECORDS}/a.md`]: old });
  const { path, revision } = await show(vault, `${RECORDS}/a.md`);
  await correct(vault, { path, expect: revision, text: 'new' }, 'user');
  await expect(correct(vault, { path, expect: revision, text: 'late' }, 'user')).rejects.toMatchObject({
    code: 'revision_mismatch',
  });
  expect(folder.read(path)).toBe(old.replace('old', 'new').replace('mine', 'mine\r\nupdated: 2027-03-10'));
  renameSync(folder.at(path), folder.at(`${RECORDS}/b.md`));
  expect((await historyOf(vault, `${RECORDS}/b.md`)).versions).toMatchObject([
    { action: 'correct', diff: expect.stringContaining('-old\n+new') },
  ]);
});

it('recalls what was known, and what was true, on a date', async () => {
  const folder = folderWith();
  let now = NOW;
  const vault = await open(folder, { now: () => now });
  const { path, revision } = await remember(vault, { title: 'Exam', text: 'It is in zebra hall.' }, 'user');
  await remember(vault, { title: 'Tutor', text: 'Ask the owl.', validTo: '2027-03-11' }, 'user');
  now += 2 * DAY;
  await correct(vault, { path, expect: revision, text: 'It is in horse hall.' }, 'user');
  now += 2 * DAY;
  await forget(vault, { paths: [path] });
  const known = async (day) => {
    const past = await vaultAsOf(vault, day);
    return (
      await Promise.all(
        ['zebra', 'horse', 'owl'].map(async (word) => ((await pathsFor(past, word)).length > 0 ? word : [])),
      )
    ).flat();
  };
  expect([
    await known('2027-03-09'),
    await known('2027-03-10'),
    await known('2027-03-12'),
    await known('2027-03-14'),
  ]).toEqual([[], ['zebra', 'owl'], ['horse'], []]);
});

describe('lineage', () => {
  const [A, B, C, D] = ['a', 'b', 'c', 'd'].map((name) => `${RECORDS}/${name}.md`);
  const chain = () =>
    vaultWith({
      'note.md': 'x',
      [A]: card('A', 'zebra', "source: '[[note]]'\ndepends_on: ['[[c]]']"),
      [B]: card('B', 'zebra', "source: '[[a]]'"),
      [C]: card('C', 'zebra', "source: ['[[b]]', '[[note]]']"),
      [D]: card('D', 'zebra', "source: '[[b]]'"),
    });

  it('flags all that rests on a wrong card, through a cycle, and lifts that when it is confirmed', async () => {
    const { folder, vault } = await chain();
    expect((await show(vault, B)).lineage).toMatchObject({
      sources: [{ path: A }],
      dependents: [{ path: C }, { path: D }],
    });
    await giveFeedback(vault, D, 'wrong');
    expect((await giveFeedback(vault, A, 'wrong')).flagged).toEqual([B, C, D]);
    await giveFeedback(vault, A, 'confirm');
    expect([B, C, D].map((path) => fieldsOf(folder, path).needs_review)).toEqual([false, false, true]);
  });

  it('retracts what loses all its evidence, and brings it back with the source', async () => {
    const { vault } = await chain();
    const forgotten = await forget(vault, { paths: [A] });
    expect(forgotten).toMatchObject({ retracted: [B, D], flagged: [C] });
    expect(await pathsFor(vault, 'zebra')).toEqual([C]);
    await giveFeedback(vault, forgotten.path, 'restore');
    expect(await pathsFor(vault, 'zebra')).toHaveLength(4);
  });
});

it('repairs links to a renamed note, and no link that still leads somewhere', async () => {
  const { folder, vault } = await vaultWith({
    "new/Cantor's.md": '',
    'kept/old.md': '',
    [`${RECORDS}/a.md`]: card('A', '[[x/old#Part|label]] [[kept/old]]', "source: '[[x/old]]'"),
  });
  await repairLinks(vault, [{ from: 'x/old.md', to: "new/Cantor's.md" }]);
  expect(matter(folder.read(`${RECORDS}/a.md`), {})).toMatchObject({
    data: { source: "[[new/Cantor's]]" },
    content: expect.stringContaining("[[new/Cantor's#Part|label]] [[kept/old]]"),
  });
});

it('puts an archived card’s index line back as it was', async () => {
  const index = '## fact\n- [[a|my alias]] · markov\n## superseded\n- [[old]]\n';
  const { folder, vault } = await vaultWith({
    [`${RECORDS}/a.md`]: card('A', 'x'),
    [`${RECORDS}/index.md`]: index,
  });
  const archived = await giveFeedback(vault, `${RECORDS}/a.md`, 'archive');
  await giveFeedback(vault, archived.path, 'restore');
  await expect(undo(vault, archived.id)).rejects.toMatchObject({ code: 'already_undone' });
  expect(folder.read(`${RECORDS}/index.md`)).toBe(index);
});

it('keeps only the changed lines of an index in history, and undoes them in any order', async () => {
  const index = Array.from({ length: 300 }, (_, at) => `- [[old-${at}]]\n`).join('');
  const { folder, vault } = await vaultWith({ [`${RECORDS}/index.md`]: index });
  const receipts = [];
  for (const title of ['one', 'two', 'three'])
    receipts.push(await remember(vault, { title, text: title }, 'user'));
  expect(folder.read(`.deepseek/history/2027-03/${receipts[0].id}.md`)).not.toContain('old-290');
  for (const at of [1, 0, 2]) await undo(vault, receipts[at].id);
  expect(folder.snapshot()).toEqual({ [`${RECORDS}/index.md`]: index });
});

it('does not take 2ⁿ for 2n', async () => {
  const { vault } = await vaultWith();
  for (const text of ['aₙ = 2ⁿ', 'aₙ = 2n'])
    expect((await remember(vault, { title: '通项', text }, 'user')).outcome).toBe('created');
});

it('names a damaged file in place of the change that it held', async () => {
  const { folder, vault } = await vaultWith();
  const { id, path } = await remember(vault, { title: 'Fatou', text: 'An inequality.' }, 'user');
  const file = `.deepseek/history/2027-03/${id}.md`;
  folder.write(file, folder.read(file).replace('An inequality', 'An equality'));
  expect(await historyOf(vault, path)).toMatchObject({ versions: [], damaged: [file] });
});

it('leaves a card out of a day before the only date that it has', async () => {
  const { vault } = await vaultWith({
    [`${RECORDS}/a.md`]: card('Fatou', 'An inequality.', 'updated: 2026-08-20'),
  });
  const on = async (day) => (await pathsFor(await vaultAsOf(vault, day), 'fatou')).length;
  expect([await on('2026-08-19'), await on('2026-08-20')]).toEqual([0, 1]);
});
