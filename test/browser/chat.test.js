import { expect, it } from 'vitest';
import { forget } from '../../engine/erasure/forget';
import { everythingIn, KEY, modelServer } from '../support/chat.js';
import { calls, heldReply, wordsOf } from '../support/model-server.js';
import { openPanel, soon } from '../support/panel.js';
import { captureRows, talk } from '../support/conversations.js';
import { card, folderWith, open, RECORDS, sampleFolder } from '../support/vault.js';

const deviceWith = (choices) => ({ storage: { 'vault-lemma-memory-chat': JSON.stringify(choices) } });

async function openChat(folder, model, options) {
  const device = deviceWith({ profiles: { deepseek: { baseUrl: model.origin, secret: 'key' } } });
  const panel = await openPanel(folder, {
    servers: [model.origin],
    device: { ...device, secrets: { key: KEY } },
    ...options,
  });
  const { page } = panel;
  await panel.runCommand('chat');
  const input = page.locator('.lemma-composer textarea');
  const settled = () => page.locator('.lemma-question button').last().waitFor();
  const send = async (text) => {
    await input.fill(text);
    await input.press('Enter');
  };
  const ask = async (text) => {
    const before = model.requests.length;
    await send(text);
    await soon(() => model.requests.length).toBeGreaterThan(before);
    await page
      .locator('.lemma-question', { hasText: text.slice(0, 8) })
      .last()
      .getByRole('button')
      .waitFor();
  };
  return { ...panel, input, send, ask, settled, reply: page.locator('.lemma-reply').last() };
}

it('needs only a key, and carries a preference into a new chat after a restart', async () => {
  const [folder, model] = [folderWith(), await modelServer()];
  const first = await openChat(folder, model, {
    device: deviceWith({ profiles: { deepseek: { baseUrl: model.origin } } }),
  });
  await first.page.getByLabel('API key').fill(KEY);
  await first.press('Save and test');
  await soon(first.report).toContain('Ready');
  const preference = {
    title: 'Geometric proofs first',
    text: 'Give a picture before any algebra.',
    type: 'preference',
  };
  model.says(
    (request) =>
      calls('memory_remember', { ...preference, source: /here is (\S+)/.exec(wordsOf(request))[1] }),
    'I will.',
  );
  await first.ask('I prefer geometric proofs.');
  await first.press('Accept', first.reply);
  await soon(first.report).toContain('Undo');
  await first.input.fill('half a thought');
  await soon(() => everythingIn(folder)).toContain('half a thought');
  const device = await first.deviceState();
  await first.disable();

  const second = await openChat(folder, model, { device });
  await soon(() => second.reply.textContent()).toContain('I will.');
  expect(await second.input.inputValue()).toBe('half a thought');
  await second.press('New chat');
  await second.ask('Why is the sum of odd numbers a square?');
  expect(model.requests.at(-1).messages[0].content).toContain('Give a picture before any algebra.');
  expect(model.requests.at(-1).authorization).toBe(`Bearer ${KEY}`);
  expect(everythingIn(folder) + JSON.stringify(device.storage)).not.toContain(KEY);

  await second.press('Earlier chats');
  await second.page.getByLabel('Search chats').fill('geometric');
  await soon(() => second.page.locator('.lemma-saved-chat').count()).toBe(1);
  await second.page.locator('.lemma-saved-chat a').click();
  await soon(() => second.reply.textContent()).toContain('I will.');
});

it('ranks a card lower in the next chat once it is marked wrong under a reply', async () => {
  const folder = folderWith({
    [`${RECORDS}/a.md`]: card('Mixing time by the gap', 'Bound the mixing time by the spectral gap.'),
    [`${RECORDS}/b.md`]: card(
      'Mixing time by coupling',
      'Bound the mixing time by a coupling of two chains.',
    ),
  });
  const model = await modelServer();
  const chat = await openChat(folder, model);
  const order = () =>
    [
      ...model.requests
        .at(-1)
        .messages.at(-1)
        .content.matchAll(/records\/(\w)\.md/g),
    ].map(([, name]) => name);
  model.says(() => `Use [[${order()[0]}]].`);
  await chat.ask('How to bound the mixing time?');
  const [best, other] = order();
  await chat.press('Wrong', chat.reply);
  await chat.press('Undo', chat.reply);
  await soon(() => chat.reply.locator('.lemma-receipt button').count()).toBe(0);
  await chat.press('Wrong', chat.reply);
  await chat.reply.getByRole('button', { name: 'Undo' }).waitFor();
  await chat.press('New chat');
  await chat.ask('How to bound the mixing time?');
  expect(order()).toEqual([other, best]);
});

it('shows a reply inertly, and copies, inserts and saves it with dollar signs and no reasoning', async () => {
  const [folder, model] = [sampleFolder(), await modelServer()];
  const chat = await openChat(folder, model);
  await chat.openNote('Probability/Markov chains.md');
  const text = 'By [[rec-spectral-gap]], with gap \\(\\gamma\\):\n\n\\[t \\le \\frac{1}{\\gamma}\\log n\\]';
  model.says(calls('note_recall', { query: 'spectral gap' }, { reasoning: 'Private musing.' }), text);
  await chat.ask('How fast does it mix?');
  await soon(() => chat.reply.locator('mjx-container').count()).toBeGreaterThan(1);
  expect(await chat.faults()).toEqual([]);
  await chat.screenshot('chat');
  await chat.setTheme('dark');
  await chat.screenshot('chat-dark');
  const dollars = 'By [[rec-spectral-gap]], with gap $\\gamma$:\n\n$$t \\le \\frac{1}{\\gamma}\\log n$$';
  await chat.press('Copy');
  await soon(() => chat.page.evaluate(() => navigator.clipboard.readText())).toBe(dollars);
  await chat.press('Insert at the cursor');
  await soon(() => folder.read('Probability/Markov chains.md')).toContain(dollars);
  await chat.press('Save as a note');
  await soon(() => folder.snapshot()['How fast does it mix.md']).toBe(`${dollars}\n`);
  await chat.press('What was sent');
  expect(await chat.page.locator('.lemma-sent').inputValue()).toContain(
    'Attached: Probability/Markov chains.md',
  );

  model.says('```dataviewjs\nalert(1)\n```\n\n![x](https://example.invalid/x.png) [[Markov chains]]');
  await chat.ask('Show me something');
  expect(await chat.page.evaluate(() => window.executedBlocks)).toEqual([]);
  await chat.reply.locator('.lemma-reply-body a').click();
  await soon(chat.openedFiles).toMatchObject([{ path: 'Probability/Markov chains.md' }]);
});

it('sends a selection and an image, resends an edited message, and shows a change as a diff', async () => {
  const [folder, model] = [
    folderWith({ 'Limits.md': 'A limit is uniqe.\n\nUnselected.\n' }),
    await modelServer(),
  ];
  const chat = await openChat(folder, model);
  await chat.openNote('Limits.md', 'A limit is uniqe.');
  const buffer = await chat.page.locator('.lemma-tabs').screenshot();
  await chat.page.setInputFiles('.lemma-composer input', { name: 'a.png', mimeType: 'image/png', buffer });
  await chat.page.locator('.lemma-composer img').waitFor();
  await chat.ask('Is this right?');
  const [{ text }, image] = model.requests[0].messages[1].content;
  expect(text).toContain('Selected in: Limits.md');
  expect(text).not.toContain('Unselected');
  expect(image.image_url.url).toBe(`data:image/png;base64,${buffer.toString('base64')}`);

  const [, revision] = /revision (\w+)/.exec(text);
  model.says(
    calls('note_edit', { path: 'Limits.md', revision, oldText: 'uniqe', text: 'unique' }),
    'Proposed.',
  );
  await chat.press('Edit and resend');
  await chat.ask('Fix the spelling');
  await soon(() => chat.reply.locator('.lemma-diff').textContent()).toContain('+A limit is unique.');
  expect(await chat.page.locator('.lemma-question').count()).toBe(1);
  expect([folder.read('Limits.md').includes('uniqe'), await chat.faults()]).toEqual([true, []]);
  await chat.screenshot('chat-proposal');
  await chat.press('Accept', chat.reply);
  await soon(() => folder.read('Limits.md')).toContain('unique');

  await chat.press('Earlier chats');
  await chat.press('Forget this chat');
  await chat.page.getByRole('button', { name: /^Erase/ }).click();
  await soon(() => chat.page.locator('.lemma-chat-title').textContent()).toBe('New chat');
  expect(everythingIn(folder)).not.toContain('Fix the spelling');
});

it('leaves Enter to the input method, completes a mention, and can send with Ctrl+Enter', async () => {
  const model = await modelServer();
  const chat = await openChat(sampleFolder(), model);
  await chat.input.fill('看 @一致');
  await chat.page.getByRole('option').first().waitFor();
  await chat.input.press('Enter');
  const devtools = await chat.page.context().newCDPSession(chat.page);
  await devtools.send('Input.imeSetComposition', { text: 'ni', selectionStart: 2, selectionEnd: 2 });
  await devtools.send('Input.dispatchKeyEvent', {
    type: 'rawKeyDown',
    key: 'Enter',
    windowsVirtualKeyCode: 13,
  });
  await devtools.send('Input.insertText', { text: '你' });
  expect(await chat.input.inputValue()).toMatch(/^看 \[\[.*一致收敛\]\] 你$/);

  await chat.openSettings();
  await chat.page
    .locator('.setting-item', { hasText: 'Send with Ctrl' })
    .locator('.checkbox-container')
    .click();
  await chat.screenshot('chat-settings');
  await chat.page.keyboard.press('Escape');
  await chat.input.press('Enter');
  expect(await chat.input.inputValue()).toMatch(/\n$/);
  await chat.input.press('Control+Enter');
  await chat.settled();
  expect(model.requests.map(wordsOf)).toEqual([expect.stringContaining('Attached: 分析/一致收敛.md')]);
});

it('draws finished formulas once, follows only at the end, and stops', async () => {
  const model = await modelServer();
  const chat = await openChat(folderWith(), model);
  const held = heldReply();
  model.says(held);
  await chat.send('Go');
  held.write(`$a$\n\n${'Line.\n\n'.repeat(50)}$$b_1 + *`);
  await soon(() => chat.reply.locator('.lemma-open-formula').textContent()).toBe('$$b_1 + *');
  const formula = await chat.reply.locator('mjx-container').elementHandle();
  await soon(() => chat.reply.getByText('Line.').count()).toBe(50);
  const scroller = chat.page.locator('.lemma-transcript .lemma-scroll');
  const below = () => scroller.evaluate((box) => box.scrollHeight - box.scrollTop - box.clientHeight);
  await soon(below).toBeLessThan(2);
  await scroller.hover();
  await scroller.page().mouse.wheel(0, -100_000);
  await soon(() => scroller.evaluate((box) => box.scrollTop)).toBe(0);
  await chat.page.getByLabel('Jump to the end').waitFor();
  held.write('c$$\n\nMore.');
  await chat.reply.getByText('More.').waitFor();
  expect(await scroller.evaluate((box) => box.scrollTop)).toBe(0);
  await chat.press('Jump to the end');
  held.write('\n\nLast.');
  await chat.reply.getByText('Last.').waitFor();
  await soon(below).toBeLessThan(2);
  expect(await formula.evaluate((element) => element.isConnected)).toBe(true);
  await chat.input.fill('my next question');
  await chat.press('Stop');
  await chat.press('Try again');
  await soon(() => chat.reply.textContent()).toContain('OK.');
  expect(await chat.input.inputValue()).toBe('my next question');
});

it('keeps the place in a long chat, and what was unfolded, behind another tab', async () => {
  const model = await modelServer();
  const chat = await openChat(folderWith(), model);
  const { page } = chat;
  const held = heldReply();
  const steps = Array.from(
    { length: 80 },
    (_, at) => `Step ${at}: $x_{${at}}$ ${'and so on '.repeat(at % 9)}`,
  );
  model.says(`> [!proof]- Proof\n> Unfolded.\n\n${steps.join('\n\n')}`, held);
  await chat.ask('Prove it');
  await soon(() => chat.reply.locator('mjx-container').count()).toBe(80);
  await chat.press('Proof');
  await chat.send('Go on');
  held.write('Begun.');
  await chat.reply.getByText('Begun.').waitFor();
  const scroller = page.locator('.lemma-transcript .lemma-scroll');
  await scroller.hover();
  await page.mouse.wheel(0, -10);
  const mark = scroller.getByText('Step 40:');
  await mark.evaluate((step) => step.scrollIntoView());
  await page.getByLabel('Jump to the end').waitFor();
  /** Blocks get their real height as they come into view. */
  const place = () =>
    mark.evaluate(async (step) => {
      for (let top, still = 0; ; await new Promise(requestAnimationFrame)) {
        const now = Math.round(step.getBoundingClientRect().top);
        [top, still] = [now, now === top ? still + 1 : 0];
        if (still === 5) return top;
      }
    });
  const before = await place();
  const visitInbox = async (more) => {
    await page.getByRole('tab', { name: 'Inbox' }).click();
    await scroller.waitFor({ state: 'hidden' });
    held.write(`\n\n${more}`);
    await chat.reply.getByText(more).waitFor({ state: 'attached' });
    await page.getByRole('tab', { name: 'Chat' }).click();
    await scroller.waitFor();
  };
  await visitInbox('Meanwhile.');
  expect(await place()).toBe(before);
  expect(await page.locator('.callout-title').getAttribute('aria-expanded')).toBe('true');

  await chat.press('Jump to the end');
  await visitInbox('Lastly. '.repeat(60).trim());
  await soon(() =>
    scroller.evaluate((box) => box.scrollHeight - box.scrollTop - box.clientHeight),
  ).toBeLessThan(2);
});

it('takes erased words out of a hidden chat and the last report, and keeps the place otherwise', async () => {
  const [path, model] = [`${RECORDS}/zebra.md`, await modelServer()];
  const folder = folderWith({ [path]: card('Zebrafish lemma', 'Stripes alternate.') });
  const chat = await openChat(folder, model);
  const { page } = chat;
  const everythingDrawn = () => page.locator('.lemma-panel').textContent();
  const tab = (name) => page.getByRole('tab', { name }).click();
  model.says(Array.from({ length: 60 }, (_, at) => `Step ${at}.`).join('\n\n'));
  await chat.ask('I have wombat insomnia');
  await chat.reply.getByText('Step 59.').waitFor();
  const scroller = page.locator('.lemma-transcript .lemma-scroll');
  await scroller.hover();
  await page.mouse.wheel(0, -10);
  await chat.reply.getByText('Step 5.').evaluate((step) => step.scrollIntoView());
  await page.getByLabel('Jump to the end').waitFor();

  await tab('Memory');
  await chat.press('Right', chat.row(path));
  await soon(chat.report).toContain('Zebrafish');
  await forget(await open(folder), { paths: [path], erase: true });
  await soon(everythingDrawn).not.toContain('Zebrafish');
  await tab('Chat');
  await page.getByLabel('Jump to the end').waitFor();

  await tab('Memory');
  await chat.search('wombat');
  await page.getByRole('link', { name: /^Erase/ }).click();
  await chat.press('Erase for good');
  await soon(chat.report).toContain('Erased');
  await chat.search('');
  await soon(everythingDrawn).not.toContain('wombat');
});

it('folds a callout by key or by click while it is still being written', async () => {
  const model = await modelServer();
  const chat = await openChat(folderWith(), model);
  const { keyboard, mouse } = chat.page;
  const held = heldReply();
  model.says(held);
  await chat.send('Go');
  const step = (name) => chat.reply.getByText(name);
  const write = async (text, name) => {
    held.write(text + name);
    await step(name).waitFor({ state: 'attached' });
  };
  await write('> [!proof]- Proof\n> ', 'First.');
  const title = chat.reply.getByRole('button', { name: 'Proof' });
  await chat.page.locator('.lemma-question').click();
  await keyboard.press('Tab');
  await keyboard.press('Enter');
  await write('\n>\n> > [!hint]- Hint\n> > ', 'Inner.');
  const state = () => Promise.all([title.getAttribute('aria-expanded'), step('First.').isVisible()]);
  expect([await state(), await step('Inner.').isVisible(), await chat.faults()]).toEqual([
    ['true', true],
    false,
    [],
  ]);
  await keyboard.press('Space');
  await write('\n>\n> ', 'Second.');
  expect(await state()).toEqual(['false', false]);

  await title.hover();
  await mouse.down();
  held.write(' Third.\n\nAfter.');
  await step('After.').waitFor();
  await mouse.up();
  await step('Third.').waitFor();
  held.end();
  await chat.settled();
  expect([await state(), await step('Inner.').isVisible()]).toEqual([['true', true], false]);
});

it('leaves room for the widest number of a list, at 300 px', async () => {
  const model = await modelServer();
  const chat = await openChat(folderWith(), model);
  await chat.resize({ width: 300 });
  model.says(`${'1. Step\n'.repeat(10)}\nThen:\n\n99. 第一步\n100. 第二步\n\nOr:\n\n1. Alone`);
  await chat.ask('List the steps');
  await chat.reply.getByText('Alone').waitFor();
  await chat.screenshot('chat-list');
  const spare = await chat.reply.locator('li:last-child').evaluateAll((items) =>
    items.map((item) => {
      const room =
        item.getBoundingClientRect().left - item.closest('.lemma-markdown').getBoundingClientRect().left;
      return room >= parseFloat(getComputedStyle(item, '::marker').width);
    }),
  );
  expect(spare).toEqual([true, true, true]);
});

it('stops on Escape anywhere in the chat, but not from a note or a list of mentions', async () => {
  const model = await modelServer();
  const chat = await openChat(folderWith({ 'Limits.md': 'Text.' }), model);
  const { keyboard } = chat.page;
  const held = [heldReply(), heldReply(), heldReply()];
  model.says(...held);
  await chat.send('Go');
  await chat.input.fill('@Lim');
  await chat.page.getByRole('option').waitFor();
  await keyboard.press('Escape');
  await chat.input.blur();
  await chat.openNote('Limits.md');
  await keyboard.press('Escape');
  held[0].write('Still going.');
  await chat.reply.getByText('Still going.').click();
  await keyboard.press('Escape');
  // The button goes away, and takes the focus with it.
  await chat.press('Try again');
  held[1].write('Second.');
  await chat.reply.getByText('Second.').waitFor();
  await keyboard.press('Escape');
  await chat.press('Try again');
  held[2].write('Third.');
  await chat.reply.getByText('Third.').waitFor();
  await chat.input.press('Escape');
  await chat.reply.getByText('Stopped.').waitFor();
});

it('mounts only a window of a long chat', async () => {
  const folder = folderWith();
  await captureRows(
    await open(folder),
    talk('long', '2026-09-01', ...Array.from({ length: 300 }, (_, at) => `Say ${at}`)),
  );
  for (const [path, text] of Object.entries(folder.snapshot()))
    folder.write(path, Buffer.from(text.replace('transcript:', 'chat:'), 'latin1'));
  const chat = await openChat(folder, await modelServer());
  await chat.press('Earlier chats');
  await chat.page.locator('.lemma-saved-chat a').click();
  await chat.page.locator('.lemma-transcript').getByText('Say 299').waitFor();
  await chat.page.locator('.lemma-transcript .lemma-more').click();
  await chat.page.getByText('Say 270').waitFor();
  await chat.page.locator('.lemma-panel').evaluate((panel) => (panel.style.width = '220px'));
  await chat.input.pressSequentially('typing');
  expect(await chat.page.locator('.lemma-question').count()).toBe(10);
});

it('folds reasoning, asks before a new note, regenerates, and opens a card from a reply', async () => {
  const [folder, model] = [sampleFolder(), await modelServer()];
  const chat = await openChat(folder, model);
  const note = { path: 'Gap.md', content: 'The gap is $\\gamma$.\n' };
  model.says(calls('note_create', note, { reasoning: 'A note will do.' }), 'Written.');
  await chat.send('Write it down');
  await soon(() => chat.page.locator('.lemma-approval').innerText()).toContain('+The gap is');
  expect(await chat.reply.getByText('A note will do.').isVisible()).toBe(false);
  await chat.reply.getByText('Reasoning').click();
  await chat.reply.getByText('A note will do.').waitFor();
  expect([folder.snapshot()['Gap.md'], await chat.faults()]).toEqual([undefined, []]);
  await chat.screenshot('chat-new-note');
  await chat.press('Accept');
  await chat.settled();
  expect(folder.read('Gap.md')).toBe(note.content);

  model.says(
    '> [!theorem] 谱隙\n> **结论：**见 [[rec-spectral-gap|the card]]，\\(\\gamma > 0\\)。\n\n| a | b |\n|-|-|\n| 1 | ==2== |',
  );
  await chat.press('Regenerate');
  await chat.reply.locator('.callout mjx-container').waitFor();
  await chat.settled();
  await chat.setTheme('dark');
  await chat.screenshot('chat-callout-dark');
  await chat.reply.getByText('the card').click();
  await soon(() => chat.page.locator('.lemma-reader h2').first().innerText()).toMatch(/spectral gap/i);
});

it.each([
  ['The API key was refused', [{ status: 401 }]],
  ['too many requests', Array(4).fill({ status: 429, headers: { 'retry-after': '1' } })],
  ['The connection dropped', [{ text: 'Half a', drop: true }]],
  ['arguments that cannot be read', Array(3).fill(calls('note_recall', '{"query": "\\sum'))],
])('says “%s”, keeps the transcript and the draft, and tries again', async (message, script) => {
  const model = await modelServer();
  const chat = await openChat(folderWith(), model);
  model.says(...script, 'Whole.');
  await chat.send('Is it compact?');
  await chat.input.fill('my next question');
  await chat.reply.getByRole('alert').getByText(message).waitFor();
  await chat.screenshot(`chat-failure-${script[0].status ?? script.length}`);
  await chat.press('Try again');
  await chat.reply.getByText('Whole.').waitFor();
  expect([await chat.page.locator('.lemma-question').allInnerTexts(), await chat.input.inputValue()]).toEqual(
    [['Is it compact?'], 'my next question'],
  );
});

it('tests the connection from the settings, and marks where a long chat is archived', async () => {
  const model = await modelServer();
  const profiles = { ollama: { baseUrl: model.origin, model: 'local', contextTokens: 8000 } };
  const chat = await openChat(folderWith(), model, { device: deviceWith({ provider: 'ollama', profiles }) });
  await chat.openSettings();
  await chat.page.getByText('Test connection').click();
  await soon(chat.notices).toContain('Ready: the connection works.');
  await chat.page.keyboard.press('Escape');
  model.says('and so on '.repeat(1000));
  await chat.ask('First of all');
  await chat.ask('Secondly');
  await chat.page.getByText('The messages above are archived').waitFor();
  await chat.screenshot('chat-archived');
});

it('falls back to whole replies when a gateway refuses CORS, and says why', async () => {
  const model = await modelServer({ allowsCors: false });
  const chat = await openChat(folderWith(), model);
  await chat.ask('Hello there');
  await soon(() => chat.reply.textContent()).toMatch(/OK\.\s*Streaming is off/);
});

it('sends nothing to a remote model before the user agrees, and honours the folders ticked', async () => {
  const folder = folderWith({ '日记/a.md': 'The zebra drawer.', 'Maths/b.md': 'A zebra crossing.' });
  const device = deviceWith({
    provider: 'custom',
    profiles: { custom: { baseUrl: 'https://model.invalid', model: 'm' } },
  });
  const chat = await openChat(folder, await modelServer(), { device, language: 'zh' });
  const sent = [];
  await chat.page.route('https://model.invalid/**', (route) => {
    sent.push(route.request().postData());
    return route.fulfill({ json: { choices: [{ message: { content: '好' } }] } });
  });
  await chat.send('zebra');
  await chat.page.getByLabel('日记').check();
  await chat.screenshot('chat-consent');
  expect([sent, await chat.faults()]).toEqual([[], []]);
  await chat.press('同意并发送');
  await chat.settled();
  expect(sent[0]).toContain('crossing');
  expect(sent[0]).not.toContain('drawer');
});

it('asks before a link from outside changes a card', async () => {
  const path = `${RECORDS}/a.md`;
  const folder = folderWith({ [path]: card('Gap', 'Text.', 'id: rec-gap') });
  const panel = await openPanel(folder);
  const before = folder.read(path);
  const link = 'obsidian://lemma-memory?card=rec-gap&verdict=';
  await panel.openLink(`${link}archive`);
  await soon(panel.report).toContain('no card or action');
  await panel.openLink(`${link}confirm`);
  await panel.page.getByText('Mark “Gap” as right?').waitFor();
  await panel.press('Cancel');
  expect(folder.read(path)).toBe(before);
  await panel.openLink(`${link}confirm`);
  await panel.press('Mark it');
  await soon(() => folder.read(path)).toContain('user-confirmed');
});

it('offers to replace the old plugin’s protocol, and explains that agents need the desktop', async () => {
  const old = 'Write cards under .deepseek/memory.\n';
  const folder = folderWith({
    'AGENTS.md': old,
    '.obsidian/community-plugins.json': '["dsh-math-assistant"]',
  });
  const chat = await openChat(folder, await modelServer(), { device: deviceWith({ provider: 'dsh' }) });
  await chat.page.getByText('Agents run only in the desktop app').waitFor();
  await chat.page.getByRole('button', { name: /Replace all/ }).click();
  await soon(() => folder.read('AGENTS.md')).toMatch(/^<!-- BEGIN LEMMA/);
  await chat.press('Undo');
  await soon(() => folder.read('AGENTS.md')).toBe(old);
});

it('sends no note that was taken off, stores no pasted key, and keeps nothing of a temporary chat', async () => {
  const [folder, model] = [folderWith({ 'a.md': 'zebra', 'b.md': 'horse' }), await modelServer()];
  const panel = await openChat(folder, model);
  for (const name of ['a', 'b']) {
    await panel.openNote(`${name}.md`);
    await panel.input.blur();
    await panel.input.focus();
    await panel.press('Do not send this');
  }
  await panel.openNote('a.md');
  model.says('Noted.', 'Fine.');
  await panel.ask(`My key is ${KEY}`);
  expect(wordsOf(model.requests[0])).not.toContain('zebra');
  await panel.input.fill('Something private');
  await soon(() => everythingIn(folder)).toContain('Something private');
  await panel.press('Temporary chat');
  await panel.ask('Something private');
  await soon(() => everythingIn(folder)).not.toMatch(new RegExp(`Something private|${KEY}`));
});
