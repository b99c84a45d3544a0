/** History keeps only the changed stretch of an index. The whole file each time would grow with the square of the cards. */
import { nameOf } from '../files/paths';
import { linesOf } from '../text/lines';
import type { Change } from './draft';

export function isIndexChange({ path }: Change, root: string): boolean {
  return nameOf(path).toLowerCase() === 'index.md' && path.startsWith(`${root}/`);
}

/** With as many unchanged lines around it as it takes to find the place again. */
export function narrowed(change: Change): Change {
  if (change.before === null || change.after === null) return change;
  const [before, after] = [linesOf(change.before), linesOf(change.after)];
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head++;
  while (tail < shortest - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  for (let context = 1; ; context *= 2) {
    const stretch = (lines: string[]): string =>
      lines.slice(Math.max(0, head - context), lines.length - Math.max(0, tail - context)).join('');
    if (context >= shortest || change.after.split(stretch(after)).length === 2)
      return { ...change, before: stretch(before), after: stretch(after) };
  }
}

/** Other cards' lines come and go around this one, so an index never stands in the way of an undo. */
export function revertedIndex({ before, after }: Change, current: string | null): string | null {
  if (current === after || current === null) return before;
  const [removed, added] = [linesOf(before ?? ''), linesOf(after ?? '')];
  const lines = linesOf(current);
  const returning = removed.filter((line) => !added.includes(line));
  const parts = after ? current.split(after) : [];
  if (parts.length === 2 && !returning.some((line) => line.trim() !== '' && lines.includes(line)))
    return parts.join(before ?? '');

  const kept = lines.filter((line) => line.trim() === '' || removed.includes(line) || !added.includes(line));
  for (const line of returning.filter((missing) => !kept.includes(missing))) {
    const above = kept.indexOf(removed[removed.indexOf(line) - 1] ?? '');
    kept.splice(above < 0 ? kept.length : above + 1, 0, line);
  }
  return kept
    .map((line, at) => (at < kept.length - 1 && !/[\r\n]$/.test(line) ? `${line}\n` : line))
    .join('');
}
