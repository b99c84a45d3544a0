/** A conversation log wherever it lies, and the sessions in it. Capture and the clinic both read through here. */
import { LemmaError, messageOf } from '../errors';
import { nameOf, within } from '../files/paths';
import type { Vault } from '../vault';
import type { Session } from './model';
import { readLog } from './readers/read-log';
import { checkLogSize } from './readers/reader';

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
const COPILOT_FOLDER = /(?:^|\/)copilot-conversations\//i;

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
