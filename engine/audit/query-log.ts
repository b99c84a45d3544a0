/**
 * How well recall serves, from this device's latest queries. A query is kept as a salted hash. Its words, masked,
 * are kept only once it has missed twice, which is when they are needed.
 */
import * as z from 'zod/mini';
import { readState, writeState } from '../files/device-state';
import { Queue } from '../files/queue';
import { digest } from '../files/text-file';
import { recall, type RecallRequest, type RecallResult } from '../recall/recall';
import { DAY_MS } from '../text/dates';
import { scrub } from '../text/secrets';
import { bareWords } from '../text/words';
import type { Vault } from '../vault';
import { groupBy } from '../group-by';

const STATE = 'queries';
const KEPT = 500;
const LONGEST_QUERY = 200;
const HIGH_MISS_SHARE = 0.3;
const ENOUGH_QUERIES = 10;

const LOG = z.object({
  erasures: z.string(),
  wordlessUntil: z.number(),
  queries: z.array(
    z.object({ key: z.string(), missed: z.boolean(), ms: z.number(), text: z.optional(z.string()) }),
  ),
});
type QueryLog = z.infer<typeof LOG>;

export interface Fitness {
  queries: number;
  /** Of queries with no match or only weak ones. */
  missShare: number;
  missesAreHigh: boolean;
  neverFound: { query: string; times: number }[];
  medianMs: number;
  p95Ms: number;
}

const writes = new Queue();

async function readLog(vault: Vault): Promise<QueryLog> {
  const stored = LOG.safeParse(Object.fromEntries(await readState(vault, STATE))).data;
  const erasures = vault.erasures.signature;
  if (stored?.erasures === erasures) return stored;
  // People search for what they have just erased, to see that it is gone. That must not write it down again.
  return { erasures, wordlessUntil: erasures === '' ? 0 : vault.host.now() + DAY_MS, queries: [] };
}

/** Never fails: a vault that cannot be written is reported by the audit, and recall must go on. */
export function logQuery(vault: Vault, { query, status }: RecallResult, ms: number): Promise<void> {
  const { host, layout } = vault;
  if (!layout.config.queryLog || host.scope || query.trim() === '') return Promise.resolve();
  const append = async (): Promise<void> => {
    const log = await readLog(vault);
    const masked = scrub(query);
    const [key, missed] = [digest(`${host.device}\n${bareWords(masked)}`), status !== 'found'];
    const keepsWords =
      missed &&
      host.now() >= log.wordlessUntil &&
      log.queries.some((earlier) => earlier.key === key && earlier.missed);
    const text = keepsWords ? masked.trim().slice(0, LONGEST_QUERY) : undefined;
    const queries = [...log.queries, { key, missed, ms: Math.round(ms), text }].slice(-KEPT);
    await writeState(vault, STATE, new Map(Object.entries({ ...log, queries })));
  };
  return writes.run(append).catch(() => undefined);
}

export async function timedRecall(vault: Vault, request: RecallRequest): Promise<[RecallResult, ms: number]> {
  const start = vault.host.now();
  return [await recall(vault, request), vault.host.now() - start];
}

/** A further page is the same question, and is not logged again. */
export async function loggedRecall(vault: Vault, request: RecallRequest): Promise<RecallResult> {
  const [result, ms] = await timedRecall(vault, request);
  if (!request.offset) await logQuery(vault, result, ms);
  return result;
}

/** `null` with no queries. With the log switched off, what it still holds is dropped. */
export async function fitnessOf(vault: Vault): Promise<Fitness | null> {
  const { queries } = await readLog(vault);
  if (queries.length === 0) return null;
  if (!vault.layout.config.queryLog) return writeState(vault, STATE, new Map()).then(() => null);
  const times = queries.map(({ ms }) => ms).sort((a, b) => a - b);
  const rank = (share: number): number => times[Math.ceil(share * times.length) - 1]!;
  const missShare = queries.filter(({ missed }) => missed).length / queries.length;
  const neverFound = [...groupBy(queries, ({ key }) => key).values()].flatMap((asked) => {
    const query = asked.at(-1)!.text;
    return query && asked.every(({ missed }) => missed) ? { query, times: asked.length } : [];
  });
  return {
    queries: queries.length,
    missShare,
    missesAreHigh: queries.length >= ENOUGH_QUERIES && missShare >= HIGH_MISS_SHARE,
    neverFound: neverFound.sort((a, b) => b.times - a.times).slice(0, 5),
    medianMs: rank(0.5),
    p95Ms: rank(0.95),
  };
}
