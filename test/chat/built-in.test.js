import { describe, expect, it } from 'vitest';
import { show } from '../../engine/cards/show';
import { STEP_LIMIT } from '../../engine/chat/built-in';
import { newChat } from '../../engine/chat/chat';
import { listChats, loadChat } from '../../engine/chat/saved-chats';
import { sentText } from '../../engine/chat/sent-text';
import { estimateTokens } from '../../engine/chat/window';
import { requestMessages } from '../../engine/chat/wire';
import { forget } from '../../engine/erasure/forget';
import { builtInChat, everythingIn, KEY, talkTo } from '../support/chat.js';
import { calls, heldReply, wordsOf } from '../support/model-server.js';
import { card, folderWith, open, pathsFor, RECORDS } from '../support/vault.js';

const GAP = `${RECORDS}/gap.md`;
const FILES = {
  [GAP]: card('Spectral gap', 'The spectral gap bounds the mixing time.'),
  'Diary/Monday.md': 'My passport is in the zebra drawer.',
};
const PNG = { mediaType: 'image/png', bytes: new Uint8Array([0x89, 0x50, 0x4e, 0x47, 1, 2]) };

describe('a turn', () => {
  it('runs tools, and returns reasoning with their calls even after a restart', async () => {
    const { folder, model, ask, responder, clock, conversation } = await builtInChat(FILES);
    model.says(
      calls('note_read', { path: GAP }, { reasoning: 'Look it up.' }),
      'See [[gap]] and [[Monday]].',
    );
    const reply = await ask('What bounds mixing?');
    expect(reply).toMatchObject({ state: 'done', usage: { input: 240, output: 60, cached: 200 } });
    expect(reply.used).toEqual({ [GAP]: 'cited' });

    const vault = await open(folder);
    const chat = await loadChat(vault, conversation.chat.id);
    expect(requestMessages(chat, 0)).toEqual(model.requests[1].messages);
    await talkTo(vault, responder, clock, chat).ask('Why?');
    expect(model.requests[2].messages.find((message) => message.tool_calls).reasoning_content).toBe(
      'Look it up.',
    );
    expect(sentText(chat, 1)).toContain('The spectral gap bounds');
  });

  it('resumes from the episode alone, with its images, when the cache is gone', async () => {
    const { folder, model, ask, conversation } = await builtInChat();
    model.says('一个圆。');
    await ask('这是什么？', { images: [PNG] });
    expect(model.requests[0].messages[1].content[1].image_url.url).toBe('data:image/png;base64,iVBORwEC');
    folder.remove('.deepseek/cache');
    const { exchanges } = await loadChat(await open(folder), conversation.chat.id);
    expect(exchanges).toMatchObject([{ text: '这是什么？', reply: { text: '一个圆。' } }]);
    expect([...exchanges[0].images[0].bytes]).toEqual([...PNG.bytes]);
  });

  it('takes a regenerated or edited answer out of recall, and briefs the model afresh', async () => {
    const { vault, model, ask, retry, conversation } = await builtInChat(FILES);
    model.says('Aardvark.', 'Buffalo.', 'Cheetah.');
    await ask('What bounds the mixing time?');
    await retry();
    expect(wordsOf(model.requests[1])).toContain('The spectral gap bounds');
    expect(await pathsFor(vault, 'aardvark')).toEqual([]);
    await ask('Name a cat', {}, conversation.chat.exchanges[0]);
    expect((await loadChat(vault, conversation.chat.id)).exchanges).toMatchObject([
      { text: 'Name a cat', reply: { text: 'Cheetah.' } },
    ]);
    expect(await listChats(vault, 'cheetah')).toMatchObject([{ title: 'Name a cat' }]);
    expect(await listChats(vault, 'buffalo')).toEqual([]);
  });

  it('asks for cards in the learner’s language, and keeps them as they were worded', async () => {
    const { vault, model, ask } = await builtInChat({
      ...FILES,
      '.deepseek/capture-policy.md': '---\nfact: auto\n---\n',
    });
    const said = { title: '谱隙决定混合时间', text: '谱隙越大，混合越快。' };
    model.says(calls('memory_remember', { ...said, source: GAP }), '记住了。');
    await ask('请记住：谱隙越大，混合越快。');
    const { tools, messages } = model.requests[0];
    expect(messages[0].content).toContain("in the user's language");
    expect(tools.find((tool) => tool.function.name === 'memory_remember').function.description).toMatch(
      /user's own language/,
    );
    const [path] = await pathsFor(vault, said.title, { kinds: ['record'] });
    expect((await show(vault, path)).body.trim()).toBe(`# ${said.title}\n\n${said.text}`);
  });

  it('creates a note only once the user accepts its diff', async () => {
    const { folder, model, ask, conversation } = await builtInChat();
    for (const answer of ['reject', 'accept']) {
      model.says(calls('note_create', { path: 'New.md', content: 'Hello\n' }), 'Done.');
      const asked = ask('Write it down');
      await expect.poll(() => conversation.approvals[0]?.diff, { timeout: 10_000 }).toContain('+Hello');
      conversation.approvals[0].answer(answer);
      await asked;
      expect('New.md' in folder.snapshot()).toBe(answer === 'accept');
    }
  });
});

describe('a failure', () => {
  it.each([
    ['bad_key', [{ status: 401, error: `Bad key ${KEY}` }]],
    ['rate_limited', Array(4).fill({ status: 429 })],
    ['dropped', [{ text: 'Half a', drop: true }]],
    ['empty', ['']],
    ['bad_arguments', Array(3).fill(calls('note_recall', '{"query": "\\sum'))],
    ['step_limit', Array(STEP_LIMIT).fill(calls('note_recall', { query: 'gap' }))],
  ])('is named %s, keeps the question, and can be retried', async (code, script) => {
    const { folder, vault, model, ask, retry, conversation } = await builtInChat(FILES);
    model.says(...script, 'Whole.');
    expect((await ask('Is it compact?')).failure.code).toBe(code);
    expect(everythingIn(folder)).toContain('Is it compact?');
    expect(everythingIn(folder)).not.toContain(KEY);
    await retry();
    expect((await loadChat(vault, conversation.chat.id)).exchanges).toMatchObject([
      { reply: { text: 'Whole.' } },
    ]);
  });

  it('shows a reply that a restart cut off as interrupted, and can ask again', async () => {
    const { folder, model, ask, reply, conversation, responder, clock } = await builtInChat();
    const held = heldReply();
    model.says(held, 'Whole.');
    held.write('Half');
    const asked = ask('Is it compact?');
    await expect.poll(() => reply().text, { timeout: 10_000 }).toBe('Half');
    const vault = await open(folderWith({}, folder.root));
    conversation.stop();
    await asked;
    const restarted = talkTo(vault, responder, clock, await loadChat(vault, conversation.chat.id));
    expect(restarted.conversation.chat.exchanges).toMatchObject([
      { text: 'Is it compact?', reply: { state: 'failed', failure: { code: 'interrupted' } } },
    ]);
    expect((await restarted.retry()).text).toBe('Whole.');
  });

  it('backs off, for as long as the server asks', async () => {
    const { model, ask, clock } = await builtInChat();
    model.says({ status: 503 }, { status: 429, headers: { 'retry-after': '7' } }, 'Here.');
    expect((await ask('Hello')).text).toBe('Here.');
    expect(clock.waits).toEqual([1000, 7000]);
  });

  it('tells the model when JSON swallowed a backslash', async () => {
    const { model, ask } = await builtInChat();
    model.says(calls('note_recall', '{"query": "\\frac12"}'));
    await ask('Half?');
    expect(model.requests[1].messages.at(-1).content).toContain('Double every backslash');
  });

  it('ends a reply that never finishes, on Stop or after a long silence', async () => {
    const { model, ask, reply, conversation, clock } = await builtInChat();
    const ends = { stopped: () => conversation.stop(), failed: clock.elapse };
    for (const [state, end] of Object.entries(ends)) {
      const held = heldReply();
      model.says(held);
      held.write(state);
      const asked = ask('Go on');
      await expect.poll(() => reply().text, { timeout: 10_000 }).toBe(state);
      await expect.poll(() => (end(), reply().state), { timeout: 10_000 }).toBe(state);
      expect((await asked).text).toBe(state);
    }
  });
});

describe('privacy', () => {
  it('stops sending a note once its folder is excluded, in the history too', async () => {
    const { folder, model, ask } = await builtInChat(FILES);
    const attachments = [{ path: 'Diary/Monday.md' }];
    model.says(calls('note_read', attachments[0]));
    await ask('Where is it?', { attachments });
    expect(wordsOf(model.requests[0])).toContain('zebra');
    folder.write('.deepseek/config.md', '---\nexclude: [Diary]\n---\n');
    await ask('And my passport?', { attachments });
    expect(JSON.stringify(model.requests.at(-1))).not.toMatch(/zebra|Monday/);
  });

  it('writes nothing in a temporary chat', async () => {
    const { folder, model, ask } = await builtInChat(FILES, { chat: newChat(true) });
    const before = folder.snapshot(null);
    model.says(
      calls('note_read', { path: GAP }),
      calls('note_recall', { query: 'gap' }),
      calls('memory_remember', { title: 'A', text: 'B', source: GAP }),
    );
    expect((await ask('Spectral gap?')).tools.map(({ state }) => state)).toEqual(['done', 'done', 'failed']);
    expect(folder.snapshot(null)).toEqual(before);
  });

  it('masks a pasted key in everything that it stores', async () => {
    const { folder, model, ask } = await builtInChat();
    const pasted = `sk-${'0a1b'.repeat(8)}`;
    model.says({ text: 'Noted.', reasoning: `They said ${pasted}` });
    await ask(`My key is ${pasted}`);
    expect(everythingIn(folder)).toContain('They said');
    expect(everythingIn(folder)).not.toContain(pasted);
  });

  it('does not bring back a chat that was erased in the middle of a reply', async () => {
    const { folder, vault, model, ask, reply } = await builtInChat();
    const held = heldReply();
    model.says(held);
    held.write('A quokka.');
    const asked = ask('Name a marsupial');
    await expect.poll(() => reply().text, { timeout: 10_000 }).toBe('A quokka.');
    await forget(vault, { paths: (await listChats(vault))[0].paths, erase: true });
    held.end();
    await asked;
    expect(everythingIn(folder)).not.toMatch(/quokka|marsupial/);
  });

  it('neither saves nor sends an erased chat again', async () => {
    const { folder, vault, model, ask } = await builtInChat();
    model.says({ text: 'A quokka.', reasoning: 'quokka' });
    await ask('Name a marsupial');
    await forget(vault, { paths: (await listChats(vault))[0].paths, erase: true });
    await ask('Something else');
    expect(everythingIn(folder) + wordsOf(model.requests.at(-1))).not.toMatch(/quokka|marsupial/);
    expect(await listChats(vault)).toMatchObject([{ title: 'Something else' }]);
  });
});

describe('a long chat', () => {
  const filler = 'and so on '.repeat(150);

  it('archives whole exchanges to stay under 60% of the window, and recalls them', async () => {
    const { model, ask } = await builtInChat({}, { contextTokens: 12_000 });
    await ask('My lucky prime is 8191.');
    for (let round = 0; round < 12; round++) {
      model.says(calls('note_search', { query: 'none' }), filler);
      await ask(`Round ${round}`);
    }
    expect(wordsOf(model.requests.at(-1))).not.toMatch(/^Round 0/m);
    for (const { messages, tools } of model.requests) {
      expect(estimateTokens(JSON.stringify([messages, tools]))).toBeLessThan(12_000 * 0.62);
      expect(messages[1].role).toBe('user');
    }
    await ask('What is my lucky prime?');
    expect(model.requests.at(-1).messages.at(-1).content).toContain('8191');
  });

  it('goes on in linked parts, which resume and rewind as one chat', async () => {
    const { vault, model, ask, conversation } = await builtInChat();
    model.says(...Array(3).fill(filler.repeat(21).trim()));
    for (const text of ['First', 'Second', 'Third']) await ask(text);
    expect(await listChats(vault)).toMatchObject([{ title: 'First', paths: { length: 3 } }]);
    await ask('Other', {}, conversation.chat.exchanges[1]);
    const { exchanges } = await loadChat(vault, conversation.chat.id);
    expect(exchanges.map(({ text }) => text)).toEqual(['First', 'Other']);
  });

  it('drops nothing that was not written', async () => {
    const { model, ask } = await builtInChat({}, { contextTokens: 4000, chat: newChat(true) });
    for (const text of ['First', 'Second', 'Third']) await ask(`${text} ${filler}`);
    expect(wordsOf(model.requests.at(-1))).toContain('First');
  });
});

it('keeps the earlier answer when asking again brings nothing', async () => {
  const { folder, model, ask, retry } = await builtInChat();
  model.says('A good answer.', { status: 401 });
  await ask('Why?');
  expect(await retry()).toMatchObject({ text: 'A good answer.', failure: { code: 'bad_key' } });
  expect(Object.values(folder.snapshot()).join()).toContain('A good answer.');
});
