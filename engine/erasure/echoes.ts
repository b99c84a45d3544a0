/** Where erased words would still stand: the turns that a card came from, and any other note or memory. */
import { readDocument, statementOf } from '../cards/document';
import { isIndexKind } from '../cards/layers';
import { linkGraph } from '../cards/link-graph';
import { toMatch } from '../recall/match';
import { search } from '../recall/search';
import { readTurns, turnText } from '../sessions/turn-format';
import type { Draft } from '../store/draft';
import { normalStatement, shareTest } from '../store/likeness';
import { excerpt } from '../text/excerpt';
import { findLinks } from '../text/links';
import type { Vault } from '../vault';
import { versionsFor, type Version } from './erase';
import type { Target } from './targets';

/** This much of an erased text elsewhere is worth telling the user about. */
const ECHO = 0.6;
const MOST_SEARCHED = 25;

export async function echoesOf(
  vault: Vault,
  draft: Draft,
  targets: readonly Target[],
  versions: ReadonlyMap<string, Version[]>,
): Promise<{ sources: Target[]; remains: Target[] }> {
  const keyOf = ({ path, turn }: Target): string => `${path}#${turn}`;
  const [sources, remains] = [new Map<string, Target>(), new Map<string, Target>()];
  for (const [at, target] of targets.entries()) {
    const wordings = new Set(
      versionsFor(target, versions).map((version) => target.line ?? saidIn(version, target.turn)),
    );
    const echoes: Target[] = [];
    for (const said of at < MOST_SEARCHED ? [...wordings].slice(0, 5) : [])
      echoes.push(...(await placesOf(vault, said)));
    for (const echo of echoes) remains.set(keyOf(echo), echo);
    for (const source of target.earlier === undefined
      ? await sourcesOf(vault, draft, target.path, echoes)
      : [])
      sources.set(keyOf(source), source);
  }
  const stays = ({ path, turn }: Target): boolean =>
    !targets.some((own) => own.path === path && (own.turn === undefined || own.turn === turn));
  return {
    sources: [...sources.values()].filter(stays),
    remains: [...remains.values()].filter((echo) => stays(echo) && !sources.has(keyOf(echo))),
  };
}

function saidIn({ path, text }: Version, onlyTurn: string | undefined): string {
  const turns = readTurns(text);
  if (turns.length === 0) return statementOf(readDocument(path, text));
  return turns
    .flatMap((turn) => (onlyTurn === undefined || turn.id === onlyTurn ? turnText(text, turn) : []))
    .join('\n');
}

async function placesOf(vault: Vault, said: string): Promise<Target[]> {
  if (said === '') return [];
  const sentences = said
    .split(/[\n。]|\. /)
    .map(normalStatement)
    .filter((sentence) => sentence.length >= 12);
  const found = await search(vault, {
    text: said.slice(0, 2000),
    accepts: (entry) => !isIndexKind(entry.kind),
    offset: 0,
    limit: 20,
  });
  return found.hits.flatMap((hit) => {
    const passage = normalStatement(found.textOf(hit).slice(hit.start, hit.end));
    const isEcho =
      sentences.some((sentence) => passage.includes(sentence)) ||
      (hit.coverage >= ECHO && shareTest(said, ECHO / 2)(found.textOf(hit).slice(hit.start, hit.end)));
    if (!isEcho) return [];
    const { path, title, turn, snippet } = toMatch(hit, found, vault);
    return { path, title: turn ? snippet : title, turn };
  });
}

/** The turn that a card cites and those that say the same; failing both, the whole conversation. */
async function sourcesOf(
  vault: Vault,
  draft: Draft,
  card: string,
  echoes: readonly Target[],
): Promise<Target[]> {
  const { index } = vault.catalog;
  const sources: Target[] = [];
  for (const { target, heading } of findLinks(index.get(card)?.card?.source ?? '')) {
    const episode = index.get(linkGraph(vault).resolve(target, card) ?? '');
    if (episode?.kind !== 'episode') continue;
    const { path, title } = episode;
    const text = await draft.require(path);
    const cited = readTurns(text).flatMap((turn) =>
      turn.id === heading ? { path, title: excerpt(turnText(text, turn), 0, 200), turn: turn.id } : [],
    );
    const offered = [...cited, ...echoes.filter((echo) => echo.path === path)];
    sources.push(...(offered.length > 0 ? offered : [{ path, title }]));
  }
  return sources;
}
