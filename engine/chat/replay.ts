/** What a reply needs, besides its words, to be shown and sent again. It is kept in this device's cache. */
import { defused } from '../briefing/fence';
import { erasedFromFingerprint } from '../erasure/fingerprints';
import { readJson, readState, writeState } from '../files/device-state';
import { nameOf, stemOf } from '../files/paths';
import { digest } from '../files/text-file';
import { PROPOSAL_FOLDER } from '../store/proposal-file';
import { maskedJson } from '../text/secrets';
import type { Vault } from '../vault';
import type { Chat, Exchange, Reply } from './chat';

interface Replay extends Pick<Exchange, 'attachments' | 'reply'> {
  /** The memory files that it may quote, each with the number of erasures that it had seen by then. */
  sources: Record<string, number>;
}

const PREFIX = 'replay-';
/** A briefing lists titles without their paths, and cuts the long ones. */
const TITLE_OPENING = 40;
const replayName = (id: string): string => PREFIX + digest(id);
/** A finished reply no longer changes, so its secrets are masked and its sources found once. */
const replays = new WeakMap<Reply, string>();

/** `episodes` hold the chat's own words. */
export async function saveReplay(vault: Vault, chat: Chat, episodes: readonly string[]): Promise<void> {
  const state = new Map<string, unknown>([['erasures', vault.erasures.signature]]);
  for (const { id, attachments, reply } of chat.exchanges) {
    if (reply.state === 'writing' || reply.visibility === '') continue;
    if (!replays.has(reply)) {
      const paths = [...episodes, ...(await sourcesOf(vault, reply))];
      const sources = Object.fromEntries(paths.map((path) => [path, erasuresFrom(vault, path)]));
      replays.set(reply, maskedJson({ attachments, reply, sources } satisfies Replay));
    }
    state.set(id, replays.get(reply));
    await vault.host.breathe();
  }
  await writeState(vault, replayName(chat.id), state);
}

/** Each exchange's attachments and reply as JSON, by the id of its question. */
export async function readReplay(vault: Vault, id: string): Promise<Map<string, unknown>> {
  const state = await readState(vault, replayName(id));
  return (await isUntouched(vault, Object.fromEntries(state))) ? state : new Map();
}

export async function addReplay(vault: Vault, id: string, exchanges: Exchange[]): Promise<void> {
  const state = await readReplay(vault, id);
  for (const exchange of exchanges) {
    const json = state.get(exchange.id);
    if (typeof json !== 'string') continue;
    const { attachments, reply } = JSON.parse(json) as Replay;
    await vault.host.breathe();
    // The episode is the truth: a reply that was edited there is not replayed from here.
    if (reply.text.trim() !== exchange.reply.text) continue;
    Object.assign(exchange, { attachments, reply });
    replays.set(reply, json);
  }
}

/** Whether this cache file is the replay of a chat that no erasure has reached. */
export async function isUntouchedReplay(vault: Vault, path: string): Promise<boolean> {
  return nameOf(path).startsWith(PREFIX) && isUntouched(vault, await readJson(vault, path));
}

/** A chat is judged whole, since any later reasoning may repeat what an earlier turn was given. */
async function isUntouched(
  vault: Vault,
  { erasures, ...exchanges }: Record<string, unknown>,
): Promise<boolean> {
  if (typeof erasures !== 'string') return false;
  if (erasures === vault.erasures.signature) return true;
  const sources = new Set<string>();
  for (const json of Object.values(exchanges)) {
    for (const [path, seen] of Object.entries((JSON.parse(json as string) as Replay).sources)) {
      if (erasuresFrom(vault, path) !== seen) return false;
      sources.add(path);
    }
    await vault.host.breathe();
  }
  // A file that has moved may have been erased under its new name.
  return (await Promise.all([...sources].map((path) => vault.host.files.stat(path)))).every(Boolean);
}

function erasuresFrom({ log }: Vault, path: string): number {
  return log.about('erased', erasedFromFingerprint(path)).length;
}

/** Errs towards too many: every memory file that the reply's traffic names, by file name or by title. */
async function sourcesOf({ catalog, layout, host }: Vault, reply: Reply): Promise<string[]> {
  const traffic = JSON.stringify(reply).toLowerCase();
  const isNamed = (name: string): boolean =>
    traffic.includes(JSON.stringify(name).slice(1, -1).toLowerCase());
  const sources = reply.proposals.map((id) => layout.inRoot(PROPOSAL_FOLDER, `${id}.md`));
  for (const { kind, path, title } of catalog.index.all()) {
    if (kind === 'note') continue;
    const opening = defused([...title].slice(0, TITLE_OPENING).join(''));
    // These three are given with no name.
    const isAlwaysGiven = kind === 'profile' || kind === 'notation' || kind === 'working';
    if (isAlwaysGiven || isNamed(stemOf(path)) || isNamed(opening)) sources.push(path);
    await host.breathe();
  }
  return sources;
}
