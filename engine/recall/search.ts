/** Ranks, then reads the files behind the hits, so that nothing changed, deleted or excluded is ever shown. */
import { LemmaError } from '../errors';
import { rated } from '../learning/playbook/record';
import { bareWords } from '../text/words';
import type { Vault } from '../vault';
import type { Entry } from './entry';
import { priorOf } from './prior';
import { checkQuery, readQuery, type Query } from './query';
import { rank, type Hit, type Ranking, type RankRequest } from './ranking';

export interface SearchRequest extends Pick<RankRequest, 'accepts' | 'favours' | 'offset' | 'limit'> {
  text: string;
  /** Without words, list what the filters accept. */
  browse?: boolean;
  asTyped?: boolean;
  /** The caller has just run `ensureFresh`. */
  isFresh?: boolean;
}

export interface Search extends Ranking {
  query: Query | null;
  textOf: (hit: Hit) => string;
}

export const MOST_RESULTS = 1000;
/** For the one question that the user said a card does not fit. */
const DISMISSED = 0.4;
const ATTEMPTS = 5;

export function checkPage(limit: number, offset = 0): void {
  if (!Number.isInteger(limit) || limit < 1 || limit > MOST_RESULTS) {
    throw new LemmaError('bad_request', `The limit must be a whole number from 1 to ${MOST_RESULTS}.`);
  }
  if (!Number.isInteger(offset) || offset < 0) {
    throw new LemmaError('bad_request', 'The offset must be a whole number from 0 up.');
  }
}

export async function search(vault: Vault, request: SearchRequest): Promise<Search> {
  const { text, accepts, favours, offset, limit } = request;
  checkQuery(text);
  checkPage(limit, offset);
  if (!request.isFresh) await vault.ensureFresh();
  const { catalog, log } = vault;
  const now = vault.host.now();
  const question = bareWords(text);
  const prior = ({ card, path }: Entry): number => {
    if (!card) return 1;
    return (
      priorOf(rated(log, card), log.usesOf(card, path), now) *
      (log.isDismissed(card, question) ? DISMISSED : 1)
    );
  };

  for (let attempt = 1; ; attempt++) {
    const query = request.browse ? null : readQuery(catalog.index, text, request.asTyped);
    const ranking = rank(catalog.index, { text, query, accepts, prior, favours, offset, limit });
    const entries = [
      ...new Set([...ranking.hits, ...ranking.excluded.map(({ hit }) => hit)].map((hit) => hit.entry)),
    ];
    const texts = new Map(
      await Promise.all(entries.map(async (entry) => [entry, await catalog.textOf(entry)] as const)),
    );
    const stale = entries.filter((entry) => texts.get(entry) === null).map((entry) => entry.path);
    if (stale.length === 0 || attempt === ATTEMPTS) {
      // A file that is being rewritten faster than it can be read is left for the next query.
      const isCurrent = (hit: Hit): boolean => texts.get(hit.entry) !== null;
      const excluded = ranking.excluded.filter(({ hit }) => isCurrent(hit));
      return {
        ...ranking,
        hits: ranking.hits.filter(isCurrent),
        excluded,
        query,
        textOf: (hit) => texts.get(hit.entry)!,
      };
    }
    await catalog.update(stale);
    // A file that has gone may have moved, and a second surprise suggests many more.
    if (attempt === 2 || stale.some((path) => !catalog.index.get(path))) await vault.sweep();
  }
}
