/** What a request to forget points at: whole files, or for erasing also turns, lines and earlier versions. */
import { readDocument } from '../cards/document';
import { isIndexKind } from '../cards/layers';
import { LemmaError, notFound } from '../errors';
import { stemOf, within, splitTurn } from '../files/paths';
import { placeIn } from '../recall/entry';
import { checkQuery } from '../recall/query';
import { search } from '../recall/search';
import { sessionOfEpisode } from '../sessions/episode';
import { readTurns, turnText } from '../sessions/turn-format';
import { historyEntries, idOf } from '../store/card-history';
import type { Draft } from '../store/draft';
import { shareTest } from '../store/likeness';
import { isUniqueId } from '../store/new-card';
import { pendingProposals } from '../store/proposal';
import { PROPOSAL_FOLDER, readProposal } from '../store/proposal-file';
import { excerpt } from '../text/excerpt';
import type { Vault } from '../vault';
import { isLineByLine } from './scrub';
import { LINE_END } from '../text/line-ends';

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
  /** One line of the profile, the notation, the working notes or a list. */
  line?: string;
  /** The card stays, and only this earlier text of it goes. */
  earlier?: string;
}

export interface Spared {
  path: string;
  reason: 'pinned' | 'note';
}

interface Text {
  path: string;
  text: string;
}

/** A search selects only what holds nearly all of the query. */
const FULL_MATCH = 0.8;
const TITLE_WIDTH = 120;

export function isWholeFile({ turn, line, earlier }: Target): boolean {
  return (turn ?? line ?? earlier) === undefined;
}

export function keyOfTarget({ path, turn, line, earlier }: Target): string {
  return [path, turn, line, earlier].join('\n');
}

export async function select(
  vault: Vault,
  draft: Draft,
  { paths = [], session, query = '' }: Selection,
  erase: boolean,
): Promise<{ targets: Target[]; skipped: Spared[] }> {
  const { catalog, layout } = vault;
  if (paths.length === 0 && !session && query.trim() === '')
    throw new LemmaError('bad_request', 'Name a path, a session or a query to forget.');
  checkQuery(query);
  const wanted: Target[] = [];
  for (const typed of paths) wanted.push(await named(vault, draft, typed, erase));
  if (session || query.trim() !== '') {
    const [current, past] = [await currentTexts(vault, erase), erase ? await pastTexts(vault) : []];
    if (session) wanted.push(...inSession([...current, ...past], session));
    if (query.trim() !== '') wanted.push(...(await matching(vault, query, current, past, erase)));
  }

  // A conversation is forgotten with all its parts, and only erasing can take a single turn.
  const withParts = wanted.flatMap((target): Target[] => {
    const { session: own, card } = catalog.index.get(target.path) ?? {};
    // Files that share an id are one card, so erasing takes them all, and the preview must say so.
    if (card && erase && isWholeFile(target) && isUniqueId(card.id)) {
      return catalog.index
        .all()
        .flatMap(({ card: other, path, title }) => (other?.id === card.id ? { path, title } : []));
    }
    if (!own || (erase && !isWholeFile(target))) return [target];
    return catalog.index
      .all()
      .flatMap(({ session: other, path, title }) => (other === own ? { path, title } : []));
  });
  const targets = new Map<string, Target>();
  const skipped = new Map<string, Spared>();
  for (const target of withParts) {
    const { path } = target;
    const entry = catalog.index.get(path);
    if (within(layout.root, path) === null) skipped.set(path, { path, reason: 'note' });
    else if (entry?.card?.pinned) skipped.set(path, { path, reason: 'pinned' });
    else if (erase || !entry?.archived) targets.set(keyOfTarget(target), target);
  }
  return { targets: [...targets.values()], skipped: [...skipped.values()] };
}

async function named(vault: Vault, draft: Draft, typed: string, erase: boolean): Promise<Target> {
  const { catalog, layout } = vault;
  const { file, turn } = splitTurn(typed);
  const path = await layout.admit(file);
  const inRoot = within(layout.root, path);
  // A card that was undone or restored away still stands in history.
  const text =
    (await draft.read(path)) ??
    (erase ? (await pastTexts(vault, [stemOf(path)])).find((past) => past.path === path)?.text : undefined);
  if (text === undefined) throw notFound(path);
  if (inRoot === null)
    throw new LemmaError('not_a_card', `${path} is one of your own notes, and those are never deleted.`, {
      path,
    });
  if (turn !== undefined && !readTurns(text).some(({ id }) => id === turn)) throw notFound(`${path}#${turn}`);
  const entry = catalog.index.get(path);
  const kind = placeIn(layout.root, path)?.kind;
  const isErasable = kind ? !isIndexKind(kind) : inRoot.startsWith(`${PROPOSAL_FOLDER}/`);
  if (!entry?.card && kind !== 'episode' && !(erase && isErasable)) {
    const advice = isErasable
      ? ' It can be erased, but not archived.'
      : ' To erase some of its lines, use a query.';
    throw new LemmaError('not_a_card', `${path} is not a card or a conversation.${advice}`, { path });
  }
  return { path, title: readProposal(text)?.request.title ?? readDocument(path, text).title, turn };
}

/** Ranking would leave out what is archived or out of date, and stop at a page, so the files themselves are read. */
async function currentTexts(vault: Vault, withProposals: boolean): Promise<Text[]> {
  const texts: Text[] = [];
  for (const entry of vault.catalog.index.all()) {
    if (entry.kind !== 'note')
      texts.push({ path: entry.path, text: (await vault.catalog.textOf(entry)) ?? '' });
    await vault.host.breathe();
  }
  const proposals = withProposals ? await pendingProposals(vault) : [];
  return [
    ...texts,
    ...proposals.map(({ file, request }) => ({ path: file, text: `# ${request.title}\n${request.text}` })),
  ];
}

async function pastTexts(vault: Vault, mentioning?: string[]): Promise<Text[]> {
  const changes = (await historyEntries(vault, mentioning))
    .flatMap((entry) => entry.changes)
    .filter(({ path }) => within(vault.layout.root, path) !== null);
  return changes.flatMap(({ path, before, after }) =>
    [before, after].flatMap((text) => (text === null ? [] : { path, text })),
  );
}

function inSession(texts: readonly Text[], session: string): Target[] {
  const parts = texts.flatMap(({ path, text }) => {
    const document = /\/episodes\//i.test(path) ? readDocument(path, text) : null;
    const key = document && sessionOfEpisode(document.fields, text);
    return key && (key === session || key.replace(/^\w+:/, '') === session)
      ? { path, title: document.title }
      : [];
  });
  if (parts.length === 0)
    throw new LemmaError('not_found', `No saved conversation has the session id ${session}.`);
  return parts;
}

async function matching(
  vault: Vault,
  query: string,
  current: readonly Text[],
  past: readonly Text[],
  erase: boolean,
): Promise<Target[]> {
  const { catalog, layout, host } = vault;
  const matches = shareTest(query, FULL_MATCH);
  const inPart = ({ path, text }: Text): Target[] => {
    const inRoot = within(layout.root, path)!;
    const turns = readTurns(text).map((turn) => ({ turn: turn.id, said: turnText(text, turn) }));
    if (turns.length > 0)
      return turns.flatMap(({ turn, said }) =>
        matches(said) ? { path, title: excerpt(said, 0, TITLE_WIDTH), turn } : [],
      );
    if (isLineByLine(inRoot))
      return erase
        ? text
            .split(LINE_END)
            .flatMap((line) => (matches(line) ? { path, title: excerpt(line, 0, TITLE_WIDTH), line } : []))
        : [];
    const kind = placeIn(layout.root, path)?.kind;
    const isItem = kind
      ? !isIndexKind(kind) && (erase || kind !== 'memory')
      : inRoot.startsWith(`${PROPOSAL_FOLDER}/`);
    // What a card links to is not what it says.
    const said = `${stemOf(path)}\n${text.replace(/^(?:source|related|depends_on|review_because|superseded_by):.*$/gm, '')}`;
    return isItem && matches(said)
      ? [{ path, title: readProposal(text)?.request.title ?? readDocument(path, text).title }]
      : [];
  };

  const found: Target[] = [];
  for (const text of current) {
    found.push(...inPart(text));
    await host.breathe();
  }
  const going = new Set(found.filter(isWholeFile).map(({ path }) => path));
  const living = new Map(
    catalog.index.all().flatMap(({ card, path }) => (card ? [[card.id, path] as const] : [])),
  );
  for (const version of past) {
    const now =
      living.get(idOf(version.text)) ?? (catalog.index.get(version.path) ? version.path : undefined);
    const parts = inPart(version).map((target) =>
      isWholeFile(target) && now ? { ...target, path: now, earlier: version.text } : target,
    );
    if (!going.has(now ?? '')) found.push(...parts);
    await host.breathe();
  }
  const notes = await search(vault, {
    text: query,
    accepts: (entry) => entry.kind === 'note',
    offset: 0,
    limit: 20,
  });
  return [
    ...found,
    ...notes.hits
      .filter((hit) => matches(notes.textOf(hit).slice(hit.start, hit.end)))
      .map(({ entry: { path, title } }) => ({ path, title })),
  ];
}
