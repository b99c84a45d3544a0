import type { Convention } from '../cards/notation';
import { groupBy } from '../group-by';
import { normalStatement } from '../store/likeness';

/** Groups of adopted notation with one symbol for two meanings, or two symbols for one. */
export function clashesIn(conventions: readonly Convention[]): Convention[][] {
  const inForce = conventions.filter(({ standing, form }) => standing === 'adopted' && form !== 'words');
  const symbolOf = ({ symbol }: Convention): string =>
    symbol
      .replace(/\\vert\b/g, '|')
      .replace(/\\Vert\b/g, '\\|')
      .replace(/[\s$`{}]/g, '');
  const meaningOf = ({ meaning }: Convention): string => normalStatement(meaning);
  return [[symbolOf, meaningOf] as const, [meaningOf, symbolOf] as const].flatMap(([same, differing]) =>
    [...groupBy(inForce, same).values()].filter((group) => new Set(group.map(differing)).size > 1),
  );
}
