/** Strategy look-up: ways through a difficulty, with proven ones kept apart from mere leads. */
import { readStrategy, type Strategy } from '../cards/card';
import { asKeyword } from '../cards/field-value';
import { readFrontMatter } from '../cards/frontmatter';
import { LemmaError } from '../errors';
import type { Skipped } from '../files/walk';
import type { Vault } from '../vault';
import { toExcluded, toMatch, type Excluded, type Match } from './match';
import { statusOf, type Status } from './miss';
import { checkPage, MOST_RESULTS, search } from './search';

export interface StrategyRequest {
  query: string;
  difficulty?: string;
  /** For matches and for candidates, each. */
  limit?: number;
}

export type StrategyMatch = Match & Strategy;

export interface StrategyResult {
  query: string;
  status: Status;
  matches: StrategyMatch[];
  /** Leads that have not yet earned their place. They are not to be cited as established. */
  candidates: StrategyMatch[];
  excluded: Excluded[];
  omitted: number;
  hint?: string;
  skipped: Skipped[];
}

export async function findStrategies(
  vault: Vault,
  { query, difficulty, limit = 5 }: StrategyRequest,
): Promise<StrategyResult> {
  if (query.trim() === '') throw new LemmaError('bad_request', 'Describe the difficulty in a few words.');
  checkPage(limit);
  const found = await search(vault, {
    text: query,
    accepts: (entry) =>
      entry.kind === 'strategy' && (!difficulty || entry.card?.difficulty === asKeyword(difficulty)),
    offset: 0,
    limit: MOST_RESULTS,
  });
  const take = (candidate: boolean): StrategyMatch[] =>
    found.hits
      .filter((hit) => (hit.entry.card?.status === 'candidate') === candidate)
      .slice(0, limit)
      .map((hit) => ({
        ...toMatch(hit, found, vault),
        ...readStrategy(readFrontMatter(found.textOf(hit)).fields),
      }));
  const [matches, candidates, status] = [take(false), take(true), statusOf(found)];
  const hint =
    'No strategy card fits well. Try naming the difficulty rather than the subject, or use recall.';
  return {
    query,
    status,
    matches,
    candidates,
    excluded: toExcluded(found),
    omitted: found.total - matches.length - candidates.length,
    ...(status !== 'found' && { hint }),
    skipped: vault.catalog.skipped,
  };
}
