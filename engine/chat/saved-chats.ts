/** A chat's words are its episode. */
import type { Entry } from '../recall/entry';
import { toMatch } from '../recall/match';
import { QUERY_LIMIT } from '../recall/query';
import { search } from '../recall/search';
import { sessionKey, titleFrom } from '../sessions/episode';
import { IMAGE_FOLDER, imagesIn, withoutImages } from '../sessions/images';
import type { Turn } from '../sessions/model';
import { partsOf } from '../sessions/resume';
import { readTurns, turnText } from '../sessions/turn-format';
import { writeEpisode } from '../sessions/write-episode';
import { removeIndexLine } from '../store/index-lines';
import type { Vault } from '../vault';
import { newReply, type Chat, type Exchange, type Picture } from './chat';
import { addReplay, saveReplay } from './replay';

export interface ListedChat {
  id: string;
  title: string;
  paths: string[];
  time: number;
  snippet?: string;
}

const PREFIX = sessionKey({ source: 'chat', id: '' });
const isChat = ({ session, archived }: Entry): boolean => !archived && session?.startsWith(PREFIX) === true;

export function episodesOf(vault: Vault, id: string): Entry[] {
  const part = vault.catalog.index.all().find(({ session }) => session === PREFIX + id);
  return part ? partsOf(vault, part) : [];
}

/** Newest first, or best first when there is a query. */
export async function listChats(vault: Vault, query = ''): Promise<ListedChat[]> {
  await vault.ensureFresh();
  const chats = new Map<string, ListedChat>();
  const entries = vault.catalog.index.all().filter(isChat);
  for (const { session, title, path, time = 0 } of entries.sort((a, b) => (b.time ?? 0) - (a.time ?? 0))) {
    const chat = chats.get(session!) ?? { id: session!.slice(PREFIX.length), title, time, paths: [] };
    chat.paths.push(path);
    chats.set(session!, chat);
  }
  if (query.trim() === '') return [...chats.values()];
  const found = await search(vault, {
    text: query.slice(0, QUERY_LIMIT),
    accepts: isChat,
    offset: 0,
    limit: 100,
  });
  const matching = new Set<ListedChat>();
  for (const hit of found.hits) {
    const chat = chats.get(hit.entry.session!);
    if (chat && !matching.has(chat))
      matching.add(Object.assign(chat, { snippet: toMatch(hit, found, vault).snippet }));
  }
  return [...matching];
}

/** Appends what is not yet in the episode. A reply that is still being written waits. */
export async function saveChat(vault: Vault, chat: Chat): Promise<void> {
  const unsaved = chat.exchanges.filter(({ isSaved }) => !isSaved);
  if (chat.isTemporary || unsaved.length === 0) return;
  const finished = unsaved.filter(({ reply }) => reply.state !== 'writing');
  const turns = unsaved.flatMap((exchange): Turn[] => {
    const { id, time, text, images, reply } = exchange;
    const question: Turn = { id, role: 'user', time, text, images };
    return finished.includes(exchange) && reply.text.trim() !== ''
      ? [question, { id: reply.id, role: 'assistant', time: reply.time, text: reply.text }]
      : [question];
  });
  const [first] = chat.exchanges as [Exchange];
  const title = first === unsaved[0] ? undefined : titleFrom(first.text);
  const session = {
    source: 'chat' as const,
    id: chat.id,
    title,
    startedAt: first.time,
    subagent: false,
    turns,
  };
  const parts = (): string[] => episodesOf(vault, chat.id).map(({ path }) => path);
  const earlier = parts();
  await vault.store.transact((draft) => writeEpisode(vault, draft, { session }, earlier));
  for (const exchange of finished) exchange.isSaved = true;
  if (finished.length > 0) await saveReplay(vault, chat, parts());
}

/** Takes turns out of the episode, for a regenerated or edited message. History keeps the earlier version. */
export async function dropTurns(vault: Vault, chat: Chat, ids: readonly string[]): Promise<void> {
  const paths: string[] = [];
  for (const entry of episodesOf(vault, chat.id)) {
    const text = await vault.catalog.textOf(entry);
    if (text === null || readTurns(text).some(({ id }) => ids.includes(id))) paths.push(entry.path);
  }
  if (paths.length === 0) return;
  await vault.store.commit('edit', 'user', async (draft) => {
    for (const path of paths) {
      const text = await draft.require(path);
      const turns = readTurns(text);
      const dropped = turns.filter(({ id }) => ids.includes(id));
      const rest = dropped.reduceRight(
        (kept, { anchor, end }) => kept.slice(0, anchor) + kept.slice(end),
        text,
      );
      // With no turn left, the title would be that of a message which is gone.
      const isEmptied = dropped.length === turns.length;
      await draft.write(path, isEmptied ? null : rest);
      if (isEmptied) await removeIndexLine(draft, vault.layout, 'episode', path);
    }
    return { path: paths[0]!, message: `Took back the end of ${paths[0]}.` };
  });
}

/** `null` if the chat was forgotten. */
export async function loadChat(vault: Vault, id: string): Promise<Chat | null> {
  await vault.refreshMemory({ kinds: ['episode'] });
  const exchanges: Exchange[] = [];
  const said = new Map<string, { role: string; time: number; text: string }>();
  for (const part of episodesOf(vault, id)) {
    const episode = (await vault.catalog.textOf(part)) ?? '';
    for (const turn of readTurns(episode))
      said.set(turn.id, { ...turn, text: (said.get(turn.id)?.text ?? '') + turnText(episode, turn) });
  }
  for (const [turnId, { role, time, text }] of [...said].sort(([, a], [, b]) => a.time - b.time)) {
    if (role === 'user' || exchanges.at(-1)?.reply.text !== '') {
      const question = role === 'user' ? text : '';
      exchanges.push({
        id: role === 'user' ? turnId : `before-${turnId}`,
        time,
        text: withoutImages(question).trim(),
        images: await picturesIn(vault, question),
        attachments: [],
        reply: { ...newReply(time, 'failed'), failure: { code: 'interrupted', detail: '' } },
        isSaved: true,
      });
    }
    if (role !== 'user') exchanges.at(-1)!.reply = { ...newReply(time, 'done'), id: turnId, text };
  }
  await addReplay(vault, id, exchanges);
  return exchanges.length > 0 ? { id, isTemporary: false, exchanges } : null;
}

async function picturesIn({ host, layout }: Vault, text: string): Promise<Picture[]> {
  const pictures: Picture[] = [];
  for (const name of imagesIn(text)) {
    const bytes = await host.files.read(layout.inRoot(IMAGE_FOLDER, name));
    if (bytes) pictures.push({ bytes, mediaType: `image/${name.split('.')[1]!.replace('jpg', 'jpeg')}` });
  }
  return pictures;
}
