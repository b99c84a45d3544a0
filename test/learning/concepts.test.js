import { cpSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { audit } from '../../engine/audit/audit';
import { brief } from '../../engine/briefing/brief';
import { forget } from '../../engine/erasure/forget';
import { dismissNoticed, noticedPoints } from '../../engine/learning/concepts/noticed';
import { changeConcept, recordSign } from '../../engine/learning/concepts/record';
import { recordStickingPoint, resolveStickingPoint } from '../../engine/learning/concepts/sticking-points';
import { understanding, withQuotes } from '../../engine/learning/concepts/understanding';
import { undoReceipt } from '../../engine/learning/study/receipts';
import { acceptProposals } from '../../engine/store/inbox';
import { remember } from '../../engine/store/remember';
import { TOOLS } from '../../engine/tools/table';
import { everythingIn } from '../support/chat.js';
import { learner } from '../support/learner.js';
import { connect } from '../support/mcp.js';
import { folderWith, lemmaJson, NOW, sampleFolder } from '../support/vault.js';
import { formatTurn } from '../../engine/sessions/turn-format';

const NAME = 'Uniform convergence';
const EPISODE = '.deepseek/memory/episodes/2027-03-10-chat.md';
const episode = (...said) =>
  `---\nsession: 'chat:1'\n---\n# A chat\n\n${said.map((text, at) => formatTurn({ id: `t${at}`, role: at % 2 ? 'assistant' : 'user', time: NOW }, text)).join('\n')}`;
const AUTO = { '.deepseek/capture-policy.md': '---\nfact: auto\n---\n' };
const asModel = (vault, input) =>
  TOOLS.find(({ name }) => name === 'learning_record').run({ vault, session: 's', readOnly: false }, input);

describe('a concept’s state', () => {
  it('goes from stuck to solid only by recall on a later day, and fades without review', async () => {
    const { vault, concept, grade, wait, due, ask } = await learner({
      'Note.md': 'So $N$ may\nnot depend on $x$. Done.',
    });
    const standing = async () =>
      Object.values((({ state, reason }) => ({ state, reason }))(await concept(NAME))).join(' ');
    const point = {
      title: 'Why one N?',
      concept: NAME,
      source: 'Note.md',
      quote: '$N$ may not depend on $x$',
    };
    const { path } = await recordStickingPoint(vault, point, 'user');
    expect(await standing()).toBe('stuck open-point');
    await resolveStickingPoint(vault, path, 'The whole graph lies in one tube.');
    expect([await standing(), await due()]).toEqual(['learning resolved', []]);
    expect(await ask(path)).toMatchObject({
      question: 'Why one N?\n\n> $N$ may not depend on $x$',
      answer: 'The whole graph lies in one tube.',
    });
    wait(2);
    expect(await due()).toEqual(['Why one N?']);
    await grade(path, 'again');
    expect(await standing()).toBe('shaky forgot');
    await grade(path, 'good');
    expect(await standing()).toBe('learning reviewed');
    wait(1);
    await grade(path, 'good');
    expect(await standing()).toBe('solid recalled');
    wait(100);
    expect(await standing()).toBe('learning faded');
  });

  it('takes the learner’s word until later evidence, and a model’s praise answers no doubt', async () => {
    const { vault, concept } = await learner();
    const state = async () => (await concept(NAME)).state;
    await recordSign(vault, NAME, 'unsure', 'user');
    await asModel(vault, { action: 'did_well', concept: '一致收敛' });
    expect(await state()).toBe('shaky');
    await recordSign(vault, NAME, 'understood', 'user');
    expect(await state()).toBe('solid');
    const { data } = await asModel(vault, { action: 'struggled', concept: NAME.toUpperCase() });
    expect(await state()).toBe('shaky');
    await undoReceipt(vault, data.id);
    expect([await state(), (await understanding(vault)).concepts.length]).toEqual(['solid', 1]);
  });

  it('is never made solid by anything that a model records', async () => {
    const { vault, concept, wait } = await learner({ ...AUTO, 'Note.md': 'Text.' });
    await expect(recordSign(vault, NAME, 'understood', 'model')).rejects.toThrow(/Only the learner/);
    await expect(asModel(vault, { action: 'check_passed', concept: NAME })).rejects.toThrow(/No check/);
    await asModel(vault, { action: 'did_well', concept: NAME });
    const action = fc.constantFrom(
      'did_well',
      'did_well',
      'struggled',
      'prerequisites',
      'check_passed',
      'understood',
    );
    await fc.assert(
      fc.asyncProperty(action, fc.nat(9), async (chosen, days) => {
        wait(days);
        await asModel(vault, { action: chosen, concept: NAME, state: 'solid' }).catch(() => undefined);
        expect(['learning', 'shaky']).toContain((await concept(NAME)).state);
      }),
      { seed: 8, numRuns: 30 },
    );
  });

  it('names the weakest prerequisite, however deep, and refuses a cycle', async () => {
    const { vault, concept } = await learner({ 'Supremum.md': '# Supremum\n' });
    await changeConcept(vault, { concept: NAME, needs: ['Sup norm', 'Limits', 'limit'] }, 'user');
    await changeConcept(vault, { concept: 'Sup norm', needs: ['Supremum'] }, 'user');
    for (const name of [NAME, 'Supremum']) await recordSign(vault, name, 'unsure', 'user');
    expect(await concept(NAME)).toMatchObject({
      prerequisites: ['Sup norm', 'limit'],
      weakest: { name: 'Supremum', state: 'shaky' },
    });
    expect((await concept('Supremum')).notes).toEqual(['Supremum.md']);
    await expect(changeConcept(vault, { concept: 'Supremum', needs: [NAME] }, 'user')).rejects.toMatchObject({
      code: 'cycle',
    });
    expect((await audit(vault)).findings).toEqual([]);
    const cut = await changeConcept(vault, { concept: NAME, without: ['sup norm'] }, 'user');
    expect((await concept(NAME)).weakest).toEqual({ name: 'limit', state: 'new' });
    await undoReceipt(vault, cut.id);
    expect((await concept(NAME)).weakest.name).toBe('Supremum');
  });
});

it.each([
  ['Derivative', 'Derivation', 2],
  ['Normal', 'Normalizer', 2],
  ['l^2 space', 'L^2 space', 2],
  ['Open sets', '开集', 1],
  ['Vertices', 'vertex', 1],
  ['Cramér’s theorem', 'CRAMER theorems', 1],
])('counts %s and %s as %i', async (one, other, count) => {
  const { vault } = await learner();
  for (const concept of [one, other]) await changeConcept(vault, { concept }, 'user');
  expect((await understanding(vault)).concepts).toHaveLength(count);
});

it('joins the evidence of a concept that two devices each made, and finds nothing to fix', async () => {
  const [laptop, phone] = [await learner(), await learner(null, folderWith(), { device: 'phone' })];
  await changeConcept(laptop.vault, { concept: 'Norm' }, 'user');
  await recordSign(phone.vault, 'Norm', 'understood', 'user');
  cpSync(phone.folder.root, laptop.folder.root, { recursive: true });
  await laptop.vault.sweep();
  expect((await understanding(laptop.vault)).concepts).toMatchObject([{ state: 'solid' }]);
  expect((await audit(laptop.vault)).findings).toEqual([]);
});

describe('a sticking point', () => {
  it('cannot be closed by a model that supersedes it', async () => {
    const { vault, concept } = await learner({ ...AUTO, 'Note.md': 'Text.' });
    const { path } = await recordStickingPoint(vault, { title: 'Why finite?', concept: NAME }, 'user');
    const replacement = { title: 'Clear', text: 'They see it.', source: ['Note.md'], supersedes: path };
    expect((await remember(vault, replacement, 'model')).outcome).toBe('proposed');
    expect((await concept(NAME)).state).toBe('stuck');
  });

  const SAID = 'I do not see why the canary bound is uniform in $x$';
  const stuck = {
    action: 'stuck',
    concept: NAME,
    text: 'Why is the bound uniform?',
    source: EPISODE,
    quote: 'why the Canary  bound is uniform',
  };

  it('is proposed under the default policy, quotes its turn, and loses the quotation when that is erased', async () => {
    const { folder, vault, concept } = await learner({ [EPISODE]: episode('Hello.', 'Hi.', `${SAID}.`) });
    const { data } = await asModel(vault, stuck);
    expect(await concept(NAME)).toBeUndefined();
    await acceptProposals(vault, [data.proposal]);
    const [point] = await withQuotes(vault, (await concept(NAME)).stickingPoints);
    expect(point.quote).toMatchObject({ text: 'why the canary bound is uniform', path: EPISODE });
    expect(folder.read(EPISODE).split('\n')[point.quote.line - 1]).toContain('"t2"');
    await forget(vault, { paths: [`${EPISODE}#t2`], erase: true });
    expect(everythingIn(folder)).not.toMatch(/canary/i);
  });

  it('is refused with an invented quotation, no source, or the policy off', async () => {
    const { folder, vault } = await learner({ ...AUTO, [EPISODE]: episode(SAID) });
    await expect(asModel(vault, { ...stuck, quote: 'I am lost' })).rejects.toMatchObject({
      code: 'not_quoted',
    });
    await expect(asModel(vault, { ...stuck, source: undefined, quote: undefined })).rejects.toMatchObject({
      code: 'missing_source',
    });
    folder.write('.deepseek/capture-policy.md', '---\nfact: off\nstructure: ask\n---\n');
    for (const action of ['stuck', 'struggled', 'prerequisites'])
      await expect(asModel(vault, { ...stuck, action })).rejects.toMatchObject({ code: 'policy_off' });
    expect((await understanding(vault)).concepts).toEqual([]);
  });

  it('is noticed in saved chats with no model, until it is recorded or dismissed', async () => {
    const chinese = '我还是不太明白为什么 $N$ 不能依赖于 $x$。';
    const { vault } = await learner({
      [EPISODE]: episode(
        `Thanks. ${SAID}.`,
        "I don't understand why you would think so.",
        chinese,
        'OK.',
        "I don't get it.",
        'OK.',
        '如果我不明白这个定理就再问你。',
        'OK.',
        'He wrote "I do not understand why this holds at all".',
      ),
    });
    const noticed = await noticedPoints(vault);
    expect(noticed.map(({ quote }) => quote)).toEqual([chinese, `${SAID}.`]);
    await recordStickingPoint(vault, { title: chinese, ...noticed[0] }, 'user');
    await dismissNoticed(vault, noticed[1].source);
    expect([await noticedPoints(vault), (await understanding(vault)).unplaced.length]).toEqual([[], 1]);
  });
});

it('briefs the states that a message touches, in either language, once a chat', async () => {
  const { vault, wait } = await learner();
  await changeConcept(vault, { concept: NAME, needs: ['Supremum'] }, 'user');
  await recordSign(vault, NAME, 'unsure', 'user');
  wait(3);
  for (const name of ['Rings', 'Ideals', 'Modules', 'Sheaves'])
    await recordSign(vault, name, 'understood', 'user');
  const told = async (query, session) => (await brief(vault, { query, session })).text;
  expect(await told('一致收敛能交换极限吗', 'a')).toMatch(
    /- Uniform convergence: shaky .*\n {2}Weakest prerequisite: Supremum \(new\)/,
  );
  expect(await told('一致收敛能交换极限吗', 'a')).not.toContain(': shaky');
  expect(await told('What next?', 'b')).toMatch(/^(?![^]*: shaky)[^]*- Sheaves: solid/);
});

it('is reached from the command line and over MCP', async () => {
  const folder = sampleFolder(AUTO);
  const env = { HOME: folderWith().root };
  const run = (...args) => lemmaJson(folder, ['concepts', ...args], { env });
  const { call } = await connect(folder);
  await call('learning_record', {
    action: 'prerequisites',
    concept: 'Mixing time',
    needs: ['Total variation'],
  });
  const { path } = await run(
    'stuck',
    'Why a half?',
    '--concept',
    'total variation',
    '--source',
    'Probability/Markov chains.md',
    '--quote',
    'total variation',
  );
  await run('mark', 'Mixing time', 'Unsure');
  expect((await run()).concepts).toMatchObject([
    {
      name: 'Total variation',
      state: 'stuck',
      stickingPoints: [{ path, quote: { path: 'Probability/Markov chains.md' } }],
    },
    { name: 'Mixing time', state: 'shaky', weakest: { name: 'Total variation' } },
  ]);
  await run('resolve', path, '--text', 'Each difference is counted twice.');
  expect((await run()).concepts.at(-1)).toMatchObject({ state: 'learning' });
  expect(await run('resolve', path, '--text', 'Again.')).toMatchObject({ code: 1 });
});
