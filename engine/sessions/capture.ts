/** Capture: from conversation logs to episodes. Logs are only ever read. */
import { LemmaError, messageOf } from '../errors';
import { readState, writeState } from '../files/device-state';
import { nameOf, within } from '../files/paths';
import { digest } from '../files/text-file';
import type { Progress } from '../host';
import { canonicalEvent } from '../recall/events';
import { scrub } from '../text/secrets';
import type { Vault } from '../vault';
import { sessionKey } from './episode';
import type { Session } from './model';
import { checkLogSize, readLog } from './readers/read-log';
import { writeEpisode, type Incoming } from './write-episode';

export interface LogSource {
  path: string;
  size: number;
  modified: number;
  /** `null` when a glance shows that the log is another folder's. */
  read: () => Promise<Uint8Array | null>;
  /** The session's working folder relative to the vault, or `null` if it is elsewhere. */
  folderOf?: (session: Session) => string | null;
  readImage?: (file: string, session: Session) => Promise<Uint8Array | null>;
  /** The user named this file, so it is always read, and failing to read it is an error. */
  isNamed?: boolean;
}

export interface SkippedLog {
  path: string;
  line?: number;
  reason: string;
}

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
const COPILOT_FOLDER = /(?:^|\/)copilot-conversations\//i;

const stampOf = (vault: Vault, log: LogSource): string =>
  `${log.size} ${log.modified} ${vault.layout.config.captureSubagents}`;

/** The logs that have changed since the last capture, judged without opening them. */
export async function changedLogs(vault: Vault, logs: readonly LogSource[]): Promise<LogSource[]> {
  const seen = await readState(vault, SEEN);
  return logs.filter((log) => log.isNamed === true || seen.get(digest(log.path)) !== stampOf(vault, log));
}

/** Chats that Obsidian Copilot saved in the vault. */
export async function copilotLogs(vault: Vault, paths: readonly string[]): Promise<LogSource[]> {
  const { layout, host } = vault;
  const chats = paths.filter(
    (path) => COPILOT_FOLDER.test(path) && layout.gate.admits(path) && within(layout.root, path) === null,
  );
  const stats = await host.files.statListed(chats);
  return chats.flatMap((path, at) => {
    const stat = stats[at];
    return stat ? { path, size: stat.size, modified: stat.modified, read: () => host.files.read(path) } : [];
  });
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

/** Where in the vault the session ran; `null` if that is elsewhere or excluded. */
export function admittedFolder(vault: Vault, log: LogSource, session: Session): string | null {
  const folder = log.folderOf ? log.folderOf(session) : '';
  return folder && !vault.layout.gate.admitsFolder(folder) ? null : folder;
}

/** `null` for a log that could not be read, which is then tried again next time. */
export async function sessionsIn(
  log: LogSource,
  skipped: SkippedLog[],
  withEvents = false,
): Promise<Session[] | null> {
  const { path, size, modified } = log;
  try {
    checkLogSize(path, size);
    const bytes = await log.read();
    if (!bytes) return [];
    const { sessions, problems } = readLog(
      bytes,
      { name: nameOf(path.replaceAll('\\', '/')), modified },
      { withEvents },
    );
    for (const { line, message } of problems) skipped.push({ path, line, reason: message });
    if (log.isNamed && problems[0] && sessions.every((session) => session.turns.length === 0)) {
      const { line, message } = problems[0];
      throw new LemmaError('unreadable', `${path}${line ? `, line ${line}` : ''}: ${message}`, {
        path,
        line,
      });
    }
    return sessions;
  } catch (error) {
    if (log.isNamed) throw error;
    skipped.push({ path, reason: messageOf(error) });
    return null;
  }
}
