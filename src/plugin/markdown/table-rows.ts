/** Markdown drops the cells past a table's width, and a bar in P(A|B) makes one. */
import { blankRegions } from '../../../engine/text/scanner';

const RULE = /^[\s>]*\|(?:\s*:?-+:?\s*\|)+\s*$/;

const barsIn = (line: string): number[] =>
  [...line.matchAll(/\\.|\|/g)].flatMap(({ 0: found, index }) => (found === '|' ? index : []));

/** In a row with too many bars, those with no space beside them become text first, and then the last ones. */
export function withSurplusBarsEscaped(text: string): string {
  if (!text.includes('|')) return text;
  const visible = blankRegions(text, ({ kind }) => kind === 'fence').split('\n');
  let width = 0;
  const lines = text.split('\n').map((line, at) => {
    const bars = barsIn(visible[at] ?? '');
    if (bars.length === 0) width = 0;
    else if (width === 0 && RULE.test(line)) width = bars.length;
    if (width === 0 || bars.length <= width) return line;
    const isSpaced = (bar: number): number => Number(line[bar - 1] === ' ' && line[bar + 1] === ' ');
    const inner = bars.slice(1, -1).sort((a, b) => isSpaced(a) - isSpaced(b) || b - a);
    const surplus = new Set(inner.slice(0, bars.length - width));
    return line.replace(/\|/g, (bar, index: number) => (surplus.has(index) ? '\\|' : bar));
  });
  return lines.join('\n');
}
