import { expect, it } from 'vitest';
import { KEY, modelServer } from '../support/chat.js';
import { calls, wordsOf } from '../support/model-server.js';
import { openPanel, soon } from '../support/panel.js';
import { PLAYBOOK, RATIO, ROOT, SERIES } from '../support/playbook.js';
import { card, folderWith, RECORDS, sampleFolder } from '../support/vault.js';

async function openWithModel(folder, model, options) {
  const chat = { profiles: { deepseek: { baseUrl: model.origin, secret: 'key' } } };
  const panel = await openPanel(folder, {
    servers: [model.origin],
    device: { storage: { 'vault-lemma-memory-chat': JSON.stringify(chat) }, secrets: { key: KEY } },
    ...options,
  });
  const { page } = panel;
  const reply = page.locator('.lemma-reply').last();
  const answered = async (text) => {
    await page.locator('.lemma-reply', { hasText: text }).waitFor();
    // A message can be edited once the turn is over and saved.
    await page.locator('.lemma-question button').last().waitFor();
  };
  return {
    ...panel,
    reply,
    answered,
    tab: (name) => page.getByRole('tab', { name }).click(),
    async say(text, ...script) {
      model.says(...script);
      await page.locator('.lemma-composer textarea').fill(text);
      await page.keyboard.press('Enter');
      await answered(script.at(-1).slice(0, 6));
    },
  };
}

const daysLater = (page, days) =>
  page.evaluate((ahead) => {
    const now = Date.now;
    Date.now = () => now() + ahead * 86_400_000;
    return window.plugin.memory.sweep();
  }, days);

it('follows a learner from stuck in a chat to solid, and tells the next chat', async () => {
  const [folder, model] = [folderWith(PLAYBOOK), await modelServer()];
  const panel = await openWithModel(folder, model);
  const { page, press, reply } = panel;
  const concept = page.locator('.lemma-concept');

  await panel.runCommand('chat');
  await panel.say(
    'I do not see which test to use when the ratio $a_{n+1}/a_n$ has no limit.',
    (request) =>
      calls('learning_record', {
        action: 'stuck',
        concept: 'Convergence tests',
        text: 'What if $a_{n+1}/a_n$ has no limit?',
        quote: 'which test to use when the ratio $a_{n+1}/a_n$ has no limit',
        source: /here is (\S+)/.exec(wordsOf(request))[1],
      }),
    'Let us try your strategies.',
  );
  await panel.screenshot('learn-stuck-in-chat');
  await press('Accept', reply);
  await panel.tab('Learn');
  await panel.tab('Concepts');
  await soon(() => concept.innerText()).toMatch(/Convergence tests\s+Stuck[^]*“which test to use when/);
  await panel.screenshot('learn-stuck');
  expect(await panel.faults()).toEqual([]);

  await panel.tab('Playbook');
  await page.getByLabel('The problem').fill(SERIES);
  await press('Failed', page.locator(`.lemma-strategy[data-path="${RATIO}"]`));
  await press('Worked', page.locator(`.lemma-strategy.is-next[data-path="${ROOT}"]`));
  await soon(panel.report).toContain('Root test');

  await panel.tab('Concepts');
  await press('Now it’s clear…');
  await page
    .getByLabel('What made it clear?')
    .fill('The root test needs only $\\limsup \\sqrt[n]{a_n} < 1$.');
  await press('Resolve');
  await soon(() => concept.getAttribute('data-state')).toBe('learning');
  await panel.tab('Review');
  await soon(() => page.locator('.lemma-review').innerText()).toContain('Nothing is due');

  await daysLater(page, 3);
  await soon(() => page.getByRole('tab', { name: 'Learn' }).innerText()).toMatch(/1$/);
  await press('Show answer');
  await soon(() => page.locator('.lemma-review-answer').innerText()).toContain('The root test');
  await panel.screenshot('learn-review');
  expect(await panel.faults()).toEqual([]);
  await page.getByRole('button', { name: 'Good' }).click();
  await soon(panel.report).toContain('in 2 days');
  await panel.tab('Concepts');
  await soon(() => concept.getAttribute('data-state')).toBe('solid');

  await panel.tab('Chat');
  await press('New chat');
  await panel.say('What should I study next?', 'Power series.');
  expect(wordsOf(model.requests.at(-1))).toContain(
    '- Convergence tests: solid (recalled in review on a later day',
  );
});

it('tutors on a selection, resumes after a restart, and keeps the recap', async () => {
  const [folder, model] = [sampleFolder(), await modelServer()];
  const first = await openWithModel(folder, model);
  model.says('What does distance mean here?');
  await first.openNote('Probability/Markov chains.md', 'total variation');
  await first.runCommand('tutor');
  await first.answered('What does distance');
  expect(wordsOf(model.requests[0])).toMatch(
    /Their note: Probability[^]*Stage: Diagnose[^]*> total variation/,
  );
  await first.say('No idea.', 'Picture two histograms.');
  await soon(() => first.page.locator('[aria-current=step]').innerText()).toBe('Hints 1');
  await first.screenshot('learn-lesson');
  expect(await first.faults()).toEqual([]);
  const device = await first.deviceState();
  await first.disable();

  const panel = await openWithModel(folder, model, { device });
  const step = () => panel.page.locator('[aria-current=step]').innerText();
  await panel.runCommand('chat');
  await soon(step).toBe('Hints 1');
  model.says('How far apart are two coins?');
  await panel.press('Check me');
  await panel.answered('two coins');
  await panel.say(
    'A quarter.',
    calls('learning_record', { action: 'check_passed' }),
    'Right, and for the right reason.',
  );
  await soon(step).toBe('Check · passed');
  const scroller = panel.page.locator('.lemma-transcript > .lemma-scroll');
  await soon(() =>
    scroller.evaluate((box) => box.scrollHeight - box.scrollTop - box.clientHeight),
  ).toBeLessThan(2);
  await panel.screenshot('learn-lesson-passed');
  model.says('It is the largest gap in the probability of any event.');
  await panel.press('Sum it up');
  await panel.press('Keep the recap for review');
  await soon(() => panel.page.locator('.lemma-lesson').count()).toBe(0);
  await panel.runCommand('review');
  await soon(() => panel.page.locator('.lemma-review-question').innerText()).toContain('what is the idea');
  await panel.tab('Concepts');
  await soon(() => panel.page.locator('.lemma-concept').innerText()).toContain('You passed a check');
});

it('reviews from the keyboard with undo, keeps the limit, and exports', async () => {
  const passage = '若 $f_n \\to f$ 一致收敛，则 $\\frac{\\vec{v}}{\\vec{u}}$ 连续。';
  const folder = folderWith({
    '分析.md': `# 分析\n\n${passage}\n`,
    '.deepseek/config.md': '---\ndailyReviews: 2\n---\n',
    [`${RECORDS}/rec-a.md`]: card('闭区间上的连续函数', '一致连续。'),
  });
  const panel = await openPanel(folder, { language: 'zh', theme: 'dark' });
  const { page, press } = panel;
  const question = () => page.locator('.lemma-review-question').innerText();
  await page.locator('.lemma-item').getByRole('button', { name: /更多/ }).click();
  await panel.choose('加入复习');
  await soon(panel.report).toContain('已加入复习');
  await panel.openNote('分析.md', passage);
  await panel.runCommand('review-selection');
  await page.getByLabel('答案，或一段带空的文字').fill(passage.replace('一致收敛', '==一致收敛=='));
  await panel.screenshot('learn-new-card-zh');
  await press('添加');
  await soon(question).toContain('［…］');
  expect(await page.locator('.lemma-review-card').innerText()).not.toContain('一致收敛');
  await panel.screenshot('learn-cloze-zh');

  await page.keyboard.press('3');
  await page.keyboard.press('Space');
  await soon(() => page.locator('.lemma-review-answer mark').innerText()).toBe('一致收敛');
  await page.keyboard.press('4');
  await soon(question).toContain('闭区间');
  await page.keyboard.press('u');
  await soon(question).toContain('［…］');
  await panel.runCommand('review-note');
  for (const done of [1, 2]) {
    await press('显示答案');
    await page.keyboard.press('3');
    await soon(() => page.locator('.lemma-review').innerText()).toContain(`今天已复习 ${done}`);
  }
  await panel.screenshot('learn-limit-zh');
  expect(await panel.faults()).toEqual([]);
  await press('再复习 1 张');
  await page.locator('.lemma-review-question').waitFor();
  await panel.runCommand('export-anki');
  await soon(panel.report).toContain('3 张卡片');
  expect(folder.read(/Anki .*txt/.exec(await panel.report())[0])).toContain(
    '\\(\\frac{\\vec{v}}{\\vec{u}}\\)',
  );
  expect(
    await page.evaluate(() =>
      ['scheduler', 'diff', 'format', 'dueFormat'].filter((name) => name in Date.prototype),
    ),
  ).toEqual([]);
});

it('maps concepts by state, and points to the weakest prerequisite', async () => {
  const folder = folderWith({ 'Uniform convergence.md': 'One $N$ serves every $x$ at once.\n' });
  const panel = await openPanel(folder);
  const { page, press } = panel;
  const concept = page.locator('.lemma-concept');
  await panel.runCommand('review');
  await panel.screenshot('learn-empty');
  await panel.openNote('Uniform convergence.md', 'One $N$ serves every $x$');
  await panel.runCommand('stuck');
  await page.getByLabel('What is unclear?').fill('Why can $N$ not depend on $x$?');
  await panel.screenshot('learn-stuck-form');
  await page.keyboard.press('Enter');
  await page.getByText('Edit prerequisites').click();
  for (const name of ['Limit of a sequence', 'Supremum', 'Continuity']) {
    await page.getByLabel('Add a prerequisite').fill(name);
    await page.keyboard.press('Enter');
    await page.getByRole('button', { name: `Remove ${name}` }).waitFor();
  }
  for (const [name, word, state] of [
    ['Supremum', 'Not sure', 'shaky'],
    ['Limit of a sequence', 'I understand', 'solid'],
  ]) {
    await page.getByRole('button', { name, exact: true }).first().click();
    await press(word);
    await soon(() => concept.getAttribute('data-state')).toBe(state);
  }
  await page.getByRole('button', { name: 'Uniform convergence', exact: true }).first().click();
  await soon(() => page.locator('.lemma-weakest').innerText()).toMatch(/Start with\s+Supremum/);
  await panel.screenshot('learn-map');
  expect(await panel.faults()).toEqual([]);
  await page.getByText('Where it arose').click();
  expect(await panel.openedFiles()).toEqual([{ path: 'Uniform convergence.md', line: 0 }]);
});

it('keeps an unfinished flashcard across tabs, and opens a folded proof at its start', async () => {
  const panel = await openWithModel(folderWith(), await modelServer());
  const { page } = panel;
  const answer = page.getByLabel('Answer, or a passage with gaps');
  await panel.runCommand('review');
  await panel.press('New flashcard');
  await answer.fill('Half a thought');

  await panel.tab('Chat');
  await panel.say('Prove it.', `Surely.\n\n> [!proof]- Proof\n${'> A step.\n>\n'.repeat(40)}`);
  const title = page.locator('.lemma-reply .callout-title');
  await title.click();
  await soon(() => page.locator('.lemma-reply').evaluate((reply) => reply.offsetHeight)).toBeGreaterThan(800);
  await page.evaluate(
    () => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))),
  );
  expect((await title.boundingBox()).y).toBeGreaterThan(0);

  await panel.runCommand('review');
  await panel.press('New flashcard');
  expect(await answer.inputValue()).toBe('Half a thought');
});

it('shows that it is working until an action ends', async () => {
  const { page } = await openPanel(folderWith());
  const lines = () => page.locator('.lemma-working').count();
  await soon(lines).toBe(0);
  await page.evaluate(
    () =>
      void window.plugin.memory.act(
        () => new Promise((end) => (window.endAction = end)),
        () => null,
      ),
  );
  await soon(lines).toBe(1);
  await page.evaluate(() => window.endAction());
  await soon(lines).toBe(0);
});

it('records what was noticed in a chat, takes the learner’s verdict, and reviews the theorem list', async () => {
  const [folder, model] = [sampleFolder(), await modelServer()];
  const panel = await openWithModel(folder, model);
  const { page, press } = panel;
  await panel.runCommand('chat');
  await panel.say('I do not see why two coupled chains ever meet.', 'Think of two walkers.');
  await panel.runCommand('review');
  await panel.tab('Concepts');
  await press('Record…', page.locator('.lemma-point', { hasText: 'coupled chains' }));
  await page.getByLabel('Concept', { exact: true }).fill('Coupling');
  await press('Record');
  await soon(() => page.locator('.lemma-concept').getAttribute('data-state')).toBe('stuck');

  model.says('What is a coupling?');
  await press('Tutor me');
  await panel.answered('What is a coupling');
  await panel.say('Check me', 'When do they meet?');
  await panel.say('Eventually.', 'Perhaps.');
  await press('I had it right');
  await soon(() => page.locator('[aria-current=step]').innerText()).toBe('Check · passed');

  await page.evaluate(() => {
    window.plugin.memory.request = { read: '.deepseek/memory/theorems/index.md' };
    window.plugin.memory.announce();
  });
  await press('Add to review');
  await soon(panel.report).toContain('Added to review');
  await panel.runCommand('review');
  await soon(() => page.locator('.lemma-review-question').innerText()).toContain('控制收敛定理');

  await panel.openSettings();
  const limit = page.locator('.setting-item', { hasText: 'Reviews a day' }).locator('input');
  await limit.fill('7');
  await limit.blur();
  await soon(() => folder.snapshot()['.deepseek/config.md']).toContain('dailyReviews: 7');
});
