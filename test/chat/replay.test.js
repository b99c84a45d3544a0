import { cpSync, renameSync } from 'node:fs';
import { expect, it } from 'vitest';
import { show } from '../../engine/cards/show';
import { newChat } from '../../engine/chat/chat';
import { loadChat } from '../../engine/chat/saved-chats';
import { sentText } from '../../engine/chat/sent-text';
import { forget } from '../../engine/erasure/forget';
import { makeBackup } from '../../engine/store/backup';
import { correct } from '../../engine/store/correct';
import { remember } from '../../engine/store/remember';
import { restore } from '../../engine/store/restore';
import { builtInChat, everythingIn, talkTo } from '../support/chat.js';
import { calls } from '../support/model-server.js';
import { card, folderWith, open, RECORDS } from '../support/vault.js';

const PET = `${RECORDS}/pet.md`;
const PROFILE = '.deepseek/memory/profile.md';
const erase = (vault, selection) => forget(vault, { ...selection, erase: true });
const sentIn = async (folder, { chat }) => sentText(await loadChat(await open(folder), chat.id), 0);

/** One chat from before the card was written, and one that read it. */
async function twoChats() {
  const first = await builtInChat();
  const { folder, vault, model, responder, clock } = first;
  model.says({ text: 'Four.', reasoning: 'Count on.' });
  await first.ask('What is two and two?');
  folder.write(PET, card('Household animal', 'It is a quokka from the island.'));
  const second = talkTo(vault, responder, clock, newChat());
  model.says(calls('note_read', { path: PET }), 'I have read it.');
  await second.ask('Look it up');
  expect(await sentIn(folder, second.conversation)).toContain('quokka');
  return { ...first, before: first.conversation, after: second.conversation };
}

const ERASURES = {
  'the card': ({ vault }) => erase(vault, { paths: [PET] }),
  async 'the card, after a rename by hand'({ folder, vault }) {
    renameSync(folder.at(PET), folder.at(`${RECORDS}/renamed.md`));
    await vault.sweep();
    await erase(vault, { paths: [`${RECORDS}/renamed.md`] });
  },
  async 'an earlier version of the card'({ vault }) {
    await correct(vault, { path: PET, expect: (await show(vault, PET)).revision, text: 'A cat.' }, 'user');
    await erase(vault, { query: 'quokka' });
  },
  async 'the card on another device'({ folder }) {
    const other = folderWith({}, folder.root);
    other.remove('.deepseek/cache');
    await erase(await open(other, { device: 'other' }), { paths: [PET] });
    cpSync(other.at('.deepseek/log'), folder.at('.deepseek/log'), { recursive: true });
    await (await open(folder)).sweep();
  },
};

it.each(Object.keys(ERASURES))('clears only the chat that saw it, on erasing %s', async (way) => {
  const chats = await twoChats();
  const { folder, before, after } = chats;
  const sent = await sentIn(folder, before);
  await ERASURES[way](chats);
  expect(everythingIn(folder)).not.toContain('quokka');
  expect([await sentIn(folder, before), await sentIn(folder, after)]).toEqual([sent, '']);
  await before.followForgetting();
  expect(before.chat.exchanges[0].reply.reasoning).toBe('Count on.');
});

it('clears a chat that was told only the title', async () => {
  const { folder, vault, ask, conversation } = await builtInChat({ [PET]: card('My "quokka"', 'Small.') });
  await ask('What is two and two?');
  expect(await sentIn(folder, conversation)).toContain('quokka');
  await erase(vault, { paths: [PET] });
  expect(everythingIn(folder)).not.toContain('quokka');
});

it('follows each erasure of a line of the profile, and no other erasure', async () => {
  const profile = '# Profile\n\n- Keeps a quokka\n- Feeds a wombat\n- Studies algebra\n';
  const { folder, vault, ask, conversation } = await builtInChat({ [PROFILE]: profile });
  await erase(vault, { query: 'quokka' });
  await ask('What is two and two?');
  const { path } = await remember(vault, { title: 'Locker', text: 'It is number nine.' }, 'user');
  await erase(vault, { paths: [path] });
  expect(await sentIn(folder, conversation)).toContain('wombat');
  await erase(vault, { query: 'wombat' });
  expect(everythingIn(folder)).not.toContain('wombat');
});

it('follows a restore that takes messages out of the open chat', async () => {
  const { vault, model, ask, conversation } = await builtInChat();
  await ask('The first question.');
  const { bytes } = await makeBackup(vault);
  await ask('The second question.');
  await restore(vault, bytes);
  await ask('The third question.');
  expect(conversation.chat.exchanges.map(({ text }) => text)).toEqual([
    'The first question.',
    'The third question.',
  ]);
  expect(JSON.stringify(model.requests.at(-1))).not.toContain('second question');
});
