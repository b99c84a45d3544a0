/** The phrases by which erased content is known again. Only their salted hashes are stored. */
import { readCard } from '../cards/card';
import { readDocument, statementOf } from '../cards/document';
import { foldName, stemOf } from '../files/paths';
import { openingOf } from '../sessions/new-turns';
import { normalStatement } from '../store/likeness';
import { isUniqueId } from '../store/new-card';

/** Shorter words say too little to stand for the card that they were in. */
const DISTINCTIVE = 16;

export const sessionFingerprint = (session: string): string => `session ${session}`;
/** Some turn of the session was erased, and its title may have come from that turn. */
export const touchedFingerprint = (session: string): string => `touched ${session}`;
export const nameFingerprint = (path: string): string => `name ${foldName(stemOf(path))}`;
export const labelFingerprint = (path: string, label: string): string =>
  `label ${foldName(stemOf(path))} ${label.replace(/[^\p{L}\p{N}]/gu, '')}`;
export const lineFingerprint = (pathInRoot: string, line: string): string =>
  `line ${pathInRoot} ${normalStatement(line)}`;

export function textFingerprints(title: string, statement: string): string[] {
  const said = normalStatement(statement);
  return [
    `text ${normalStatement(title)}\n${said}`,
    ...(said.length >= DISTINCTIVE ? [`statement ${said}`] : []),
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
 * `identifying` tell that a file is a copy of this one. A new card in the same words has another id, and is not one;
 * nor is a new card that merely reuses an id that a model chose. `all` also keep a model from saying it again.
 */
export function fileFingerprints(pathInRoot: string, text: string): { identifying: string[]; all: string[] } {
  const document = readDocument(pathInRoot, text);
  const { id } = readCard(document.fields, stemOf(pathInRoot));
  const statement = statementOf(document);
  const inWords = textFingerprints(document.title, statement);
  const lines = statement
    .split('\n')
    .filter((line) => line.trim().length >= DISTINCTIVE && !line.startsWith('#'));
  const identifying = isUniqueId(id)
    ? [`id ${id}`]
    : [inWords[0]!, ...lines.map((line) => lineFingerprint(id, line))];
  return { identifying, all: [...identifying, ...inWords] };
}
