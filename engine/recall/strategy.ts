/** Strategy look-up: ways through a difficulty, with proven ones kept apart from mere leads. */
import { hookTexts, readStrategy, strategyTexts, type Strategy } from '../cards/card';
import { asKeyword } from '../cards/field-value';
import { readFrontMatter } from '../cards/frontmatter';
import { LemmaError } from '../errors';
import type { Skipped } from '../files/walk';
import { groupBy } from '../group-by';
import { foldWord, stemWord } from '../text/words';
import type { Vault } from '../vault';
import type { Entry } from './entry';
import { toExcluded, toMatch, type Excluded, type Match } from './match';
import { statusOf, type Status } from './miss';
import type { Hit } from './ranking';
import { checkPage, MOST_RESULTS, search, type Search } from './search';
import { makeSnippet } from './snippet';

export interface StrategyRequest {
  query: string;
  difficulty?: string;
  /** For matches and for candidates, each. */
  limit?: number;
}

export interface StrategyMatch extends Match, Strategy {
  /** The card's own words that answer to the query's. */
  matched: string[];
}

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

const MOST_MATCHED = 6;

export async function findStrategies(
  vault: Vault,
  { query, difficulty, limit = 5 }: StrategyRequest,
): Promise<StrategyResult> {
  if (query.trim() === '') throw new LemmaError('bad_request', 'Describe the difficulty in a few words.');
  checkPage(limit);
  const found = await search(vault, {
    text: query,
    accepts: (entry) => isFor(entry, difficulty),
    offset: 0,
    limit: MOST_RESULTS,
  });
  const take = (candidate: boolean): StrategyMatch[] =>
    found.hits
      .filter((hit) => (hit.entry.card?.status === 'candidate') === candidate)
      .slice(0, limit)
      .map((hit) => toStrategy(hit, found, vault));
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

/** These strategies, whatever their words, less those whose boundary rules the query out. */
export async function strategiesAt(
  vault: Vault,
  { query, difficulty }: StrategyRequest,
  paths: ReadonlySet<string>,
): Promise<Pick<StrategyResult, 'matches' | 'excluded'>> {
  if (paths.size === 0) return { matches: [], excluded: [] };
  const found = await search(vault, {
    text: query,
    browse: true,
    accepts: (entry) => paths.has(entry.path) && isFor(entry, difficulty),
    offset: 0,
    limit: MOST_RESULTS,
  });
  return {
    matches: found.hits.map((hit) => ({ ...toStrategy(hit, found, vault), score: 0, coverage: 0 })),
    excluded: toExcluded(found),
  };
}

function isFor({ kind, card }: Entry, difficulty: string | undefined): boolean {
  return kind === 'strategy' && (!difficulty || card?.difficulty === asKeyword(difficulty));
}

function toStrategy(hit: Hit, found: Search, vault: Vault): StrategyMatch {
  const match = toMatch(hit, found, vault);
  const { fields } = readFrontMatter(found.textOf(hit));
  const strategy = readStrategy(fields);
  const words = [match.title, ...strategyTexts(strategy), ...hookTexts(fields), match.snippet]
    .map((text) => makeSnippet(text, found.query))
    .flatMap(({ text, highlights }) => highlights.map(([start, end]) => text.slice(start, end)))
    // A piece of a formula means nothing on its own.
    .filter((word) => /^[\p{L}\p{N}\s'’-]+$/u.test(word));
  // Chinese has no spaces, so one stretch may be part of another.
  const isPart = (word: string): boolean =>
    /\p{Script=Han}/u.test(word) && words.some((other) => other !== word && other.includes(word));
  const whole = words.filter((word) => !isPart(word));
  const matched = [...groupBy(whole, (word) => stemWord(foldWord(word))).values()].map(([first]) => first!);
  return { ...match, ...strategy, matched: matched.slice(0, MOST_MATCHED) };
}
