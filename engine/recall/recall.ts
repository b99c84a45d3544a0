/** Recall: the passages of notes, cards and conversations that best answer a query. */
import { foldTag } from '../cards/document';
import { asKeyword } from '../cards/field-value';
import type { Kind } from '../cards/layers';
import { LemmaError } from '../errors';
import type { Skipped } from '../files/walk';
import type { Vault } from '../vault';
import type { Entry } from './entry';
import { rounded, toExcluded, toMatch, type Excluded, type Match } from './match';
import { explainMiss, statusOf, type Miss, type Status } from './miss';
import { search } from './search';

export interface RecallRequest {
  query?: string;
  limit?: number;
  offset?: number;
  kinds?: readonly Kind[];
  tag?: string;
  operator?: string;
  explain?: boolean;
  /** The last word may be unfinished. */
  asTyped?: boolean;
}

export interface RecallResult {
  query: string;
  status: Status;
  /** `fallback`: no card has the operator, so that filter was dropped. `enumeration`: filters with no words. */
  mode: 'unified' | 'fallback' | 'enumeration';
  matches: Match[];
  excluded: Excluded[];
  /** Matches after this page. */
  omitted: number;
  miss?: Miss;
  skipped: Skipped[];
}

export const DEFAULT_LIMIT = 10;

export async function recall(vault: Vault, request: RecallRequest): Promise<RecallResult> {
  const { query = '', limit = DEFAULT_LIMIT, offset = 0, kinds, asTyped } = request;
  const tag = foldTag(request.tag ?? '');
  const operator = asKeyword(request.operator ?? '');
  const browse = query.trim() === '';
  if (browse && !kinds && !tag && !operator) {
    throw new LemmaError('bad_request', 'Give some words to look for, or a filter such as a tag or a kind.');
  }

  if (operator) await vault.ensureFresh();
  const hasOperator = (entry: Entry): boolean => entry.count > 0 && entry.card?.operator === operator;
  const fallback = operator !== '' && !browse && !vault.catalog.index.all().some(hasOperator);
  const filters: ((entry: Entry) => boolean)[] = [];
  if (kinds)
    filters.push((entry) => kinds.some((kind) => entry.kind === kind || entry.kind === `${kind}-index`));
  if (tag) filters.push((entry) => entry.tags?.some((own) => `/${own}/`.includes(`/${tag}/`)) ?? false);
  if (operator && !fallback) filters.push(hasOperator);
  const accepts = filters.length > 0 ? (entry: Entry) => filters.every((filter) => filter(entry)) : null;

  const found = await search(vault, { text: query, browse, asTyped, accepts, offset, limit });
  const status = statusOf(found);
  const result: RecallResult = {
    query,
    status,
    mode: browse ? 'enumeration' : fallback ? 'fallback' : 'unified',
    matches: found.hits.map((hit) => {
      const match = toMatch(hit, found, vault.log);
      const { relevance, kind, prior } = hit.parts;
      return request.explain
        ? { ...match, explain: { relevance: rounded(relevance), kind: rounded(kind), prior: rounded(prior) } }
        : match;
    }),
    excluded: toExcluded(found),
    omitted: Math.max(0, found.total - offset - found.hits.length),
    skipped: vault.catalog.skipped,
  };
  if (status === 'found') return result;
  const unfiltered =
    accepts && !browse && (await search(vault, { text: query, asTyped, accepts: null, offset: 0, limit: 1 }));
  return {
    ...result,
    miss: explainMiss(vault.catalog.index, found, unfiltered ? statusOf(unfiltered) === 'found' : false),
  };
}
