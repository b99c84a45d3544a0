/** "Carry on where I left off": the latest conversation, or the one that a loose query points at. */
import type { Entry } from '../recall/entry';
import type { Status } from '../recall/miss';
import { recall } from '../recall/recall';
import type { Vault } from '../vault';
import { threadOf, type Thread } from './thread';

export interface Resumed {
  status: Status;
  thread: Thread | null;
  /** Other conversations that could be meant. */
  others: { path: string; title: string }[];
  hint?: string;
}

/** Words that ask to carry on and name no subject. */
const CARRY_ON = /\b(?:continue|resume|carry on|left off|last time|thing|stuff)\b|继续|接着|上次|那个|那道/gi;
const OTHERS = 3;

export function partsOf(vault: Vault, { session, path }: Entry): Entry[] {
  return vault.catalog.index
    .all()
    .filter((entry) => !entry.archived && (session ? entry.session === session : entry.path === path))
    .sort(
      (a, b) => (a.time ?? 0) - (b.time ?? 0) || a.path.length - b.path.length || (a.path < b.path ? -1 : 1),
    );
}

export async function resume(vault: Vault, typed = ''): Promise<Resumed> {
  await vault.ensureFresh();
  const query = typed.replace(CARRY_ON, ' ').trim();
  const found = query === '' ? null : await recall(vault, { query, kinds: ['episode'], limit: 30 });
  const { index } = vault.catalog;
  const isByTime = !found || found.mode === 'enumeration' || found.miss?.cause === 'no-terms';
  const episodes = (
    found && found.miss?.cause !== 'no-terms'
      ? found.matches.flatMap(({ path }) => index.get(path) ?? [])
      : index.all()
  ).filter((entry) => entry.kind === 'episode' && !entry.archived);
  if (isByTime) episodes.sort((a, b) => (b.time ?? 0) - (a.time ?? 0) || (a.path < b.path ? 1 : -1));

  const [first, ...rest] = episodes.filter(distinctSessions());
  if (vault.host.scope)
    return {
      status: 'none',
      thread: null,
      others: [],
      hint: 'Conversations are outside the scope that the user gave you.',
    };
  if (!first) {
    const hint = isByTime
      ? 'No conversations are saved yet. Save some with capture.'
      : 'No saved conversation matches. Try other words, or none for the latest.';
    return { status: 'none', thread: null, others: [], hint };
  }
  await vault.catalog.update(partsOf(vault, first).map((part) => part.path));
  const parts = partsOf(vault, first);
  if (parts.length === 0) return resume(vault, typed);
  const status = isByTime ? 'found' : found.status;
  return {
    status,
    thread: await threadOf(vault, parts),
    others: rest.slice(0, OTHERS).map(({ path, title }) => ({ path, title })),
    ...(status === 'weak' && {
      hint: 'This conversation shares little with the query, and may not be the one.',
    }),
  };
}

function distinctSessions(): (entry: Entry) => boolean {
  const seen = new Set<string>();
  return ({ session, path }) => seen.size < seen.add(session ?? path).size;
}
