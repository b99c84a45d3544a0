/** Line-by-line comparison, for edits that must leave the other lines as they are. */
import { diffArrays, structuredPatch } from 'diff';
import { lineEndingOf } from '../files/text-file';
import { withLineEnds, withoutLoneReturns } from './line-ends';

/** Lines `start` up to `end` of the base become `lines`. */
interface Hunk {
  start: number;
  end: number;
  lines: string[];
}

/** Past this many differing lines, two texts count as wholly different. */
const MOST_EDITS = 2000;

export function linesOf(text: string): string[] {
  return text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
}

function hunksBetween(base: string[], changed: string[]): Hunk[] {
  const comparator = (a: string, b: string): boolean =>
    a === b || ((a.includes('\r') || b.includes('\r')) && withLineEnds(a) === withLineEnds(b));
  const parts = diffArrays(base, changed, { comparator, maxEditLength: MOST_EDITS });
  if (!parts) return [{ start: 0, end: base.length, lines: changed }];
  const hunks: Hunk[] = [];
  let at = 0;
  for (const { added, removed, value, count } of parts) {
    if (added || removed) {
      if (hunks.at(-1)?.end !== at) hunks.push({ start: at, end: at, lines: [] });
      const hunk = hunks.at(-1)!;
      if (added) hunk.lines = hunk.lines.concat(value);
      else hunk.end += count;
    }
    if (!added) at += count;
  }
  return hunks;
}

function applyHunks(base: string[], hunks: readonly Hunk[]): string {
  let [text, at] = ['', 0];
  for (const { start, end, lines } of hunks) {
    text += base.slice(at, start).join('') + lines.join('');
    at = end;
  }
  return text + base.slice(at).join('');
}

/** `edited`, with the line endings and byte order mark that a text box takes from `original` put back. */
export function keepingLineEndings(original: string, edited: string): string {
  const mark = original.startsWith('\uFEFF') && !edited.startsWith('\uFEFF') ? '\uFEFF' : '';
  const base = linesOf(original);
  return applyHunks(base, hunksBetween(base, linesOf(mark + withLineEnds(edited, lineEndingOf(original)))));
}

/** Both sets of changes to `base`, or `null` when they touch the same lines. */
export function mergeLines(base: string, first: string, second: string): string | null {
  const lines = linesOf(base);
  const hunks = [first, second]
    .flatMap((text) => hunksBetween(lines, linesOf(text)))
    .sort((a, b) => a.start - b.start || a.end - b.end);
  const collides = hunks.some((hunk, at) => at > 0 && hunk.start < hunks[at - 1]!.end);
  return collides ? null : applyHunks(lines, hunks);
}

/** A unified diff, without its file header. */
export function lineDiff(before: string, after: string): string {
  const patch = structuredPatch('', '', withoutLoneReturns(before), withoutLoneReturns(after), '', '', {
    context: 2,
    stripTrailingCr: true,
    maxEditLength: MOST_EDITS,
  });
  const whole = [
    ...linesOf(before).map((line) => `-${line.trimEnd()}`),
    ...linesOf(after).map((line) => `+${line.trimEnd()}`),
  ];
  const hunks = patch?.hunks.map(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
    ...lines,
  ]);
  return (hunks?.flat() ?? whole).filter((line) => line[0] !== '\\').join('\n');
}

/** Each line is tested with its ending, and the rest keep theirs. */
export function withoutLines(text: string, isUnwanted: (line: string) => boolean): string {
  return linesOf(text)
    .filter((line) => !isUnwanted(line))
    .join('');
}
