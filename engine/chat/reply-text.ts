/** A reply's Markdown, made ready to draw piece by piece, or to put in a note. */
import { blankRegions, isMath, rewrite } from '../text/scanner';
import { joinLines } from '../text/line-ends';

/** Obsidian knows only dollar signs, with no space just inside a single one. */
export function withDollarMaths(text: string): string {
  return rewrite(
    text,
    (prose) => prose,
    (source, region) => {
      if (!isMath(region) || source.startsWith('$')) return source;
      const formula = text.slice(region.inner.start, region.inner.end);
      return region.kind === 'display-math' ? `$$${formula}$$` : `$${joinLines(formula.trim())}$`;
    },
  );
}

/**
 * Blocks that can be drawn apart, so that text added at the end redraws only the last.
 * While the reply `isGrowing`, a formula that has not closed is held back as `open`.
 */
export function splitBlocks(text: string, isGrowing: boolean): { blocks: string[]; open: string } {
  const prose = blankRegions(text);
  const unclosed = isGrowing ? openFormulaAt(prose) : text.length;
  const hidden = rewrite(
    text.slice(0, unclosed),
    (part) => part,
    (part) => 'x'.repeat(part.length),
  );
  // An indented line goes on with the list item above it.
  const starts = [0, ...[...hidden.matchAll(/\n[ \t\r]*\n(?=\S)/g)].map((gap) => gap.index + gap[0].length)];
  return {
    blocks: starts.map((start, at) => text.slice(start, starts[at + 1] ?? unclosed)),
    open: text.slice(unclosed),
  };
}

function openFormulaAt(prose: string): number {
  const paragraph = prose.trimEnd().lastIndexOf('\n\n');
  for (const { 0: mark, index } of prose.matchAll(/\\[^]|\$\$|\$(?![\s\d])/g)) {
    if (mark === '$$' || (index > paragraph && ['$', '\\(', '\\['].includes(mark))) return index;
  }
  return prose.length;
}
