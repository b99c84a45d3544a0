/** How much of a query a passage holds, and how far that shows it to be an answer. */
import { FORMULA } from '../text/tokenizer';
import { TURN, type PassageIndex } from './passage-index';
import { holdsAny } from './postings';
import type { Query } from './query';
import { isUnspaced, worthOf, type QueryTerm, type QueryUnit } from './query-terms';

/** What chance seldom gives: the query's words side by side, in the title, as a run of symbols, or from the speaker named. */
const SUPPORT = { pairs: 2, title: 2, formula: 1, speaker: 0.6 };

/** The share of the query, weighted by rarity, that a passage holds. Low coverage marks a coincidence. */
export function coverageOf(index: PassageIndex, query: Query, row: number): number {
  const isTurn = (index.rows.flags[row]! & TURN) !== 0;
  const { first, count } = index.entryOf(row);
  const reach = isTurn ? 2 : 1;
  const holds = ({ postings }: QueryTerm): boolean =>
    holdsAny(postings, Math.max(first, row - reach), Math.min(first + count - 1, row + reach));
  const shareOf = (terms: QueryTerm[]): number =>
    terms.reduce((sum, term) => sum + (holds(term) ? term.idf : 0), 0) /
    terms.reduce((sum, { idf }) => sum + idf, 0);
  const credit = (unit: QueryUnit): number => {
    if (unit.others.some(holds)) return 1;
    const own = !holds(unit.own) ? 0 : isUnspaced(unit) && unit.others.length > 0 ? 0.4 : 1;
    return own === 1 ? 1 : Math.max(own, ...unit.equivalents.map(shareOf));
  };

  let [held, total] = [0, 0];
  for (const unit of query.units) {
    if (isTurn && unit.own.namesSpeaker) continue;
    held += unit.worth * credit(unit);
    total += unit.worth;
  }
  return total > 0 ? held / total : 0;
}

/** What a passage's coverage is multiplied by before it is judged. `title` is its title factor. */
export function supportOf(index: PassageIndex, query: Query, row: number, title: number): number {
  const { pairs, units, speakers } = query;
  const together = pairs.filter(({ postings }) => holdsAny(postings, row, row));
  const formulas = units.filter(({ own }) => own.kind === FORMULA);
  const isNamed = (index.rows.flags[row]! & TURN) !== 0 && speakers.length > 0;
  return (
    1 +
    (SUPPORT.pairs * together.length) / (pairs.length || 1) +
    SUPPORT.title * (title - 1) +
    (SUPPORT.formula * worthOf(formulas)) / (worthOf(units) || 1) +
    (isNamed ? SUPPORT.speaker : 0)
  );
}
