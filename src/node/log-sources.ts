/** Logs on this machine, in the form that capture takes. */
import { statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { LemmaError } from '../../engine/errors';
import { IMAGE_SIZE_LIMIT } from '../../engine/sessions/images';
import type { LogSource, SkippedLog } from '../../engine/sessions/log-source';
import type { Session } from '../../engine/sessions/model';
import { folderInVault } from './log-projects';
import { findLogs, workingFolderOf } from './logs';

function readImageBeside(log: string): LogSource['readImage'] {
  return async (file, { source, cwd }: Session) => {
    const path = resolve(source === 'codex' && cwd ? cwd : dirname(log), file);
    try {
      const stats = statSync(path);
      return stats.isFile() && stats.size <= IMAGE_SIZE_LIMIT ? await readFile(path) : null;
    } catch {
      return null; // The episode says that an image was there.
    }
  };
}

/** With `dshHome`, only that home is searched. `isCertain` marks logs whose place alone says that they are this vault's. */
export function agentLogs(
  vaultFolder: string,
  dshHome?: string,
  allFolders = false,
): { logs: (LogSource & { isCertain: boolean })[]; skipped: SkippedLog[] } {
  const found = findLogs({ vaultFolder, dshHome, allFolders, env: process.env, home: homedir() });
  const folderOf = ({ cwd }: Session): string | null =>
    folderInVault(cwd, vaultFolder) ?? (allFolders ? '' : null);
  const logs = found.logs.map(({ file, source, size, modified }) => ({
    path: file,
    size,
    modified,
    isCertain: source !== 'codex',
    read: async () => {
      const cwd = source === 'codex' && !allFolders ? workingFolderOf({ file }) : undefined;
      return cwd === undefined || folderInVault(cwd, vaultFolder) !== null ? readFile(file) : null;
    },
    folderOf,
    readImage: readImageBeside(file),
  }));
  return { logs, skipped: found.skipped };
}

/** A file that the user named is captured wherever its session ran. */
export function namedLog(file: string): LogSource {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats || stats.isDirectory()) {
    throw new LemmaError(
      'not_found',
      `${file} is not a file. Give one log or transcript, or use --dsh-home for a folder.`,
    );
  }
  return {
    path: file,
    size: stats.size,
    modified: stats.mtimeMs,
    isNamed: true,
    read: () => readFile(file),
    readImage: readImageBeside(resolve(file)),
  };
}
