import { cpSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { audit } from '../../engine/audit/audit';
import { forget } from '../../engine/erasure/forget';
import { recordAttempt } from '../../engine/learning/playbook/attempts';
import { OUTCOMES } from '../../engine/learning/playbook/record';
import { suggestApproach } from '../../engine/learning/playbook/suggest';
import { acceptProposals, listProposals, rejectProposals } from '../../engine/store/inbox';
import { undo } from '../../engine/store/undo';
import { recordUses } from '../../engine/store/uses';
import { DAY_MS } from '../../engine/text/dates';
import { READING_TOOLS } from '../../engine/tools/reading-tools';
import {
  INTEGRAL,
  LEIBNIZ,
  PLAYBOOK,
  RATIO,
  ROOT,
  SERIES,
  strategy,
  TELESCOPE,
} from '../support/playbook.js';
import { folderWith, lemma, lemmaJson, NOW, open } from '../support/vault.js';

async function playbook(files = {}) {
  const folder = folderWith({ ...PLAYBOOK, ...files });
  const clock = { now: NOW };
  const vault = await open(folder, { now: () => clock.now++ });
  return {
    folder,
    vault,
    nextDay: () => (clock.now += DAY_MS),
    tried: (move, outcome, problem = SERIES, { actor = 'user', source } = {}) =>
      recordAttempt(vault, { move, outcome, problem, source }, actor),
    ask: (query = SERIES) => suggestApproach(vault, { query }),
  };
}
const paths = (items) => items.map(({ path }) => path);
const itemAt = ({ matches, candidates }, path) =>
  [...matches, ...candidates].find((one) => one.path === path);

test('ranks what applies with its reasons, and names what the boundary rules out', async () => {
  const approach = await (await playbook()).ask();
  expect([paths(approach.matches), paths(approach.candidates)]).toEqual([[RATIO, ROOT], [INTEGRAL]]);
  expect(approach.matches[0].matched).toEqual(expect.arrayContaining(['series', 'positive', 'terms']));
  expect(approach.excluded).toMatchObject([{ path: LEIBNIZ, boundaryHits: ['positive terms'] }]);
  expect(approach).toMatchObject({ isStuck: false, next: null });
});

test('offers the next move after each failure until none is left, and undo takes one back', async () => {
  const { vault, tried, ask } = await playbook();
  expect((await tried(RATIO, 'failed')).next.path).toBe(ROOT);
  const second = await tried('root TEST', 'inapplicable', `  ${SERIES.toUpperCase().slice(0, -1)}\r\n`);
  expect(second).toMatchObject({ path: ROOT, next: { path: INTEGRAL } });
  const last = await tried(INTEGRAL, 'failed');
  expect([last.next, last.message]).toEqual([null, expect.stringContaining('No other strategy')]);
  await undo(vault, second.id);
  expect((await ask()).next.path).toBe(ROOT);
  await tried('guess the sum', 'worked');
  expect(await ask()).toMatchObject({ isStuck: false, next: null });
});

test('learns what worked after a failure and alongside, even with no word in common, within its boundary', async () => {
  const { tried, ask } = await playbook();
  await tried(ROOT, 'worked', 'an earlier sum');
  await tried(RATIO, 'failed', 'an earlier sum');
  await tried(TELESCOPE, 'worked', 'an earlier sum');
  expect(itemAt(await ask(), TELESCOPE)).toBeUndefined();
  expect(itemAt(await ask(), RATIO).followedBy).toEqual([{ path: TELESCOPE, title: 'Telescope', count: 1 }]);
  expect(paths(itemAt(await ask(), ROOT).alongside)).toEqual([TELESCOPE]);
  expect((await tried(RATIO, 'failed')).next).toMatchObject({ path: TELESCOPE, rescues: [{ path: RATIO }] });

  const barred = 'a series of factorials';
  expect((await tried(RATIO, 'failed', barred)).next.path).not.toBe(TELESCOPE);
  expect(paths((await ask(barred)).excluded)).toContain(TELESCOPE);
});

test("the user's outcomes move a strategy's rank on other problems, and a model's do not", async () => {
  const [a, b] = ['a', 'b'].map((name) => `.deepseek/strategy/${name}.md`);
  const { tried, ask } = await playbook({
    [a]: strategy('Zebra', 'Stripes.'),
    [b]: strategy('Zebra', 'Stripes.'),
  });
  await tried(b, 'worked', 'one', { actor: 'model' });
  expect(paths((await ask('zebra')).matches)).toEqual([a, b]);
  const { successRate } = itemAt(await ask('zebra'), b);
  await tried(b, 'worked', 'one');
  expect([successRate, paths((await ask('zebra')).matches)]).toEqual([null, [b, a]]);
  for (const problem of ['one', 'two']) await tried(b, 'failed', problem);
  expect(paths((await ask('zebra')).matches)).toEqual([a, b]);
});

test('three occasions promote a candidate, three clicks do not, and failures demote it again', async () => {
  const { folder, vault, tried, nextDay } = await playbook();
  for (let click = 0; click < 3; click++) expect((await tried(INTEGRAL, 'worked')).effect).toBeNull();
  await tried(INTEGRAL, 'worked', 'another sum');
  nextDay();
  const third = await tried(INTEGRAL, 'worked');
  expect([third.effect, third.record.worked]).toEqual(['promote', 3]);
  expect(folder.read(INTEGRAL)).toBe(PLAYBOOK[INTEGRAL].replace('candidate', 'active'));
  const undone = await undo(vault, third.id);
  expect(folder.read(INTEGRAL)).toBe(PLAYBOOK[INTEGRAL]);
  await undo(vault, undone.id);

  const effects = [];
  for (let sum = 0; sum < 5; sum++) effects.push((await tried(INTEGRAL, 'failed', `sum ${sum}`)).effect);
  expect(effects).toEqual([null, null, null, null, 'demote']);
  expect(folder.read(INTEGRAL)).toBe(PLAYBOOK[INTEGRAL]);
});

test('a model cannot promote or demote, by reports or by reading, nor overrule the user', async () => {
  const { folder, vault, tried, ask, nextDay } = await playbook();
  const before = folder.snapshot();
  await tried(INTEGRAL, 'worked', 'one');
  for (let day = 0; day < 5; day++) {
    nextDay();
    await tried(INTEGRAL, 'worked', `sum ${day}`, { actor: 'model' });
    await tried(ROOT, 'failed', `sum ${day}`, { actor: 'model' });
    await recordUses(vault, [INTEGRAL], `chat ${day}`);
  }
  expect(folder.snapshot()).toEqual(before);
  const checks = (await audit(vault)).findings.map(({ check }) => check);
  expect(checks.filter((check) => ['promotable', 'weak'].includes(check))).toEqual([]);
  await tried(RATIO, 'failed');
  await tried(RATIO, 'worked', SERIES, { actor: 'model' });
  expect(itemAt(await ask(), RATIO).tried).toMatchObject({ outcome: 'failed', actor: 'user' });
  expect(await ask()).toMatchObject({ isStuck: true });
});

test('attempts from two devices add up, on one problem, and the audit promotes by the same rule', async () => {
  const [laptop, { folder }] = [await playbook(), await playbook()];
  const phone = await open(folder, { device: 'phone' });
  await recordAttempt(phone, { move: RATIO, outcome: 'failed', problem: SERIES }, 'user');
  await recordAttempt(phone, { move: INTEGRAL, outcome: 'worked', problem: 'one' }, 'user');
  await laptop.tried(INTEGRAL, 'worked', 'two');
  await laptop.tried(INTEGRAL, 'worked', 'three');
  cpSync(folder.at('.deepseek/log'), laptop.folder.at('.deepseek/log'), { recursive: true });
  expect((await laptop.ask()).isStuck).toBe(true);
  await laptop.tried(ROOT, 'worked');
  expect(paths(itemAt(await laptop.ask(), RATIO).followedBy)).toEqual([ROOT]);
  expect((await audit(laptop.vault)).findings).toContainEqual(
    expect.objectContaining({ check: 'promotable', path: INTEGRAL }),
  );
});

const MOVE = 'Sum by parts';
async function thrice({ tried, nextDay }, options = () => ({})) {
  const receipts = [];
  for (const at of [0, 1, 2]) {
    receipts.push(
      await tried(
        at === 1 ? 'sum by  PARTS.' : MOVE,
        'worked',
        `Bound the oscillating sum ${at}`,
        options(at),
      ),
    );
    nextDay();
  }
  return receipts;
}

test('a move that worked on three occasions is proposed once, citing them, and its card keeps the record', async () => {
  const book = await playbook();
  const { folder, vault, tried, ask } = book;
  const receipts = await thrice(book, (at) => ({ source: ['Sheet 1.md', undefined, 'Sheet 2'][at] }));
  expect(receipts.map(({ proposal }) => Boolean(proposal))).toEqual([false, false, true]);
  expect((await tried(MOVE, 'worked', 'a fourth')).proposal).toBeUndefined();
  const proposals = await listProposals(vault);
  expect(proposals).toMatchObject([{ title: MOVE, type: 'strategy', source: ['Sheet 1.md', 'Sheet 2.md'] }]);
  expect(proposals[0].text).toContain('2027-03-10, 2027-03-11, 2027-03-12');

  const { path } = await acceptProposals(vault, [proposals[0].id], { title: 'Abel summation' });
  expect(folder.read(path)).toContain('[[Sheet 2]]');
  expect((await ask('an oscillating sum')).matches[0]).toMatchObject({ path, record: { worked: 4 } });
  expect(await tried(MOVE, 'failed')).toMatchObject({ path, title: 'Abel summation' });
});

test("a model's reports count once a day, and lead only to a candidate; a rejection and the policy hold", async () => {
  const book = await playbook();
  for (const problem of ['a', 'b', 'c', 'd']) await book.tried(MOVE, 'worked', problem, { actor: 'model' });
  expect(await listProposals(book.vault)).toEqual([]);
  const { proposal } = (await thrice(book, () => ({ actor: 'model' }))).at(-1);
  const accepted = await acceptProposals(book.vault, [proposal]);
  expect(book.folder.read(accepted.path)).toContain('status: candidate');
  await undo(book.vault, accepted.id);
  await rejectProposals(book.vault, [proposal]);
  await thrice(book);
  expect(await listProposals(book.vault)).toEqual([]);

  const off = await playbook({ '.deepseek/capture-policy.md': '---\nstructure: off\n---\n' });
  await thrice(off);
  expect(await listProposals(off.vault)).toEqual([]);
});

test('the log holds no words, and erasure reaches the card, its proposal and its pairs for good', async () => {
  const book = await playbook();
  const { folder, vault, tried, ask } = book;
  const everything = () => Object.entries(folder.snapshot(null)).flat().join('\n');
  await tried(MOVE, 'failed', 'quaternion puzzle', { source: 'Sheet 1.md' });
  expect(Object.values(folder.snapshot(/^(?!\.deepseek\/(?:log|history))/)).join()).not.toMatch(
    /quaternion|parts|Sheet/i,
  );
  const { path } = await acceptProposals(vault, [(await thrice(book)).at(-1).proposal]);
  await tried(RATIO, 'failed');
  await tried(path, 'worked');
  await forget(vault, { paths: [path], erase: true });
  expect(everything()).not.toMatch(/by.parts|oscillating/i);
  expect(itemAt(await ask(), RATIO).followedBy).toEqual([]);
  await expect(tried(MOVE, 'worked', 'again', { actor: 'model' })).rejects.toMatchObject({ code: 'erased' });
  await tried(MOVE, 'worked', 'again');
  expect(await listProposals(vault)).toEqual([]);
});

test('an erased proposal is not made again at the next success', async () => {
  const book = await playbook();
  await forget(book.vault, { paths: [(await thrice(book)).at(-1).path], erase: true });
  await book.tried(MOVE, 'worked', 'a fourth');
  expect(await listProposals(book.vault)).toEqual([]);
});

test('erasing a conversation takes the proposal that cites it', async () => {
  const episode = '.deepseek/memory/episodes/2027-03-01-sums.md';
  const book = await playbook({ [episode]: '# Sums\n\n## 10:00 Sums\n\n- Bound the oscillating sum 2\n' });
  await thrice(book, (at) => ({ source: at === 2 ? episode : 'Sheet 1.md' }));
  expect(await listProposals(book.vault)).toHaveLength(1);
  await forget(book.vault, { paths: [episode], erase: true });
  expect(Object.values(book.folder.snapshot(null)).join()).not.toContain('oscillating');
});

test('refuses what it cannot record, and writes nothing', async () => {
  const old = '.deepseek/strategy/old.md';
  const { folder, tried } = await playbook({ [old]: strategy('Old way', 'Gone.', 'status: superseded') });
  const before = folder.snapshot(/\/cache\//);
  for (const [code, ...request] of [
    ['bad_request', RATIO, 'great'],
    ['bad_request', RATIO, 'worked', ' ? '],
    ['bad_request', '…', 'worked'],
    ['too_large', RATIO, 'worked', 'x'.repeat(20_001)],
    ['not_a_card', 'Sheet 1.md', 'worked'],
    ['not_a_card', '.deepseek/strategy/typo.md', 'worked'],
    ['read_only', 'Old way', 'worked'],
    ['missing_source', RATIO, 'worked', SERIES, { source: 'Nowhere.md' }],
  ])
    await expect(tried(...request)).rejects.toMatchObject({ code });
  expect(folder.snapshot(/\/cache\//)).toEqual(before);
});

test('the next move is never one whose last word on this problem is a failure, nor one ruled out', async () => {
  const step = fc.tuple(
    fc.constantFrom(RATIO, ROOT, INTEGRAL, TELESCOPE, LEIBNIZ),
    fc.constantFrom(...OUTCOMES),
    fc.constantFrom(SERIES, 'another series'),
  );
  const holds = async (steps) => {
    const { tried } = await playbook();
    const last = new Map();
    for (const [move, outcome, problem] of steps) {
      const { next } = await tried(move, outcome, problem);
      last.set(move + problem, outcome);
      if (next) expect(last.get(next.path + problem) ?? 'worked').toBe('worked');
      if (problem === SERIES) expect(next?.path).not.toBe(LEIBNIZ);
    }
  };
  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 10 }), holds), {
    seed: 8,
    numRuns: 8,
  });
});

test('the command line and the model tool give reasons and the next move', async () => {
  const folder = folderWith(PLAYBOOK);
  const receipt = await lemmaJson(folder, ['attempt', RATIO, 'Failed', '--problem', SERIES]);
  expect(receipt).toMatchObject({ code: 0, path: RATIO, next: { path: ROOT } });
  const { stdout } = await lemma(['strategy', SERIES, '--vault', folder.root]);
  const tool = READING_TOOLS.find(({ name }) => name === 'note_strategy');
  const { text } = await tool.run({ vault: await open(folder) }, { query: SERIES });
  for (const said of [stdout, text])
    expect(said).toMatch(/Next move: "Root test"[^]*Fits on: .*series[^]*On this problem: failed[^]*Leibniz/);
  expect((await lemmaJson(folder, ['attempt', RATIO, 'worked'])).code).toBe(2);
});
