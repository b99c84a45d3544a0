import { expect, it } from 'vitest';
import { loadChat } from '../../engine/chat/saved-chats';
import { understanding } from '../../engine/learning/concepts/understanding';
import { endLesson, judgeCheck, lessonOf } from '../../engine/learning/tutor/lesson';
import { startLesson } from '../../engine/learning/tutor/start';
import { builtInChat, talkTo } from '../support/chat.js';
import { calls, wordsOf } from '../support/model-server.js';
import { open } from '../support/vault.js';

const FILES = {
  'Compactness.md': '# Compactness\n\nEvery open cover has a finite subcover, my favourite.\n',
  '.deepseek/memory/notation.md': '# Notation\n\n- $K$: a compact set\n',
};

async function lesson() {
  const { vault, model, responder, clock, folder } = await builtInChat(FILES);
  const { chat } = await startLesson(vault, { note: 'Compactness.md' });
  const stage = () =>
    /Stage: ([^.]+)/.exec(
      model.requests.at(-1).messages.findLast(({ role }) => role === 'user').content,
    )?.[1];
  const standing = async () => (await understanding(vault)).concepts[0];
  return {
    vault,
    model,
    responder,
    clock,
    folder,
    chat,
    stage,
    standing,
    ...talkTo(vault, responder, clock, chat),
  };
}

it('goes from diagnosis by single hints to a check and a recap, across a restart', async () => {
  const { model, responder, clock, folder, chat, stage, standing, ask } = await lesson();
  await ask('Tutor me.');
  expect(stage()).toBe('Diagnose');
  expect(wordsOf(model.requests[0])).toMatch(/\$K\$: a compact set[^]*my favourite[^]*intuition first/);
  await ask('It means small?');
  expect(stage()).toBe('Hint 1');
  await ask('By your hint, I cover it by balls?');
  expect(stage()).toBe('They are trying');

  folder.remove('.deepseek/cache');
  const vault = await open(folder);
  await vault.ensureFresh();
  const later = talkTo(vault, responder, clock, await loadChat(vault, chat.id));
  await later.ask('再给我一个提示');
  expect(stage()).toBe('Hint 2');
  await later.ask('Check me.', { move: 'check' });
  model.says(calls('learning_record', { action: 'check_failed' }), 'Not quite.');
  await later.ask('It is closed.');
  expect(await standing()).toMatchObject({ name: 'Compactness', state: 'shaky', reason: 'failed-check' });
  await later.ask('Again.', { move: 'check' });
  expect((await lessonOf(vault, chat.id)).outcome).toBeNull();
  model.says(calls('learning_record', { action: 'check_passed' }), 'Right.');
  await later.ask('Take the finite subcover.');
  expect(await standing()).toMatchObject({ state: 'learning', reason: 'passed-check' });
  await later.ask('Good.');
  expect(stage()).toMatch(/^Recap/);
  await later.ask('Something else now.');
  expect([stage(), await lessonOf(vault, chat.id)]).toEqual([undefined, null]);
});

it('does not let a model pass a check that was not answered', async () => {
  const { model, standing, ask } = await lesson();
  await ask('Tutor me.');
  model.says(calls('learning_record', { action: 'check_passed' }), 'Here is a question.');
  const { tools } = await ask('Check me.', { move: 'check' });
  expect([tools[0].state, (await standing()).state]).toEqual(['failed', 'new']);
});

it('keeps the stage when asking again, goes back with an edit, and lets the learner overrule', async () => {
  const { vault, model, chat, stage, standing, ask, retry } = await lesson();
  model.says({ status: 401 });
  await ask('Tutor me.');
  await ask('Hello?');
  expect(stage()).toBe('Diagnose');
  await ask('No idea.');
  await retry();
  expect(stage()).toBe('Hint 1');
  await ask('Check me.', { move: 'check' });
  model.says(calls('learning_record', { action: 'check_failed' }), 'No.');
  await ask('My answer.');
  await judgeCheck(vault, chat.id, true);
  expect((await standing()).reason).toBe('passed-check');
  await ask('Some idea.', {}, chat.exchanges[2]);
  expect([stage(), (await standing()).state]).toEqual(['Hint 1', 'new']);
  await endLesson(vault, chat.id);
  await ask('Just tell me.');
  expect(stage()).toBeUndefined();
});

it('refuses an excluded note', async () => {
  const { vault } = await builtInChat({
    ...FILES,
    '.deepseek/config.md': '---\nexclude: [Compactness.md]\n---\n',
  });
  await expect(startLesson(vault, { note: 'Compactness.md' })).rejects.toMatchObject({ code: 'excluded' });
});
