/** The lines of a log that a finding points at, with secrets masked. */
import { LemmaError, notFound } from '../../errors';
import type { Vault } from '../../vault';
import type { LogSource } from '../log-source';
import { logText } from '../readers/read-log';
import { quote } from './visit';

export const PAGE_OF_LINES = 200;
const LONGEST_LINE = 2000;

export interface Evidence {
  path: string;
  /** `cut` counts the characters left off a long line. */
  lines: { line: number; text: string; cut: number }[];
  /** Lines after this page. */
  omitted: number;
}

/** Only a log that was found, or a file of the vault that may be read. */
async function linesOf(vault: Vault, logs: readonly LogSource[], path: string): Promise<string[]> {
  const log = logs.find((candidate) => candidate.path === path);
  const bytes = await (log ? log.read() : vault.host.files.read(await vault.layout.admit(path)));
  if (!bytes) throw notFound(path);
  return logText(bytes, path).replace(/\n$/, '').split('\n');
}

function page(path: string, all: readonly string[], wanted: readonly number[], limit: number): Evidence {
  const lines = wanted.slice(0, limit).map((line) => {
    const whole = all[line - 1] ?? '';
    return { line, text: quote(whole, LONGEST_LINE), cut: Math.max(0, whole.length - LONGEST_LINE) };
  });
  return { path, lines, omitted: wanted.length - lines.length };
}

export async function readLines(
  vault: Vault,
  logs: readonly LogSource[],
  path: string,
  wanted: readonly number[],
  limit: number,
): Promise<Evidence> {
  return page(path, await linesOf(vault, logs, path), wanted, limit);
}

export async function readLocator(
  vault: Vault,
  logs: readonly LogSource[],
  locator: string,
  offset = 0,
  limit = PAGE_OF_LINES,
): Promise<Evidence> {
  const [, path, from, to = from] = /^(.+)#L([1-9]\d*)(?:-L(\d+))?$/.exec(locator.trim()) ?? [];
  if (!path) throw new LemmaError('bad_request', `"${locator}" is not a locator, such as FILE#L10-L20.`);
  const all = await linesOf(vault, logs, path);
  const wanted = all.map((_, at) => at + 1).slice(Number(from) - 1 + offset, Number(to));
  return page(path, all, wanted, limit);
}
