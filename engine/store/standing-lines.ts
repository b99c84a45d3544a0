/** The profile and the notation are single files, so each memory is one line of theirs. */
import { readNotation } from '../cards/notation';
import { digest } from '../files/text-file';
import { clashesIn } from '../learning/notation-clashes';
import { linesOf } from '../text/lines';
import { likenessOf, normalStatement, relationOf, ALIKE, type Similar } from './likeness';
import type { NewMemory } from './new-card';
import { withLineInForce } from './single-file';
import { joinLines } from '../text/line-ends';

export type LineKind = 'profile' | 'notation';

export const isLineKind = (kind: string): kind is LineKind => kind === 'profile' || kind === 'notation';
export const standingFile = (kind: LineKind): string => `memory/${kind}.md`;

const saidIn = (line: string): string => line.replace(/^\uFEFF?[-*+] | \(\[\[.*\]\]\)\s*$/g, '').trim();
const isSame = (line: string, said: string): boolean =>
  normalStatement(saidIn(line)) === normalStatement(said);

export function asOneLine({ title, text }: Pick<NewMemory, 'title' | 'text'>): string {
  return joinLines(`${text.startsWith(title) ? '' : `${title}: `}${text}`);
}

/** Every convention that gives its symbol another meaning or its meaning another symbol, or else the closest line. */
export function findLikeLines(kind: LineKind, path: string, file: string, said: string): Similar[] {
  const similar = (line: string, relation: Similar['relation']): Similar => ({
    path,
    title: saidIn(line),
    text: line.trim(),
    revision: digest(file),
    relation,
  });
  if (kind === 'notation') {
    const added = readNotation(`- ${said}`).conventions;
    const clashing = readNotation(file).conventions.filter((old) => clashesIn([old, ...added]).length > 0);
    return clashing.map(({ text, symbol, meaning }) => ({
      ...similar(text, 'possible-contradiction'),
      title: `${symbol}: ${meaning}`,
    }));
  }
  const [closest] = linesOf(file)
    .filter((line) => /^\uFEFF?[-*+] /.test(line) && !isSame(line, said))
    .map((line) => ({ line, likeness: likenessOf(saidIn(line), said) }))
    .filter(({ likeness }) => likeness >= ALIKE)
    .sort((a, b) => b.likeness - a.likeness);
  return closest ? [similar(closest.line, relationOf(saidIn(closest.line), said))] : [];
}

export function withLine(file: string, said: string, sources: readonly string[]): string {
  if (linesOf(file).some((line) => isSame(line, said))) return file;
  return withLineInForce(file, `- ${said}${sources.length > 0 ? ` (${sources.join(', ')})` : ''}`);
}
