/** A file under the memory root, less whatever has been erased. Erasing, syncing, undo and restore all come through here. */
import { readDocument } from '../cards/document';
import { isIndexKind, placeOf } from '../cards/layers';
import { nameOf, within, splitTurn } from '../files/paths';
import { sessionOfEpisode, titleFrom } from '../sessions/episode';
import { readTurns, turnText } from '../sessions/turn-format';
import { readHistory, writeHistory } from '../store/history';
import { PROPOSAL_FOLDER, readProposal } from '../store/proposal-file';
import { LEFTOVER } from '../store/root-search';
import { findLinks, replaceLinks } from '../text/links';
import {
  copyFingerprints,
  labelFingerprint,
  lineFingerprint,
  nameFingerprint,
  sessionFingerprint,
  textFingerprints,
  turnFingerprint,
} from './fingerprints';
import { linesOf, withoutLines } from '../text/lines';

export interface Ledger {
  root: string;
  has: (fingerprint: string) => boolean;
  /** Whether a file of this name exists now, so that a link to it is not to the erased one. */
  isInUse: (name: string) => boolean;
}

const ERASED = '(erased)';

export function isLineByLine(pathInRoot: string): boolean {
  return ['profile', 'notation', 'working', 'topic-index', 'theorem-index'].includes(
    placeOf(pathInRoot)?.kind ?? '',
  );
}

/** `null` when nothing of the file may stay. */
export function scrubFile(ledger: Ledger, path: string, text: string): string | null {
  const inRoot = within(ledger.root, path)?.replace(LEFTOVER, '$1');
  if (inRoot === undefined || inRoot.startsWith('log/')) return text;
  if (inRoot.startsWith('history/')) return scrubHistory(ledger, path, text);
  const kept = scrubContent(ledger, path, text);
  if (kept === null) return null;
  return /^index\b/i.test(nameOf(inRoot)) ? scrubIndex(ledger, kept) : scrubNames(ledger, kept);
}

/** The file less its own erased content, with its links to other files left alone. */
export function scrubContent(ledger: Ledger, path: string, text: string): string | null {
  const inRoot = within(ledger.root, path)?.replace(LEFTOVER, '$1') ?? '';
  const kind = placeOf(inRoot)?.kind;
  if (inRoot.startsWith(`${PROPOSAL_FOLDER}/`)) return isErasedProposal(ledger, inRoot, text) ? null : text;
  if (isLineByLine(inRoot)) return withoutLines(text, (line) => ledger.has(lineFingerprint(inRoot, line)));
  if (kind === 'episode' && readTurns(text).length > 0) return scrubTurns(ledger, path, text);
  if (!kind || isIndexKind(kind)) return text;
  return copyFingerprints(inRoot, text).some(ledger.has) ? null : text;
}

function isErasedName({ has, isInUse }: Ledger, path: string): boolean {
  return has(nameFingerprint(path)) && !isInUse(path);
}

function isErasedProposal(ledger: Ledger, inRoot: string, text: string): boolean {
  const request = readProposal(text)?.request;
  if (ledger.has(nameFingerprint(inRoot)) || !request) return ledger.has(nameFingerprint(inRoot));
  const rests =
    request.action === 'remember'
      ? (request.source ?? []).map((source) => splitTurn(source).file)
      : [request.path];
  // The playbook's case rests on each occasion that it cites.
  if (request.action === 'remember' && request.tried && rests.some((path) => isErasedName(ledger, path)))
    return true;
  return (
    textFingerprints(request.title, request.text).some(ledger.has) ||
    (rests.length > 0 && rests.every((path) => isErasedName(ledger, path)))
  );
}

function scrubTurns(ledger: Ledger, path: string, text: string): string | null {
  const { fields, headings } = readDocument(path, text);
  const session = sessionOfEpisode(fields, text) ?? nameOf(path);
  const turns = readTurns(text);
  const kept = turns.filter((turn) => !ledger.has(turnFingerprint(session, turn, turnText(text, turn))));
  if (ledger.has(sessionFingerprint(session)) || !kept[0]) return null;
  if (kept.length === turns.length) return text;
  const title = headings.find(({ level, start }) => level === 1 && start < turns[0]!.anchor);
  const head = text.slice(0, turns[0]!.anchor);
  const retitled = title
    ? `${head.slice(0, title.start)}# ${titleFrom(turnText(text, kept[0]))}${head.slice(title.end)}`
    : head;
  return retitled + kept.map(({ anchor, end }) => text.slice(anchor, end)).join('');
}

/** An index has a line for every card and is scrubbed at every write, while its lines seldom change. */
const fingerprintsByLine = new Map<string, string[]>();

function linkFingerprints(line: string): string[] {
  let fingerprints = fingerprintsByLine.get(line);
  if (fingerprints) return fingerprints;
  if (fingerprintsByLine.size > 50_000) fingerprintsByLine.clear();
  // A copy, since a slice would keep its whole file alive.
  const copy = JSON.parse(JSON.stringify(line)) as string;
  fingerprints = findLinks(copy).flatMap(({ target, label }) => [
    nameFingerprint(target),
    labelFingerprint(target, label),
  ]);
  fingerprintsByLine.set(copy, fingerprints);
  return fingerprints;
}

function scrubIndex(ledger: Ledger, text: string): string {
  const scrubLine = (line: string): string => {
    if (!line.includes('.md') && !linkFingerprints(line).some(ledger.has)) return line;
    const isOwnLine = /^\s*[-*+]\s/.test(line) && isErasedName(ledger, findLinks(line)[0]?.target ?? '');
    return isOwnLine ? '' : scrubNames(ledger, line);
  };
  return linesOf(text).map(scrubLine).join('');
}

/** A file's name is content too, in a link or as a path. */
function scrubNames(ledger: Ledger, text: string): string {
  const unlinked = replaceLinks(text, ({ target, label }, whole) => {
    if (isErasedName(ledger, target)) return ERASED;
    return label && ledger.has(labelFingerprint(target, label)) ? `[[${target}]]` : whole;
  });
  if (!unlinked.includes('.md')) return unlinked;
  return unlinked.replace(/[\p{L}\p{N}_-]+(\.md\b)?/gu, (name, extension?: string) =>
    extension && isErasedName(ledger, name) ? ERASED : name,
  );
}

function scrubHistory(ledger: Ledger, file: string, text: string): string | null {
  let entry;
  try {
    entry = readHistory(ledger.root, file, text);
  } catch {
    return null; // A damaged entry can undo nothing, and could hide anything.
  }
  let isChanged = false;
  const changes = entry.changes.flatMap(({ path, before, after }) => {
    const [early, late] = [before, after].map((version) =>
      version === null ? null : scrubFile(ledger, path, version),
    );
    isChanged ||= early !== before || late !== after;
    const isErased = (before !== null && early === null) || (after !== null && late === null);
    return isErased ? [] : [{ path, before: early ?? null, after: late ?? null }];
  });
  const lostItsSubject = entry.changes.some(({ path }) => path === entry.path)
    ? !changes.some(({ path }) => path === entry.path)
    : isErasedName(ledger, entry.path);
  if (lostItsSubject) return null;
  return isChanged ? writeHistory(ledger.root, { ...entry, changes }) : text;
}
