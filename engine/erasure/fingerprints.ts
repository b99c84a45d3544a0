/** The phrases by which erased content is known again. Only their salted hashes are stored. */
import { readCard } from '../cards/card';
import { readDocument, statementOf } from '../cards/document';
import { placeOf } from '../cards/layers';
import { foldKey, readWork, type Work } from '../cards/work';
import { foldName, stemOf } from '../files/paths';
import { openingOf } from '../sessions/new-turns';
import { normalStatement } from '../store/likeness';
import { isUniqueId } from '../store/new-card';
import { LINE_END } from '../text/line-ends';

/** Shorter words say too little to stand for the card that they were in. */
const DISTINCTIVE = 16;

/** What sync tools and file managers add to the name of a copy. */
const COPY_SUFFIX = / ?\([^()]*\)$|\.sync-conflict-.*| \d+$| copy$/;

export const sessionFingerprint = (session: string): string => `session ${session}`;
/** Some turn of the session was erased, and its title may have come from that turn. */
export const touchedFingerprint = (session: string): string => `touched ${session}`;
export const idFingerprint = (id: string): string => `id ${id}`;
export const nameFingerprint = (path: string): string => `name ${foldName(stemOf(path))}`;
/** Logged anew at every erasure from the file, so that a cache can tell whether what it took from there still stands. */
export const erasedFromFingerprint = (path: string): string => `from ${foldName(stemOf(path))}`;
export const labelFingerprint = (path: string, label: string): string =>
  `label ${foldName(stemOf(path))} ${label.replace(/[^\p{L}\p{N}]/gu, '')}`;
export const lineFingerprint = (pathInRoot: string, line: string): string =>
  `line ${pathInRoot} ${normalStatement(line)}`;

/** One exact text of a card that itself lives on. */
export const versionFingerprint = (text: string): string => `version ${normalStatement(text)}`;

export function textFingerprints(title: string, statement: string): string[] {
  const sentences = [statement, ...statement.split(/[\n。！？]|[.!?]\s/)]
    .map(normalStatement)
    .filter((said) => said.length >= DISTINCTIVE);
  return [
    `text ${normalStatement(title)}\n${normalStatement(statement)}`,
    ...new Set(sentences.map((said) => `statement ${said}`)),
  ];
}

/** What an import knows an erased source by. Another card may share one, so they remove nothing. */
export function workFingerprints(
  title: string,
  { keys, doi, year }: Pick<Work, 'keys' | 'doi' | 'year'>,
): string[] {
  return [
    ...keys.map((key) => `citekey ${foldKey(key)}`),
    ...(doi ? [`doi ${doi}`] : []),
    `work ${normalStatement(title)} ${year}`,
  ];
}

/** A turn with an id is known by it. One that dsh-math-memory saved has none, and is known by how it begins. */
export function turnFingerprint(
  session: string,
  turn: { id: string; role: string; sum?: string; isMarked: boolean },
  text: string,
): string {
  return turn.isMarked
    ? `turn ${session} ${turn.id} ${turn.sum}`
    : `said ${session} ${openingOf(turn.role, text)}`;
}

/**
 * These tell that a file is a copy of this one. A new card in the same words has another id, and is not one; nor is
 * a new card that merely reuses an id that a model chose.
 */
function identityFingerprints(pathInRoot: string, text: string): string[] {
  const document = readDocument(pathInRoot, text);
  const { id } = readCard(document.fields, stemOf(pathInRoot).replace(COPY_SUFFIX, ''));
  if (isUniqueId(id)) return [idFingerprint(id)];
  const statement = statementOf(document);
  const lines = statement
    .split(LINE_END)
    .filter((line) => line.trim().length >= DISTINCTIVE && !line.startsWith('#'));
  return [
    `card ${id} ${textFingerprints(document.title, statement)[0]}`,
    ...lines.map((line) => lineFingerprint(id, line)),
  ];
}

/** The file must go if any of these is erased. */
export function copyFingerprints(pathInRoot: string, text: string): string[] {
  return [...identityFingerprints(pathInRoot, text), versionFingerprint(text)];
}

/** All that erasing a file records: its identity, and what keeps a model or an import from saying it again. */
export function fileFingerprints(pathInRoot: string, text: string): string[] {
  const document = readDocument(pathInRoot, text);
  const asWork =
    placeOf(pathInRoot)?.kind === 'source' ? workFingerprints(document.title, readWork(document.fields)) : [];
  return [
    ...identityFingerprints(pathInRoot, text),
    ...textFingerprints(document.title, statementOf(document)),
    ...asWork,
  ];
}
