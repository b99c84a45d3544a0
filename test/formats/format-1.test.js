/**
 * `1/` is a vault that version 0.1.0 wrote on two devices, using every feature, with a backup made before an erasure
 * and a copy of the erased card. Never write it again: every later version must open it whole.
 */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { audit } from '../../engine/audit/audit';
import { brief } from '../../engine/briefing/brief';
import { show } from '../../engine/cards/show';
import { listChats, loadChat } from '../../engine/chat/saved-chats';
import { understanding, withQuotes } from '../../engine/learning/concepts/understanding';
import { listSources } from '../../engine/learning/literature/sources';
import { listMemos } from '../../engine/learning/memos';
import { listNotation } from '../../engine/learning/notation';
import { suggestApproach } from '../../engine/learning/playbook/suggest';
import { askReview } from '../../engine/learning/review/grade';
import { reviewQueue } from '../../engine/learning/review/queue';
import { lessonOf } from '../../engine/learning/tutor/lesson';
import { listMemory, withTrust } from '../../engine/recall/browse';
import { recall } from '../../engine/recall/recall';
import { resume } from '../../engine/sessions/resume';
import { historyEntries, historyOf } from '../../engine/store/card-history';
import { acceptProposals, listProposals } from '../../engine/store/inbox';
import { remember } from '../../engine/store/remember';
import { restore } from '../../engine/store/restore';
import { undo } from '../../engine/store/undo';
import { everythingIn } from '../support/chat.js';
import { folderWith, open, RECORDS } from '../support/vault.js';

const FIXTURE = join(import.meta.dirname, '1');

async function opened() {
  const folder = folderWith({}, join(FIXTURE, 'vault'));
  const vault = await open(folder, { now: () => new Date(2027, 0, 5, 12).getTime() });
  await vault.sweep();
  const pathOf = (title) => vault.catalog.index.all().find((entry) => entry.title === title).path;
  const found = async (query, more) =>
    (await recall(vault, { query, ...more })).matches.map(({ title }) => title);
  return { folder, vault, pathOf, found };
}

it('opens with every card in its state, its settings in force, and no file changed', async () => {
  const { folder, vault, found } = await opened();
  const cards = listMemory(vault)
    .map((item) => withTrust(vault, item))
    .filter(({ verified }) => verified);
  expect(
    cards
      .map(
        ({ kind, title, state, needsReview }) =>
          `${kind} ${title}: ${state}${needsReview ? ', in doubt' : ''}`,
      )
      .sort(),
  ).toEqual([
    'concept Supremum: current',
    'concept Uniform convergence: current',
    'concept 柯西列: current',
    'flashcard One $N$ serves ［…］ $x$ at once.: current',
    'flashcard Uniform convergence › Limits of continuous functions: current',
    'memo A visual proof of Dini: current',
    'record Exam date: retired',
    'record Exam moved: current',
    'record Old timetable: archived',
    'record Pointwise limits: current, in doubt',
    'record Prefers comparison: current',
    'record Swapping limit and integral: current, in doubt',
    'source Principles of Mathematical Analysis: current',
    'sticking-point Why is the bound uniform?: current',
    'sticking-point 为什么可以重排？: current',
    'strategy Ratio test: current',
    'strategy Root test: current',
    'template Epsilon over three: current',
    'theorem Weierstrass M-test: current',
    'topic 实分析: current',
  ]);
  expect([vault.catalog.skipped, cards.filter(({ problemLine }) => problemLine)]).toEqual([[], []]);
  expect(vault.layout.config).toMatchObject({ dailyReviews: 20, budget: 'rich' });
  expect([await found('walnut'), await found('exam', { kinds: ['record'] })]).toEqual([[], ['Exam moved']]);
  expect((await brief(vault)).text).toMatch(
    /Draw a picture[^]*converges uniformly[^]*Weierstrass[^]*Tries the comparison test/,
  );
  expect((await audit(vault)).findings.map(({ check }) => check)).toEqual(['needs-review']);
  const stored = /\/cache\/|\/\.journal\//;
  expect(folder.snapshot(stored)).toEqual(folderWith({}, join(FIXTURE, 'vault')).snapshot(stored));
});

it('keeps verdicts, uses, lineage and history, and can undo an old change', async () => {
  const { vault, pathOf } = await opened();
  const path = pathOf('Weierstrass M-test');
  const { trust, lineage } = await show(vault, path);
  expect(trust).toMatchObject({
    verified: 'user-confirmed',
    uses: 1,
    notApplicableWhen: 'conditional convergence',
  });
  expect(lineage.sources).toMatchObject([{ title: 'Principles of Mathematical Analysis' }]);
  expect(await historyEntries(vault)).toHaveLength(
    Object.keys(folderWith({}, join(FIXTURE, 'vault/.deepseek/history')).snapshot(null)).length,
  );
  const { versions } = await historyOf(vault, path);
  expect(versions.map(({ action }) => action)).toEqual([
    'pin',
    'inapplicable',
    'confirm',
    'correct',
    'remember',
  ]);
  await undo(vault, versions[3].id);
  expect((await show(vault, path)).body).not.toContain('\\sum');
});

it('keeps what was proposed and what was rejected', async () => {
  const { folder, vault } = await opened();
  const proposals = await listProposals(vault);
  expect(proposals.map(({ action }) => action)).toEqual(['edit', 'correct', 'remember']);
  await acceptProposals(
    vault,
    proposals.map(({ id }) => id),
  );
  expect(folder.read('级数.md')).toContain('和不变');
  const rejected = { title: 'Dislikes series', text: 'Would rather skip series.', source: ['级数.md'] };
  await expect(remember(vault, rejected, 'model')).rejects.toMatchObject({ code: 'rejected' });
});

it('keeps conversations, a picture, and the stage of a lesson', async () => {
  const { vault, found } = await opened();
  expect((await resume(vault, 'comparison test')).thread.decisions[0].reason).toContain('terms are positive');
  expect(await found('geometric', { event: 'exam week' })).not.toEqual([]);
  const [{ id }] = await listChats(vault);
  expect(
    (await loadChat(vault, id)).exchanges.map(({ images, reply }) => [images.length, reply.text]),
  ).toEqual([
    [0, 'Has $(0, 1)$ a largest element?'],
    [1, 'Picture a ceiling that comes down.'],
  ]);
  expect(await lessonOf(vault, id)).toMatchObject({
    stage: 'hint',
    hints: 1,
    concept: { title: 'Supremum' },
  });
});

it('keeps reviews from both devices, concepts, attempts and the library', async () => {
  const { vault, pathOf } = await opened();
  const { due, total, forecast } = await reviewQueue(vault);
  const asked = await Promise.all(due.map(({ id }) => askReview(vault, id)));
  expect(asked.map(({ answer }) => answer).sort()).toEqual([
    'A uniform limit of continuous functions is continuous.',
    'One $N$ serves ==every== $x$ at once.',
  ]);
  expect([total, forecast.flatMap(({ day, count }) => (count ? day : []))]).toEqual([
    4,
    ['2027-01-05', '2027-01-06', '2027-01-10'],
  ]);
  const { concepts } = await understanding(vault);
  expect(concepts.map(({ name, state }) => `${name} ${state}`)).toEqual([
    'Uniform convergence stuck',
    'Supremum shaky',
    '柯西列 new',
    '绝对收敛 solid',
  ]);
  expect(concepts[0].weakest.name).toBe('Supremum');
  expect((await withQuotes(vault, concepts[0].stickingPoints))[0].quote.text).toBe(
    'why the bound is uniform',
  );
  expect((await suggestApproach(vault, { query: 'does this series converge' })).matches).toMatchObject([
    { path: pathOf('Root test'), tried: { outcome: 'worked' } },
    { path: pathOf('Ratio test'), tried: { outcome: 'failed' } },
  ]);
  expect(listSources(vault)).toMatchObject([{ keys: ['rudin1976'], reading: 'reading' }]);
  expect(listMemos(vault)).toMatchObject([{ stage: 'polishing', remindOn: '2027-01-09' }]);
  expect(await listNotation(vault)).toMatchObject([{ meaning: 'converges uniformly' }]);
});

it('restores the old backup, and what was erased stays erased', async () => {
  const { folder, vault, found } = await opened();
  folder.write(`${RECORDS}/synced-copy.md`, readFileSync(join(FIXTURE, 'erased-card.md')));
  await vault.sweep();
  expect(everythingIn(folder)).not.toContain('quince');
  folder.remove('.deepseek/strategy');
  await restore(vault, readFileSync(join(FIXTURE, 'backup.zip')));
  expect(await found('root test')).toContain('Root test');
  expect(everythingIn(folder)).not.toContain('quince');
});
