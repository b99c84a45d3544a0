import { onTestFinished } from 'vitest';
import { builtIn } from '../../engine/chat/built-in';
import { newChat } from '../../engine/chat/chat';
import { Conversation } from '../../engine/chat/conversation';
import { Endpoint } from '../../engine/chat/endpoint';
import { startModelServer } from './model-server.js';
import { folderWith, open } from './vault.js';

export const KEY = 'plain-test-key';

export async function modelServer(options) {
  const model = await startModelServer(options);
  onTestFinished(model.close);
  return model;
}

/** Back-off passes at once and is listed in `waits`. Long waits pass only when the test calls `elapse`. */
export function fakeClock() {
  const waits = [];
  const sleepers = [];
  const sleep = (ms, signal) =>
    new Promise((resolve) => {
      if (ms < 30_000) return resolve(void waits.push(ms));
      sleepers.push(resolve);
      signal.addEventListener('abort', resolve);
    });
  return { waits, sleep, elapse: () => sleepers.splice(0).forEach((wake) => wake()) };
}

export function talkTo(vault, responder, clock, chat = newChat()) {
  const conversation = new Conversation(vault, chat, { sleep: clock.sleep, changed: () => undefined });
  const reply = () => conversation.chat.exchanges.at(-1)?.reply;
  return {
    conversation,
    reply,
    ask: (text, more, replacing) =>
      conversation.send({ text, images: [], attachments: [], ...more }, responder, replacing).then(reply),
    retry: () => conversation.retry(responder).then(reply),
  };
}

export async function builtInChat(files, { chat, contextTokens = 100_000 } = {}) {
  const folder = folderWith(files);
  const [vault, model, clock] = [await open(folder), await modelServer(), fakeClock()];
  const post = ({ url, headers, body }, signal) => fetch(url, { method: 'POST', headers, body, signal });
  const settings = { baseUrl: model.origin, model: 'deepseek-flash', key: KEY, contextTokens };
  const responder = builtIn(new Endpoint(settings, { stream: post, buffered: post, sleep: clock.sleep }));
  return { folder, vault, model, clock, responder, ...talkTo(vault, responder, clock, chat) };
}

export const everythingIn = (folder) =>
  Buffer.from(Object.values(folder.snapshot(null)).join('\n'), 'latin1').toString();
