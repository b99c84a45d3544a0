/** Plans an erasure: the fingerprints that go in the ledger, and the files that lose something. */
import { readDocument } from '../cards/document';
import { stemOf, within } from '../files/paths';
import { sessionOfEpisode, titleFrom } from '../sessions/episode';
import { imagesIn } from '../sessions/images';
import { readTurns, turnText } from '../sessions/turn-format';
import { historyEntries, idOf } from '../store/card-history';
import type { Change, Draft } from '../store/draft';
import { PROPOSAL_FOLDER, readProposal } from '../store/proposal-file';
import type { Stamps } from '../store/root-search';
import type { Vault } from '../vault';
import type { Cleaned } from './erasures';
import {
  erasedFromFingerprint,
  fileFingerprints,
  idFingerprint,
  labelFingerprint,
  lineFingerprint,
  nameFingerprint,
  sessionFingerprint,
  textFingerprints,
  touchedFingerprint,
  turnFingerprint,
  versionFingerprint,
} from './fingerprints';
import { readPurged, untouched } from './purge-state';
import { isLineByLine } from './scrub';
import type { Target } from './targets';

export interface Version {
  path: string;
  text: string;
}

/** For each path: the file as it is, every earlier form of it, and the proposal that became it. */
export async function versionsOf(
  vault: Vault,
  draft: Draft,
  paths: readonly string[],
  files: Stamps,
): Promise<Map<string, Version[]>> {
  const texts = await Promise.all(paths.map((path) => draft.read(path)));
  const history = await historyEntries(
    vault,
    [...paths.map(stemOf), ...texts.map(idOf)].filter(Boolean),
    files,
  );
  const isProposal = ({ path }: Change): boolean =>
    within(vault.layout.inRoot(PROPOSAL_FOLDER), path) !== null;
  const withIds = history.map(({ changes }) =>
    changes.map((change) => ({ ...change, id: idOf(change.after ?? change.before) })),
  );
  return new Map(
    paths.map((path, at) => {
      const current = texts[at] ?? null;
      const id =
        current === null ? (withIds.flat().find((change) => change.path === path)?.id ?? '') : idOf(current);
      const isOwn = (change: Change & { id: string }): boolean =>
        id === ''
          ? change.id === '' &&
            stemOf(change.path) === stemOf(path) &&
            within(vault.layout.root, change.path) !== null
          : change.id === id;
      const changes = withIds
        .filter((entry) => entry.some(isOwn))
        .flatMap((entry) => [
          ...entry.filter(isOwn),
          ...(entry.filter(isProposal).length === 1 ? entry.filter(isProposal) : []),
        ]);
      const earlier = changes.flatMap((change) =>
        [change.before, change.after].flatMap((text) => (text === null ? [] : { path: change.path, text })),
      );
      return [path, current === null ? earlier : [{ path, text: current }, ...earlier]];
    }),
  );
}

export function versionsFor({ path, earlier }: Target, versions: ReadonlyMap<string, Version[]>): Version[] {
  return earlier === undefined ? versions.get(path)! : [{ path, text: earlier }];
}

/** Erases in the draft, and gives those of the `files` that were clean already. */
export async function planErasure(
  vault: Vault,
  draft: Draft,
  targets: readonly Target[],
  versions: ReadonlyMap<string, Version[]>,
  files: Stamps,
): Promise<Cleaned> {
  const { erasures, rootSearch } = vault;
  const { fromElsewhere } = erasures;
  const fresh = new Set<string>();
  // Every file that loses something has one of these words, so the rest need no fingerprinting.
  const words = new Set([`${PROPOSAL_FOLDER}/`]);
  for (const target of targets) {
    for (const { path, text } of versionsFor(target, versions)) {
      for (const fingerprint of fingerprintsOf(vault, path, text, target)) fresh.add(fingerprint);
      const { fields, title } = readDocument(path, text);
      const session = sessionOfEpisode(fields, text)?.replace(/^\w+:/, '');
      for (const word of [stemOf(path), idOf(text), title, session]) if (word) words.add(word);
    }
  }

  const suspects = new Set([
    ...draft.changes.map(({ path }) => path),
    ...(await rootSearch.mentioning(files, words)),
    // What an earlier erasure took may have come back unnoticed.
    ...(erasures.signature === '' ? [] : (await readPurged(vault, files)).unchecked),
  ]);
  await erasures.scrub(draft, [...suspects], fresh);
  for (const fingerprint of fresh) await erasures.record(draft, fingerprint);
  const reached = [...targets, ...targets.flatMap(({ path }) => versions.get(path) ?? [])];
  for (const fingerprint of new Set(reached.map(({ path }) => erasedFromFingerprint(path))))
    await vault.log.append(draft, 'erased', fingerprint, { once: draft.id });
  draft.isScreened = true;
  return { files: untouched(files, draft.changes), fromElsewhere };
}

function fingerprintsOf(
  { layout }: Vault,
  path: string,
  text: string,
  { turn: onlyTurn, line: onlyLine, earlier }: Target,
): string[] {
  const inRoot = within(layout.root, path)!;
  const document = readDocument(path, text);
  if (earlier !== undefined) return [versionFingerprint(text)];
  if (isLineByLine(inRoot)) {
    const lines = text
      .slice(document.bodyStart)
      .split('\n')
      .filter((line) => !/^\s*(?:#|<!--|[-|: ]*$)/.test(line.trimEnd()));
    return (onlyLine === undefined ? lines : [onlyLine]).flatMap((line) => [
      lineFingerprint(inRoot, line),
      ...textFingerprints('', line.replace(/^- (?:[^:]*: )?| \(\[\[.*\]\]\)\s*$/g, '')),
    ]);
  }
  const request = inRoot.startsWith(`${PROPOSAL_FOLDER}/`) ? readProposal(text)?.request : undefined;
  // The playbook would word its next proposal of the same move differently.
  const move = request?.action === 'remember' && request.tried ? [idFingerprint(request.tried.id)] : [];
  if (request) return [nameFingerprint(path), ...move, ...textFingerprints(request.title, request.text)];
  const turns = /(?:^|\/)episodes\//.test(inRoot) ? readTurns(text) : [];
  if (turns.length === 0) return [nameFingerprint(path), ...fileFingerprints(inRoot, text)];

  const session = sessionOfEpisode(document.fields, text) ?? `${stemOf(path)}.md`;
  const erased = turns.filter(({ id }) => onlyTurn === undefined || id === onlyTurn);
  const names = [path, ...erased.flatMap((turn) => imagesIn(turnText(text, turn)))].map(nameFingerprint);
  // An agent's session id is unique. A transcript's may be "1" again in another file.
  if (onlyTurn === undefined && /^(?:dsh|claude|codex|chat):/.test(session))
    return [...names, sessionFingerprint(session)];
  const ofTurns = erased.map((turn) => turnFingerprint(session, turn, turnText(text, turn)));
  const titleStays = !erased.includes(turns[0]!) && document.title === titleFrom(turnText(text, turns[0]!));
  const label = titleStays ? [] : [labelFingerprint(path, document.title)];
  return [...names, touchedFingerprint(session), ...label, ...ofTurns];
}
