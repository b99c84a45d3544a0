/** What the panel asks of the engine, over the desktop's file port in Node. Nothing is drawn. */
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as pause } from 'node:timers/promises';
import { audit } from '../../engine/audit/audit';
import { builtIn } from '../../engine/chat/built-in';
import { newChat } from '../../engine/chat/chat';
import { Conversation } from '../../engine/chat/conversation';
import { Endpoint } from '../../engine/chat/endpoint';
import { forget, previewForget } from '../../engine/erasure/forget';
import { recall } from '../../engine/recall/recall';
import { BACKUP_FOLDER, shelveBackup } from '../../engine/store/backup-shelf';
import { correct } from '../../engine/store/correct';
import { giveFeedback } from '../../engine/store/feedback';
import { acceptProposals, waitingProposals } from '../../engine/store/inbox';
import { remember } from '../../engine/store/remember';
import { undo } from '../../engine/store/undo';
import { Vault } from '../../engine/vault';
import { deviceOf } from '../../src/node/device';
import { NodeFiles } from '../../src/node/node-files';
import { breathing } from '../../src/plugin/breathing';
import { startModelServer } from '../../test/support/model-server.js';
import { millisecondsOf } from './measures';
import { newFact, QUESTIONS } from './surfaces-round';

/** Time for the watch on the event loop to take a sample. */
const TICK_MS = 5;

/** Each timed step takes its name, its work, and a part of its answer as JSON. */
const timing = (record) => async (action, work, expected) => {
  const delays = monitorEventLoopDelay({ resolution: 1 });
  delays.enable();
  await pause(TICK_MS);
  const before = process.cpuUsage();
  let answer;
  const ms = await millisecondsOf(async () => (answer = await work()));
  const { user, system } = process.cpuUsage(before);
  await pause(TICK_MS);
  delays.disable();
  if (!JSON.stringify(answer).includes(expected))
    throw new Error(`"${action}" did not answer with ${expected}.`);
  record(action, { ms, cpuMs: (user + system) / 1000, longestMs: delays.max / 1e6 });
  return answer;
};

async function askInNewChat(vault, model, text) {
  const sleep = (ms, signal) => pause(ms, undefined, { signal }).catch(() => undefined);
  const post = ({ url, headers, body }, signal) => fetch(url, { method: 'POST', headers, body, signal });
  const settings = { baseUrl: model.origin, model: 'scripted', key: '', contextTokens: 1_000_000 };
  const responder = builtIn(new Endpoint(settings, { stream: post, buffered: post, sleep }));
  const chat = newChat();
  const conversation = new Conversation(vault, chat, { sleep, changed: () => undefined });
  await conversation.send({ text, images: [], attachments: [] }, responder);
  return chat.exchanges[0].reply.text;
}

const FEATURES = {
  recall(timed, vault, { number }) {
    const { query, finds } = QUESTIONS[number % QUESTIONS.length];
    return timed('recall', () => recall(vault, { query, limit: 20, asTyped: true }), finds);
  },
  audit: (timed, vault) => timed('audit', () => audit(vault), '"check"'),
  async proposals(timed, vault) {
    const [{ id }] = await waitingProposals(vault);
    const receipt = await timed('proposals: accept', () => acceptProposals(vault, [id]), '"accept"');
    await undo(vault, receipt.id);
  },
  async brief(timed, vault, { model }) {
    model.says('Try a coupling.');
    await timed(
      'brief, and a scripted reply',
      () => askInNewChat(vault, model, QUESTIONS[0].query),
      'coupling',
    );
    if (!JSON.stringify(model.requests.at(-1)).includes('rec-spectral-gap'))
      throw new Error('No briefing was sent.');
  },
  async backup(timed, vault) {
    await timed('backup', () => shelveBackup(vault), '.zip');
    await vault.host.files.removeFolder(BACKUP_FOLDER);
  },
  async card(timed, vault) {
    const fact = newFact();
    const { path, revision } = await timed('remember', () => remember(vault, fact, 'user'), 'created');
    const change = { path, expect: revision, text: `${fact.text} Twice.` };
    await timed('correct', () => correct(vault, change, 'user'), '"correct"');
    const { id } = await timed('feedback', () => giveFeedback(vault, path, 'confirm'), '"confirm"');
    await timed('undo', () => undo(vault, id), '"undo"');
    const archived = await timed('forget', () => forget(vault, { paths: [path] }), 'archive/');
    const request = { paths: [archived.path], erase: true };
    const { targets } = await timed('erase: preview', () => previewForget(vault, request), fact.title);
    await timed('erase', () => forget(vault, { ...request, previewed: targets }), 'Erased');
  },
};

export async function desktop(folder) {
  const files = new NodeFiles(folder, 'background');
  const vault = await Vault.open({
    files,
    folder: files.folder,
    ...deviceOf(files.folder),
    followsChanges: true,
    now: Date.now,
    breathe: breathing(() => undefined),
  });
  await vault.sweep();
  const model = await startModelServer();
  const inRound = (feature) => (round) => feature(timing(round.record), vault, { ...round, model });
  return {
    features: Object.fromEntries(Object.entries(FEATURES).map(([name, run]) => [name, inRound(run)])),
    async close() {
      model.close();
      await vault.saveIndex();
    },
  };
}
