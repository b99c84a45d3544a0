/** What the last audit on this device found: enough to tell new from known, draw the trend and brief a model. */
import * as z from 'zod/mini';
import { readState, writeState } from '../files/device-state';
import { localDay } from '../text/dates';
import type { Vault } from '../vault';
import { CHECK_IDS, dismissalOf, isToDo, stepOf, type Finding } from './finding';

const STATE = 'audit';
const TREND_DAYS = 60;

const LEDGER = z.object({
  day: z.string(),
  open: z.array(
    z.object({
      key: z.string(),
      check: z.enum(CHECK_IDS),
      step: z.string(),
      path: z.string(),
      firstSeen: z.string(),
      checksum: z.optional(z.number()),
    }),
  ),
  trend: z.array(z.object({ day: z.string(), count: z.number() })),
});
export type Ledger = z.infer<typeof LEDGER>;

export async function readLedger(vault: Vault): Promise<Ledger> {
  const stored = LEDGER.safeParse(Object.fromEntries(await readState(vault, STATE)));
  return stored.data ?? { day: '', open: [], trend: [] };
}

/** How many things the last audit left to do, without auditing again. */
export async function knownStepCount(vault: Vault): Promise<number> {
  const { open } = await readLedger(vault);
  const standing = open.filter((item) => vault.log.about('dismissed', dismissalOf(item)).length === 0);
  return new Set(standing.map(({ step }) => step)).size;
}

/** Marks each finding as new or known, and gives the ledger that follows. */
export function enter(vault: Vault, earlier: Ledger, findings: readonly Finding[]): Ledger {
  const day = localDay(vault.host.now());
  const known = new Map(earlier.open.map(({ key, firstSeen }) => [key, firstSeen]));
  const open = findings.filter(isToDo).map((finding) => {
    const { key, check, path } = finding;
    const firstSeen = known.get(key) ?? day;
    Object.assign(finding, { isNew: !known.has(key), firstSeen });
    return {
      key,
      check,
      step: stepOf(finding),
      path,
      firstSeen,
      checksum: vault.catalog.index.get(path)?.checksum,
    };
  });
  const trend = [...earlier.trend.filter((point) => point.day < day), { day, count: open.length }];
  return { day, open, trend: trend.slice(-TREND_DAYS) };
}

export function writeLedger(vault: Vault, ledger: Ledger): Promise<void> {
  return writeState(vault, STATE, new Map(Object.entries(ledger)));
}
