/** Finds other agents' conversation logs. Nothing here writes. */

import { closeSync, type Dirent, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { LemmaError, messageOf } from '../../engine/errors';
import { workingFolderIn } from '../../engine/sessions/readers/log-head';
import { expandHome } from './home';
import { CLAUDE_NAMING, DSH_NAMING, projectFilter } from './log-projects';

export interface FoundLog {
  /** Absolute. */
  file: string;
  source: 'dsh' | 'claude' | 'codex';
  size: number;
  modified: number;
}

export interface LogListing {
  logs: FoundLog[];
  skipped: { path: string; reason: string }[];
}

export interface LogSearch {
  vaultFolder: string;
  /** Search this dsh home and nothing else. */
  dshHome?: string;
  env: Record<string, string | undefined>;
  home: string;
  /** List the logs of other working folders too. */
  allFolders?: boolean;
}

const DSH_LOG = /^session(?:\.v(\d+))?\.jsonl(?:\.zstd)?$/;
const CODEX_LOG = /^rollout-.*\.jsonl(?:\.zst)?$/;
/** Year, month and day. */
const CODEX_DEPTH = 3;
/** The second size holds a whole zstd block, or a first prompt with an image in it. */
const HEAD_SIZES = [8 * 1024, 1024 * 1024];

/**
 * The logs that may belong to this vault, judged by folder names alone: the caller checks each session's
 * `cwd`. Codex has no folder for each project, so all of its logs are listed; see `workingFolderOf`.
 */
export function findLogs({ vaultFolder, dshHome, env, home, allFolders }: LogSearch): LogListing {
  const found: LogListing = { logs: [], skipped: [] };
  const homeOf = (given: string | undefined, usual: string): string =>
    given?.trim() ? resolve(expandHome(given, home)) : resolve(home, usual);
  const projectsIn = (root: string, naming: typeof DSH_NAMING): string[] =>
    foldersIn(found, root, allFolders ? undefined : projectFilter(vaultFolder, naming));

  const dshSessions = child(homeOf(dshHome ?? env.DSH_HOME, '.dsh'), 'sessions');
  for (const project of projectsIn(dshSessions, DSH_NAMING)) {
    for (const session of foldersIn(found, project)) addDshSession(found, session);
  }
  if (dshHome !== undefined) {
    if (found.logs.length + found.skipped.length === 0 && entriesIn(found, dshSessions).length === 0) {
      found.skipped.push({ path: dshSessions, reason: 'No dsh sessions are kept here. Check the dsh home.' });
    }
    return found;
  }

  const claudeProjects = child(homeOf(env.CLAUDE_CONFIG_DIR, '.claude'), 'projects');
  for (const project of projectsIn(claudeProjects, CLAUDE_NAMING)) addClaudeProject(found, project);

  const codexHome = homeOf(env.CODEX_HOME, '.codex');
  for (const name of ['sessions', 'archived_sessions'])
    addCodexFolder(found, child(codexHome, name), CODEX_DEPTH);
  return found;
}

/** The working folder that a log records, from its first bytes only. */
export function workingFolderOf({ file }: Pick<FoundLog, 'file'>): string | undefined {
  for (const size of HEAD_SIZES) {
    const head = readHead(file, size);
    const folder = workingFolderIn(head, file);
    if (folder !== undefined || head.length < size) return folder;
  }
  return undefined;
}

function readHead(file: string, size: number): Uint8Array {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, 'r');
    const head = new Uint8Array(size);
    return head.subarray(0, readSync(descriptor, head, 0, size, 0));
  } catch (cause) {
    throw new LemmaError('unreadable', `${file} could not be read: ${messageOf(cause)}`, {
      path: file,
      cause,
    });
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** An upgrade leaves the older file beside the new one. */
function addDshSession(found: LogListing, folder: string): void {
  const versions = entriesIn(found, folder).flatMap(({ name }) => {
    const match = DSH_LOG.exec(name);
    const log = match && describe(found, child(folder, name), 'dsh');
    return log ? [{ log, version: Number(match[1] ?? 0) }] : [];
  });
  const [newest] = versions.sort((a, b) => b.version - a.version || b.log.modified - a.log.modified);
  if (newest) found.logs.push(newest.log);
}

function addClaudeProject(found: LogListing, project: string): void {
  for (const entry of entriesIn(found, project)) {
    const path = child(project, entry.name);
    if (entry.name.endsWith('.jsonl')) add(found, path, 'claude');
    else if (mayBeFolder(entry)) {
      const subagents = child(path, 'subagents');
      for (const { name } of entriesIn(found, subagents)) {
        if (/^agent-.*\.jsonl$/.test(name)) add(found, child(subagents, name), 'claude');
      }
    }
  }
}

function addCodexFolder(found: LogListing, folder: string, depth: number): void {
  const entries = entriesIn(found, folder);
  const names = new Set(entries.map(({ name }) => name));
  for (const entry of entries) {
    const path = child(folder, entry.name);
    // A resumed session is unpacked beside its compressed copy, and only the plain one grows.
    const hasPlainCopy = entry.name.endsWith('.zst') && names.has(entry.name.slice(0, -'.zst'.length));
    if (CODEX_LOG.test(entry.name) && !hasPlainCopy) add(found, path, 'codex');
    else if (depth > 0 && mayBeFolder(entry)) addCodexFolder(found, path, depth - 1);
  }
}

/** `path.join` would normalise each of thousands of paths again. */
const child = (folder: string, name: string): string => folder + sep + name;

const mayBeFolder = (entry: Dirent): boolean => entry.isDirectory() || entry.isSymbolicLink();

function entriesIn(found: LogListing, folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    // An agent that is not installed is nothing to report.
    if (code !== 'ENOENT' && code !== 'ENOTDIR')
      found.skipped.push({ path: folder, reason: messageOf(error) });
    return [];
  }
}

function foldersIn(found: LogListing, folder: string, wanted?: (name: string) => boolean): string[] {
  return entriesIn(found, folder)
    .filter((entry) => mayBeFolder(entry) && (wanted?.(entry.name) ?? true))
    .map(({ name }) => child(folder, name));
}

function add(found: LogListing, file: string, source: FoundLog['source']): void {
  const log = describe(found, file, source);
  if (log) found.logs.push(log);
}

function describe(found: LogListing, file: string, source: FoundLog['source']): FoundLog | null {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) found.skipped.push({ path: file, reason: 'This is not a file.' });
    // An empty log is a session that has not begun.
    return stats.isFile() && stats.size > 0
      ? { file, source, size: stats.size, modified: stats.mtimeMs }
      : null;
  } catch (error) {
    found.skipped.push({ path: file, reason: messageOf(error) });
    return null;
  }
}
