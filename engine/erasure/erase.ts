/** Plans an erasure: which fingerprints go in the ledger, and what else holds the same words. */
import { readDocument, statementOf } from '../cards/document';
import { linkGraph } from '../cards/link-graph';
import { stemOf, within } from '../files/paths';
import { readText } from '../files/text-file';
import { toMatch } from '../recall/match';
import { search } from '../recall/search';
import { sessionOfEpisode } from '../sessions/episode';
import { readTurns, turnText } from '../sessions/turn-format';
import { historyEntries, idOf } from '../store/card-history';
import type { Draft } from '../store/draft';
import { normalStatement } from '../store/likeness';
import { PROPOSAL_FOLDER, readProposal } from '../store/proposal-file';
import { findLinks } from '../text/links';
import type { Vault } from '../vault';
import {
  fileFingerprints,
  labelFingerprint,
  lineFingerprint,
  nameFingerprint,
  sessionFingerprint,
  textFingerprints,
  touchedFingerprint,
  turnFingerprint,
} from './fingerprints';
import { isLineByLine } from './scrub';
import type { Target } from './targets';

/** This much of an erased text elsewhere is worth telling the user about. */
const ECHO = 0.6;
const MOST_SEARCHED = 25;

/** Erases in the draft, and gives the files that are known to be clean. */
export async function planErasure(vault: Vault, draft: Draft, targets: readonly Target[]): Promise<string[]> {
  const { erasures, host, log } = vault;
  const fresh = new Set<string>();
  const words = new Set<string>();
  for (const { path } of targets) {
    const text = await draft.require(path);
    const session = sessionOfEpisode(readDocument(path, text).fields, text)?.replace(/^\w+:/, '');
    for (const word of [stemOf(path), idOf(text), session]) if (word) words.add(word);
  }
  const history = await historyEntries(vault, [...words]);

  for (const { path, turn } of targets) {
    const text = await draft.require(path);
    const id = idOf(text);
    const isVersion = (change: { path: string; before: string | null; after: string | null }): boolean =>
      id === ''
        ? stemOf(change.path) === stemOf(path)
        : change.path === path || idOf(change.after ?? change.before) === id;
    const about = history.filter(({ changes }) => changes.some(isVersion));
    // The proposal that became this card held its words too.
    const isItsProposal = (change: { path: string }, entry: (typeof history)[number]): boolean =>
      change.path.includes(`/${PROPOSAL_FOLDER}/`) &&
      entry.changes.filter((other) => other.path.includes(`/${PROPOSAL_FOLDER}/`)).length === 1;
    const versions = about.flatMap((entry) =>
      entry.changes.filter((change) => isVersion(change) || isItsProposal(change, entry)),
    );
    for (const version of [{ path, before: text, after: null }, ...versions]) {
      for (const content of [version.before, version.after]) {
        for (const fingerprint of content === null ? [] : fingerprintsOf(vault, version.path, content, turn))
          fresh.add(fingerprint);
      }
      words.add(stemOf(version.path));
    }
  }

  const files = await erasures.textFiles();
  const lowered = [...words].map((word) => word.toLowerCase());
  const titles = targets.map(({ title }) => title);
  const suspects: string[] = [];
  for (const path of files) {
    const text = (await readText(host.files, path).catch(() => null)) ?? '';
    const haystack = `${path}\n${text}`.toLowerCase();
    const isSuspect =
      lowered.some((word) => haystack.includes(word)) || titles.some((title) => text.includes(title));
    if (isSuspect || haystack.includes(`${PROPOSAL_FOLDER}/`)) suspects.push(path);
    await host.breathe();
  }
  await erasures.scrub(draft, [...new Set([...suspects, ...draft.changes.map(({ path }) => path)])], fresh);
  for (const fingerprint of fresh) await log.append(draft, 'erased', fingerprint, { once: '' });
  return files;
}

function fingerprintsOf(
  { layout }: Vault,
  path: string,
  text: string,
  onlyTurn: string | undefined,
): string[] {
  const inRoot = within(layout.root, path)!;
  const document = readDocument(path, text);
  if (isLineByLine(inRoot)) {
    const lines = text
      .slice(document.bodyStart)
      .split('\n')
      .filter((line) => !/^\s*(?:#|<!--|[-|: ]*$)/.test(line.trimEnd()));
    return lines.flatMap((line) => [
      lineFingerprint(inRoot, line),
      ...textFingerprints('', line.replace(/^- (?:[^:]*: )?| \(\[\[.*\]\]\)\s*$/g, '')),
    ]);
  }
  const request = inRoot.startsWith(`${PROPOSAL_FOLDER}/`) ? readProposal(text)?.request : undefined;
  if (request) return [nameFingerprint(path), ...textFingerprints(request.title, request.text)];
  const turns = /(?:^|\/)episodes\//.test(inRoot) ? readTurns(text) : [];
  if (turns.length === 0) return [nameFingerprint(path), ...fileFingerprints(inRoot, text).all];

  const session = sessionOfEpisode(document.fields, text) ?? `${stemOf(path)}.md`;
  // An agent's session id is unique. A transcript's may be "1" again in another file.
  if (onlyTurn === undefined && /^(?:dsh|claude|codex):/.test(session))
    return [nameFingerprint(path), sessionFingerprint(session)];
  const erased = turns.filter(({ id }) => onlyTurn === undefined || id === onlyTurn);
  const ofTurns = erased.map((turn) => turnFingerprint(session, turn, turnText(text, turn)));
  return [
    nameFingerprint(path),
    touchedFingerprint(session),
    labelFingerprint(path, document.title),
    ...ofTurns,
  ];
}

/** The turns that the targeted cards came from, and other places where the same words stand. */
export async function echoesOf(
  vault: Vault,
  draft: Draft,
  targets: readonly Target[],
): Promise<{ sources: Target[]; remains: Target[] }> {
  const { index } = vault.catalog;
  const graph = linkGraph(vault);
  const isTargeted = ({ path, turn }: Target): boolean =>
    targets.some((own) => own.path === path && (own.turn === undefined || own.turn === turn));
  const [sources, remains] = [new Map<string, Target>(), new Map<string, Target>()];
  for (const [at, target] of targets.entries()) {
    const text = await draft.require(target.path);
    const turns = readTurns(text).filter(({ id }) => target.turn === undefined || id === target.turn);
    const said =
      turns.length > 0
        ? turns.map((turn) => turnText(text, turn)).join('\n')
        : statementOf(readDocument(target.path, text));
    const sentences = said
      .split(/[\n。]|\. /)
      .map(normalStatement)
      .filter((sentence) => sentence.length >= 12);
    const echoes: Target[] = [];
    if (at < MOST_SEARCHED && said !== '') {
      const found = await search(vault, {
        text: said.slice(0, 2000),
        accepts: (entry) => !entry.kind.endsWith('-index'),
        offset: 0,
        limit: 20,
      });
      for (const hit of found.hits) {
        const passage = normalStatement(found.textOf(hit).slice(hit.start, hit.end));
        const { path, title, turn, snippet, highlights } = toMatch(hit, found, vault);
        const isEcho =
          (hit.coverage >= ECHO && highlights.length > 0) ||
          sentences.some((sentence) => passage.includes(sentence));
        if (isEcho) echoes.push({ path, title: turn ? snippet : title, turn });
      }
    }
    for (const { target: link, heading } of findLinks(index.get(target.path)?.card?.source ?? '')) {
      const episode = index.get(graph.resolve(link, target.path) ?? '');
      if (episode?.kind !== 'episode') continue;
      const episodeText = await draft.require(episode.path);
      const cited = readTurns(episodeText)
        .filter(({ id }) => id === heading)
        .map((turn) => ({
          path: episode.path,
          title: turnText(episodeText, turn).slice(0, 200),
          turn: turn.id,
        }));
      const offered = [...cited, ...echoes.filter(({ path }) => path === episode.path)];
      for (const source of offered.length > 0
        ? offered
        : [{ path: episode.path, title: episode.title, turn: undefined }])
        sources.set(`${source.path}#${source.turn}`, source);
    }
    for (const echo of echoes) remains.set(`${echo.path}#${echo.turn}`, echo);
  }
  const left = (found: Iterable<[string, Target]>): Target[] =>
    [...found].map(([, target]) => target).filter((target) => !isTargeted(target));
  return { sources: left(sources), remains: left([...remains].filter(([key]) => !sources.has(key))) };
}
