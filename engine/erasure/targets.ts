/** What a request to forget points at: whole files, or single turns. */
import { LemmaError } from '../errors';
import { within } from '../files/paths';
import type { Entry } from '../recall/entry';
import { toMatch } from '../recall/match';
import { MOST_RESULTS, search } from '../recall/search';
import { readTurns, turnText } from '../sessions/turn-format';
import { notFound, type Draft } from '../store/draft';
import { ownShare } from '../store/likeness';
import { PROPOSAL_FOLDER } from '../store/proposal-file';
import type { Vault } from '../vault';
import { isLineByLine } from './scrub';

export interface Selection {
  /** A conversation's path may add `#` and the id of a turn. */
  paths?: readonly string[];
  session?: string;
  query?: string;
}

export interface Target {
  path: string;
  title: string;
  turn?: string;
}

export interface Spared {
  path: string;
  reason: 'pinned' | 'note';
}

/** A search selects only what holds nearly all of the query. */
const FULL_MATCH = 0.8;

export async function select(
  vault: Vault,
  draft: Draft,
  { paths = [], session, query }: Selection,
  erase: boolean,
): Promise<{ targets: Target[]; skipped: Spared[] }> {
  const { catalog, layout } = vault;
  if (paths.length === 0 && !session && !query?.trim())
    throw new LemmaError('bad_request', 'Name a path, a session or a query to forget.');
  const wanted: Target[] = [];
  for (const typed of paths) wanted.push(await named(vault, draft, typed, erase));
  if (session) {
    const parts = catalog.index
      .all()
      .filter((entry) => entry.session === session || entry.session?.replace(/^\w+:/, '') === session);
    if (parts.length === 0)
      throw new LemmaError('not_found', `No saved conversation has the session id ${session}.`);
    wanted.push(...parts);
  }
  const found = query
    ? await search(vault, { text: query, accepts: null, offset: 0, limit: MOST_RESULTS })
    : null;
  for (const hit of found ? [...found.hits, ...found.excluded.map((barred) => barred.hit)] : []) {
    const { kind, card, path, title } = hit.entry;
    const text = card ? found!.textOf(hit) : found!.textOf(hit).slice(hit.start, hit.end);
    if (
      !(card || kind === 'note' || kind === 'episode') ||
      ownShare(query!, hit.isTurn ? text : `${title}\n${text}`) < FULL_MATCH
    )
      continue;
    const { turn, snippet } = toMatch(hit, found!, vault);
    wanted.push({ path, title: turn ? snippet : title, turn });
  }
  // Out-of-date and archived memory is not in the index, but erasing must reach it.
  for (const entry of query && erase ? catalog.index.all() : []) {
    if (entry.count > 0 || !(entry.card || entry.kind === 'episode')) continue;
    const { path, title } = entry;
    const text = (await catalog.textOf(entry)) ?? '';
    const turns = readTurns(text);
    const parts =
      turns.length > 0
        ? turns.map((turn) => ({ turn: turn.id, said: turnText(text, turn) }))
        : [{ turn: undefined, said: text }];
    for (const { turn, said } of parts)
      if (ownShare(query!, said) >= FULL_MATCH) wanted.push({ path, title, turn });
  }

  // A conversation is forgotten with all its parts, and only erasing can take a single turn.
  const withParts = wanted.flatMap(({ path, title, turn }): Target[] => {
    const own = catalog.index.get(path)?.session;
    if (turn !== undefined && erase) return [{ path, title, turn }];
    const parts: Pick<Entry, 'path' | 'title'>[] = own
      ? catalog.index.all().filter((entry) => entry.session === own)
      : [{ path, title }];
    return parts.map((part) => ({ path: part.path, title: part.title }));
  });
  const targets = new Map<string, Target>();
  const skipped = new Map<string, Spared>();
  for (const target of withParts) {
    const { path, turn } = target;
    const entry = catalog.index.get(path);
    if (within(layout.root, path) === null) skipped.set(path, { path, reason: 'note' });
    else if (entry?.card?.pinned) skipped.set(path, { path, reason: 'pinned' });
    else if (erase || !entry?.archived) targets.set(`${path}#${turn}`, target);
  }
  return { targets: [...targets.values()], skipped: [...skipped.values()] };
}

async function named(
  { catalog, layout }: Vault,
  draft: Draft,
  typed: string,
  erase: boolean,
): Promise<Target> {
  const [, file = typed, turn] = /^(.*?\.md)#(.+)$/i.exec(typed) ?? [];
  const path = await layout.admit(file);
  const text = await draft.require(path);
  const entry = catalog.index.get(path);
  const inRoot = within(layout.root, path);
  if (turn !== undefined && !readTurns(text).some(({ id }) => id === turn)) throw notFound(`${path}#${turn}`);
  const isErasable =
    inRoot !== null &&
    (isLineByLine(inRoot) || inRoot.startsWith(`${PROPOSAL_FOLDER}/`) || entry?.kind === 'memory');
  if (inRoot === null)
    throw new LemmaError('not_a_card', `${path} is one of your own notes, and those are never deleted.`, {
      path,
    });
  if (!entry?.card && entry?.kind !== 'episode' && !(erase && isErasable)) {
    throw new LemmaError(
      'not_a_card',
      `${path} is not a card or a conversation.${isErasable ? ' It can be erased, but not archived.' : ''}`,
      { path },
    );
  }
  return { path, title: entry?.title ?? path, turn };
}
