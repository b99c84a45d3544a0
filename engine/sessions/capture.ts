/** Capture: from conversation logs to episodes. Logs are only ever read. */
import { LemmaError } from '../errors';
import { readState, writeState } from '../files/device-state';
import { digest } from '../files/text-file';
import type { Progress } from '../host';
import { canonicalEvent } from '../recall/events';
import { scrub } from '../text/secrets';
import type { Vault } from '../vault';
import { sessionKey } from './episode';
import { admittedFolder, sessionsIn, type LogSource, type SkippedLog } from './log-source';
import { writeEpisode, type Incoming } from './write-episode';

export interface CaptureResult {
  /** Those that gained a message. */
  sessions: number;
  messages: number;
  skipped: SkippedLog[];
  /** The label given to new episodes, after merging with a near-duplicate. */
  event?: string;
}

const SEEN = 'logs-seen';
/** Sessions for each turn at the lock, so that other writers never wait long. */
const BATCH = 40;

const stampOf = (vault: Vault, log: LogSource): string =>
  `${log.size} ${log.modified} ${vault.layout.config.captureSubagents}`;

/** The logs that have changed since the last capture, judged without opening them. */
export async function changedLogs(vault: Vault, logs: readonly LogSource[]): Promise<LogSource[]> {
  const seen = await readState(vault, SEEN);
  return logs.filter((log) => log.isNamed === true || seen.get(digest(log.path)) !== stampOf(vault, log));
}

export async function capture(
  vault: Vault,
  logs: readonly LogSource[],
  options: { event?: string; progress?: Progress } = {},
): Promise<CaptureResult> {
  const result: CaptureResult = { sessions: 0, messages: 0, skipped: [] };
  await vault.layout.recheck();
  const changed = await changedLogs(vault, logs);
  if (changed.length === 0) return result;
  await vault.sweep();
  if (options.event) result.event = canonicalEvent(vault.catalog.index, scrub(options.event));

  const parts = new Map<string, string[]>();
  for (const { session, path } of vault.catalog.index.all().sort((a, b) => (a.time ?? 0) - (b.time ?? 0))) {
    if (session) parts.set(session, [...(parts.get(session) ?? []), path]);
  }
  const seen = await readState(vault, SEEN);
  const waiting: { incoming: Incoming; log: LogSource }[] = [];
  const writeBatch = (): Promise<void> =>
    vault.store.transact(async (draft) => {
      for (const { incoming, log } of waiting.splice(0, BATCH)) {
        const key = sessionKey(incoming.session);
        if (!parts.has(key)) parts.set(key, []);
        const added = await writeEpisode(vault, draft, incoming, parts.get(key)!).catch((error: unknown) => {
          // An episode that cannot be read holds back its own session alone.
          if (!(error instanceof LemmaError) || !['unreadable', 'too_large'].includes(error.code))
            throw error;
          result.skipped.push({ path: log.path, reason: error.message });
          seen.delete(digest(log.path));
          return 0;
        });
        if (added > 0) result.sessions++;
        result.messages += added;
        await vault.host.breathe();
      }
    });

  for (const [done, log] of changed.entries()) {
    options.progress?.(done, changed.length);
    const sessions = await sessionsIn(log, result.skipped);
    if (sessions && !log.isNamed) seen.set(digest(log.path), stampOf(vault, log));
    for (const session of sessions ?? []) {
      const folder = admittedFolder(vault, log, session);
      if (folder === null) continue;
      if (session.subagent && !vault.layout.config.captureSubagents) {
        if (log.isNamed)
          result.skipped.push({
            path: log.path,
            reason: 'This is a sub-agent. Set captureSubagents in config.md to keep it.',
          });
        continue;
      }
      const readImage = async (file: string): Promise<Uint8Array | null> =>
        (await log.readImage?.(file, session)) ?? null;
      waiting.push({ log, incoming: { session, folder, event: result.event, readImage } });
    }
    while (waiting.length >= BATCH) await writeBatch();
    await vault.host.breathe();
  }
  if (waiting.length > 0) await writeBatch();
  options.progress?.(changed.length, changed.length);
  await writeState(vault, SEEN, seen);
  return result;
}
