import { cpSync, readdirSync, rmSync } from 'node:fs';
import fc from 'fast-check';
import { createEmptyCard, fsrs } from 'ts-fsrs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { forget } from '../../engine/erasure/forget';
import { changeConcept } from '../../engine/learning/concepts/record';
import { ankiText } from '../../engine/learning/review/anki';
import { clozeOf } from '../../engine/learning/review/cloze';
import { addPassage, addToReview, dropFromReview } from '../../engine/learning/review/enrol';
import { gradeReview } from '../../engine/learning/review/grade';
import { reviewQueue } from '../../engine/learning/review/queue';
import { GRADES, nextMemory } from '../../engine/learning/review/schedule';
import { undoReceipt } from '../../engine/learning/study/receipts';
import { show } from '../../engine/cards/show';
import { correct } from '../../engine/store/correct';
import { giveFeedback } from '../../engine/store/feedback';
import { repairLinks } from '../../engine/store/relink';
import { everythingIn } from '../support/chat.js';
import { learner } from '../support/learner.js';
import { card, folderWith, lemma, lemmaJson, pathsFor, RECORDS, sampleFolder } from '../support/vault.js';

const STUDY = '.deepseek/log/study';
const GAP = `${RECORDS}/rec-spectral-gap.md`;
const seeded = { seed: 8, numRuns: 25 };

describe('the schedule', () => {
  it('keeps the same memory state as the library’s own scheduler', () => {
    const history = fc.array(fc.tuple(fc.integer({ min: 0, max: 40 }), fc.integer({ min: 1, max: 4 })), {
      minLength: 1,
    });
    fc.assert(
      fc.property(history, (reviews) => {
        let [theirs, ours, day] = [createEmptyCard(0), undefined, 20_000];
        for (const [gap, rating] of reviews) {
          day += gap;
          theirs = fsrs().next(theirs, day * 86_400_000, rating).card;
          ours = nextMemory(ours, { grade: GRADES[rating - 1], day, time: 0, mark: '' });
          expect([ours.stability, ours.difficulty]).toEqual([theirs.stability, theirs.difficulty]);
        }
      }),
      { ...seeded, numRuns: 200 },
    );
  });

  // One minute before midnight, it is another day in UTC in the west; one minute after, in the east.
  it.each(['Asia/Shanghai', 'America/Los_Angeles'])(
    'saves a grade at once, changes no card, and counts days by the clock in %s',
    async (zone) => {
      vi.stubEnv('TZ', zone);
      onTestFinished(() => vi.unstubAllEnvs());
      const { folder, vault, clock, reopen, due, grade } = await learner(null, sampleFolder());
      const before = folder.snapshot();
      await addToReview(vault, GAP);
      clock.now = new Date(2027, 2, 10, 23, 59).getTime();
      expect(await grade(GAP, 'hard')).toMatchObject({ days: 1, due: '2027-03-11' });
      expect([await due(), folder.snapshot()]).toEqual([[], before]);
      // The app is gone with no chance to save, and its cache with it.
      rmSync(folder.at('.deepseek/cache'), { recursive: true, force: true });
      expect(await reviewQueue(await reopen())).toMatchObject({ due: [], reviewedToday: 1 });
      expect(folder.read(`${STUDY}/2027-03-laptop.md`)).not.toMatch(/spectral/i);
      clock.now = new Date(2027, 2, 11, 0, 1).getTime();
      expect(await reviewQueue(await reopen())).toMatchObject({
        due: [{ path: GAP, reason: 'due' }],
        reviewedToday: 0,
      });
    },
  );

  it('asks a forgotten card again after the others, and undoes and redoes a grade', async () => {
    const { vault, keep, due, grade } = await learner();
    const [first] = [await keep('Alpha', 'One.'), await keep('Beta', 'Two.')];
    await grade(first, 'again');
    expect(await due()).toEqual(['Beta', 'Alpha']);
    const receipt = await grade(first, 'easy');
    expect(await due()).toEqual(['Beta']);
    const undone = await undoReceipt(vault, receipt.id);
    expect(await due()).toEqual(['Beta', 'Alpha']);
    await expect(undoReceipt(vault, receipt.id)).rejects.toMatchObject({ code: 'already_undone' });
    await undoReceipt(vault, undone.id);
    expect(await due()).toEqual(['Beta']);
  });
});

describe('the queue', () => {
  it('puts prerequisites first, also under the limit and through cards that are not in review', async () => {
    const { vault, keep, due } = await learner({ '.deepseek/config.md': '---\ndailyReviews: 3\n---\n' });
    const base = await keep('Zorn', 'Chains have bounds.');
    const middle = await keep('Hamel basis', 'Every space has one.', { type: 'theorem', dependsOn: [base] });
    await keep('Additive functions', 'Some are not linear.', { dependsOn: [middle] });
    expect(await due()).toEqual(['Zorn', 'Additive functions']);
    await keep('A Banach space', 'Complete and normed.', { topic: 'Completeness' });
    await keep('Y: Cauchy', 'Terms bunch up.', { topic: '柯西列' });
    await changeConcept(vault, { concept: 'Completeness', needs: ['Cauchy sequences'] }, 'user');
    expect(await due()).toEqual(['Y: Cauchy', 'A Banach space', 'Zorn']);
  });

  it('keeps the daily limit, forecasts the rest, and lets the learner go past it', async () => {
    const { vault, keep, due, grade, wait } = await learner({
      '.deepseek/config.md': '---\r\nDaily_Reviews: "2"\r\n---\r\n',
    });
    const paths = [await keep('A', 'One.'), await keep('B', 'Two.'), await keep('C', 'Three.')];
    await grade(paths[0], 'good');
    await grade(paths[1], 'again');
    const queue = await reviewQueue(vault);
    expect(queue).toMatchObject({ overLimit: 1, reviewedToday: 2, total: 3, next: '2027-03-12' });
    expect(queue.forecast.slice(0, 3).map(({ count }) => count)).toEqual([2, 0, 1]);
    expect([await due(), await due(1)]).toEqual([['B'], ['C', 'B']]);
    wait(1);
    expect(await due()).toEqual(['B', 'C']);
  });

  it('follows a card that is confirmed, corrected, called wrong, replaced, dropped or erased', async () => {
    const { folder, vault, keep, due, grade } = await learner();
    const path = await keep('Heine', 'Closed sets are compact.', { type: 'theorem' });
    await addToReview(vault, path);
    await grade(path, 'easy');
    await giveFeedback(vault, path, 'confirm');
    expect(await due()).toEqual([]);
    await giveFeedback(vault, path, 'wrong');
    expect(await reviewQueue(vault)).toMatchObject({ due: [], held: [path] });
    await correct(
      vault,
      { path, expect: (await show(vault, path)).revision, text: 'Closed bounded sets are.' },
      'user',
    );
    expect((await reviewQueue(vault)).due).toMatchObject([{ path, reason: 'corrected' }]);
    await grade(path, 'easy');
    const next = await keep('Heine–Borel', 'In finite dimension only, canary.', {
      type: 'theorem',
      supersedes: path,
    });
    expect(await due()).toEqual(['Heine–Borel']);
    const dropped = await dropFromReview(vault, next);
    expect(await due()).toEqual([]);
    await undoReceipt(vault, dropped.id);
    await grade(next, 'again');
    await forget(vault, { paths: [next], erase: true });
    expect(await reviewQueue(vault)).toMatchObject({ due: [], total: 0 });
    expect(everythingIn(folder)).not.toContain('canary');
  });

  it('shows a note or a listed theorem as it now stands, across a rename, until it is excluded', async () => {
    const { folder, vault, ask, due } = await learner({
      'Limits.md':
        '# Limits\n\nIntro.\n\n## Squeeze: two sides\n\nBetween two.\n\n### Proof\n\nEasy.\n\n## Other\n\nNo.\n',
      '.deepseek/memory/theorems/index.md':
        '# Theorems\n\n- [[Limits#Squeeze two sides|夹逼定理]] · 状态:引用\n- [[Gone]]\n',
    });
    await addToReview(vault, '.deepseek/memory/theorems/index.md');
    await addToReview(vault, '.deepseek/memory/theorems/index.md');
    await addToReview(vault, 'Limits');
    expect((await due()).sort()).toEqual(['Limits', '夹逼定理']);
    await expect(addToReview(vault, 'Limits.md#Nowhere')).rejects.toMatchObject({ code: 'not_found' });

    folder.write('极限.md', folder.read('Limits.md').replace('Between two.', 'Caught between two.'));
    folder.remove('Limits.md');
    await repairLinks(vault, [{ from: 'Limits.md', to: '极限.md' }]);
    await vault.sweep();
    const { id } = (await reviewQueue(vault)).due.find(({ title }) => title === '夹逼定理');
    expect(await ask(id)).toMatchObject({
      path: '极限.md',
      answer: 'Caught between two.\n\n### Proof\n\nEasy.',
    });
    folder.write('.deepseek/config.md', '---\nexclude: [极限.md]\n---\n');
    expect(await due()).toEqual([]);
  });
});

describe('several devices', () => {
  it('merges reviews made apart, whatever a sync tool does to the files', async () => {
    const laptop = await learner();
    const paths = [await laptop.keep('A', 'One.'), await laptop.keep('B', 'Two.')];
    const phone = await learner(null, folderWith({}, laptop.folder.root), { device: 'phone' });
    await laptop.grade(paths[0], 'good');
    await phone.grade(paths[1], 'easy');
    phone.wait(2);
    await phone.grade(paths[0], 'good');
    cpSync(phone.folder.at(STUDY), laptop.folder.at(STUDY), { recursive: true });
    const merged = await reviewQueue(laptop.vault);
    expect(merged).toMatchObject({ due: [], next: '2027-03-18' });
    const log = phone.folder.read(`${STUDY}/2027-03-phone.md`);
    laptop.folder.write(
      `${STUDY}/2027-03-phone (conflicted copy).md`,
      `\uFEFF${log.replaceAll('\n', '\r\n\r\n')}${log.slice(0, 50)}`,
    );
    expect(await reviewQueue(laptop.vault)).toEqual(merged);
    expect((await laptop.ask(paths[0])).intervals.good).toBeGreaterThan(7);

    cpSync(laptop.folder.at(`${STUDY}/2027-03-laptop.md`), phone.folder.at(`${STUDY}/2027-03-laptop.md`));
    const synced = phone.folder.snapshot(/\/cache\//);
    laptop.wait(2);
    expect(await reviewQueue(await phone.reopen())).toEqual(await reviewQueue(laptop.vault));
    expect(phone.folder.snapshot(/\/cache\//)).toEqual(synced);
  });

  it('gives the same queue when kept up, from the cache, and from nothing', async () => {
    const cards = Object.fromEntries(
      Array.from({ length: 45 }, (_, at) => [
        `.deepseek/learning/flashcards/c${at}.md`,
        card(`Q${at}`, 'A.'),
      ]),
    );
    const { folder, vault, reopen, wait } = await learner(cards);
    const paths = Object.keys(cards);
    for (const path of paths) await gradeReview(vault, path, 'good');
    const phone = await reopen({ device: 'phone' });
    let last;
    const step = fc.tuple(fc.nat(4), fc.constantFrom(...GRADES, 'undo', 'wait', 'lose'), fc.boolean());
    await fc.assert(
      fc.asyncProperty(fc.array(step, { maxLength: 4 }), async (steps) => {
        for (const [at, action, isPhone] of steps) {
          const on = isPhone ? phone : vault;
          if (action === 'wait') wait(at * 5);
          else if (action === 'lose') {
            const file = `${STUDY}/${readdirSync(folder.at(STUDY)).at(-1)}`;
            folder.write(file, folder.read(file).slice(0, -20 * at - 1));
            last = undefined;
          } else if (action === 'undo') last &&= await undoReceipt(on, last.id);
          else last = await gradeReview(on, paths[at], action);
        }
        const kept = await reviewQueue(vault);
        expect(await reviewQueue(await reopen())).toEqual(kept);
        expect(await reviewQueue(await reopen({ device: `new${Math.random()}`.replace('.', '') }))).toEqual(
          kept,
        );
      }),
      seeded,
    );
    expect(readdirSync(folder.at('.deepseek/cache'))).toContain('study-laptop.json');
  });
});

describe('gaps', () => {
  it.each([
    String.raw`$\frac{\vec{v}}{\vec{u}}$ and $x^{{2}}$`,
    String.raw`\[ a ==b== c \] and \({{n}}\)`,
    '`a ==b== c`\n```\n{{x}}\n```',
    'if a == b and c == d',
    'Set {{1},{2}}',
    'Title\n=====\n',
  ])('finds none in %j', (text) => expect(clozeOf(text)).toBeNull());

  it('hides whole formulas, and takes Anki’s spelling with a hint', () => {
    expect(clozeOf(String.raw`It is {{c1::$\frac{\vec{v}}{\vec{u}}::x$::a ratio}}, so ==收敛==.`)).toEqual({
      question: 'It is ==［a ratio］==, so ==［…］==.',
      answer: String.raw`It is ==$\frac{\vec{v}}{\vec{u}}::x$==, so ==收敛==.`,
      gaps: [String.raw`$\frac{\vec{v}}{\vec{u}}::x$`, '收敛'],
    });
  });

  it('never cuts a formula', () => {
    const formula = fc
      .array(fc.constantFrom('{{', '}}', '==', '::', 'x', '\\frac{a}{b}'), { minLength: 1 })
      .map((parts) => `$${parts.join('')}$`);
    fc.assert(
      fc.property(formula, formula, (shown, hidden) => {
        expect(clozeOf(`${shown} is {{${hidden}}}.`)).toEqual({
          question: `${shown} is ==［…］==.`,
          answer: `${shown} is ==${hidden}==.`,
          gaps: [hidden],
        });
      }),
      { ...seeded, numRuns: 300 },
    );
  });

  it('does not give a gap away in the title', async () => {
    const { vault, ask } = await learner();
    const made = await addPassage(vault, { text: '==Compact== sets in a Hausdorff space are closed.' });
    const titled = await addPassage(vault, {
      title: 'Cauchy criterion',
      text: 'A real sequence converges if it is ==Cauchy==.',
    });
    expect((await ask(made.path)).question).toBe('==［…］== sets in a Hausdorff space are closed.');
    expect((await ask(titled.path)).question).not.toContain('Cauchy');
  });

  it.each(['`a == b`', '$a == b$', String.raw`$\frac{\vec{v}}{\vec{u}}$`])(
    'leaves %s whole in the title, the faces and the export, and still hides the gap after it',
    async (opaque) => {
      const { vault, ask } = await learner();
      const made = await ask((await addPassage(vault, { text: `${opaque} is ==Boolean==.` })).path);
      expect(made).toMatchObject({
        title: expect.stringContaining(opaque.replaceAll('`', '')),
        question: `${opaque} is ==［…］==.`,
        answer: `${opaque} is ==Boolean==.`,
      });
      const titled = await addPassage(vault, {
        title: 'Cauchy test',
        text: `If ${opaque}, it is ==Cauchy==.`,
      });
      expect((await ask(titled.path)).question).toBe(`If ${opaque}, it is ==［…］==.`);
      const marked = (await ankiText(vault)).text.match(/(?<=<mark>).*?(?=<\/mark>)/g);
      expect(marked.sort()).toEqual(['Boolean', 'Cauchy', '［…］', '［…］']);
    },
  );
});

it('exports for Anki with its maths delimiters, and users’ text stays text', async () => {
  const { vault, keep } = await learner();
  await keep(
    'Is $a<b$ "true"?',
    'See [[Order|order]]:\n\n$$a_1 *b* \\\\\n c_2$$\n\n<script>x</script>\t[sound:a.mp3] ![](https://example.com/a.png) `a==b==c`',
    { topic: 'total order' },
  );
  const { text, count } = await ankiText(vault);
  const [header, row] = [text.split('\n').slice(0, 6), text.split('\n').slice(6).join('\n')];
  const fields = [...row.matchAll(/"((?:[^"]|"")*)"[\t\n]/gy)].map(([, field]) => field);
  expect([count, header.every((line) => /^#[a-z ]+:\S/.test(line)), fields.length]).toEqual([1, true, 4]);
  expect(fields[1]).toBe('<p>Is \\(a&lt;b\\) &quot;true&quot;?</p>');
  expect(fields[2]).toContain('\\[a_1 *b* \\\\ c_2\\]');
  expect(fields[2]).toContain('<code>a==b==c</code>');
  expect(fields[2]).not.toMatch(/<script|\[sound:|<img|\[\[/);
  expect(fields[3]).toBe('lemma flashcard total_order');
});

it('works from the command line', async () => {
  const folder = sampleFolder();
  const env = { HOME: folderWith().root };
  const run = (...args) => lemmaJson(folder, args, { env });
  expect(await run('review')).toMatchObject({ code: 0, due: [] });
  await run('review', 'add', GAP);
  await run(
    'review',
    'add',
    'Probability/Markov chains.md',
    '--text',
    'Mixing is measured in ==total variation==.',
  );
  const { due } = await run('review');
  expect(due).toHaveLength(2);
  const { id } = due.find(({ path }) => path === GAP);
  expect((await run('review', 'show', id)).answer).toMatch(/gap/);
  const graded = await run('review', 'grade', id, 'GOOD');
  expect((await run('review')).due).toHaveLength(1);
  await run('undo', graded.id);
  expect((await lemma(['review', '--vault', folder.root], { env })).stdout).toContain('2 due, of 2');
  expect(await run('review', 'grade', id, 'fine')).toMatchObject({ code: 2 });
  expect(await run('review', 'grade', 'nothing', 'good')).toMatchObject({
    code: 1,
    error: { code: 'not_in_review' },
  });
  expect(await run('review', 'export', folder.at('anki.txt'))).toMatchObject({ count: 2 });
  expect(await run('review', 'export', folder.at('anki.txt'))).toMatchObject({ error: { code: 'exists' } });
});

describe('passages as people select them', () => {
  it.each([
    ['一致收敛的连续函数列，其极限函数连续。', '一致收敛的连续函数…'],
    ['Every bounded sequence has a convergent subsequence.', 'Every bounded sequence has…'],
    ['Euler: $e^{i\\pi} + 1 = 0$ holds.', 'Euler:…'],
    ['Heine: {{c1::closed and\nbounded}} sets are compact.', 'Heine: ==［…］== sets are compact.'],
    ['So\n==\n$$x^2$$\n==', 'So\n==［…］=='],
    ['# The ==Rolle== theorem\n\nA flat tangent.', '## The ==［…］== theorem\n\nA flat tangent.'],
  ])('asks %j without its answer', async (text, question) => {
    const { vault, ask } = await learner();
    expect((await ask((await addPassage(vault, { text })).path)).question).toBe(question);
  });

  it('wants a question for a lone formula', async () => {
    const { vault } = await learner();
    await expect(addPassage(vault, { text: '$$\\int_0^1 x^2 dx = \\frac13$$' })).rejects.toMatchObject({
      code: 'no_question',
    });
  });

  it('draws a note’s HTML and admonitions, and says when its heading or file is gone', async () => {
    const body =
      '<div class="top"></div>\r\n\r\n``` ad-Lemma\r\ntitle: Abel.\r\n\r\nIf $a<b$.\r\n```\r\n\r\n<i>Proof.</i> Sum. ^p1\r\n';
    const { folder, vault, ask } = await learner({ 'Abel.md': `## Test\r\n${body}` });
    await addToReview(vault, 'Abel.md#Test');
    expect((await ask('Abel.md')).answer).toBe('> [!Lemma] Abel.\n> If $a<b$.\n\n*Proof.* Sum.');
    expect((await ankiText(vault)).text).toContain('<strong>Abel.</strong><br>\nIf \\(a&lt;b\\).');
    expect(await pathsFor(vault, 'abel')).toEqual(['Abel.md']);
    folder.write('Abel.md', `## Renamed\n${body}`);
    expect((await ask('Abel.md')).lostHeading).toBe('Test');
    folder.remove('Abel.md');
    await vault.sweep();
    expect(await reviewQueue(vault)).toMatchObject({
      due: [],
      lost: [expect.stringContaining('flashcards')],
    });
  });

  it('takes the statements of a theorem list whose notes do not exist', async () => {
    const list = '.deepseek/memory/theorems/index.md';
    const { vault, ask } = await learner({
      [list]: '# 定理\n\n- [[Prokhorov|Prokhorov 定理]] · 概率论 · 一致胎紧 ⇔ 弱收敛子列\n',
    });
    for (let times = 0; times < 2; times++) await addToReview(vault, list);
    const { due } = await reviewQueue(vault);
    expect([due.length, await ask(due[0].id)]).toMatchObject([
      1,
      { question: 'Prokhorov 定理', answer: '一致胎紧 ⇔ 弱收敛子列' },
    ]);
  });

  it('hides a passage for as long as its note is excluded', async () => {
    const { folder, vault, due } = await learner({ 'Diary/Plan.md': 'A private canary.' });
    const { path } = await addPassage(vault, {
      title: 'Plan',
      text: 'A private canary.',
      source: ['Diary/Plan.md'],
    });
    folder.write('.deepseek/config.md', '---\nexclude: [Diary]\n---\n');
    expect([await due(), await pathsFor(vault, 'canary')]).toEqual([[], []]);
    await expect(show(vault, path)).rejects.toMatchObject({ code: 'excluded' });
    folder.remove('.deepseek/config.md');
    expect(await due()).toEqual(['Plan']);
  });
});
