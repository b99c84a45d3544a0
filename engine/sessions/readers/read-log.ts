import { LemmaError } from '../../errors';
import type { Session } from '../model';
import { isClaudeRow, readClaude } from './claude';
import { isCodexRow, readCodex } from './codex';
import { isCopilotNote, readCopilot } from './copilot';
import { isDshRow, readDsh } from './dsh';
import { checkLogSize, type LogFile, type LogProblem, type Reader } from './reader';
import { filledLines, parseRow, type Row } from './rows';
import { isTranscriptRow, readTranscript } from './transcript';
import { decompressLog, isZstd } from './zstd';

export { checkLogSize, LOG_SIZE_LIMIT, type LogFile, type LogProblem } from './reader';

const JSON_ARRAY = /^\s*\[\s*\{/;

/** The transcript is first because its rows may carry any other keys. */
const ROW_FORMATS: [recognises: (row: Row) => boolean, read: Reader][] = [
  [isTranscriptRow, readTranscript],
  [isDshRow, readDsh],
  [isCodexRow, readCodex],
  [isClaudeRow, readClaude],
];

/**
 * The conversations in a log of any supported format, which is told from the content alone.
 * A row that cannot be used is a problem, and the rest are still read. Secrets are not yet masked.
 * An image's `file` is absolute, or relative to the log's folder (dsh) or the session's `cwd` (Codex).
 *
 * @throws LemmaError `unreadable` or `too_large`, when the file as a whole cannot be used.
 */
export function readLog(
  bytes: Uint8Array,
  file: LogFile,
  { withEvents = false } = {},
): { sessions: Session[]; problems: LogProblem[] } {
  const problems: LogProblem[] = [];
  const text = logText(bytes, file.name, problems);
  const read = readerFor(text);
  if (!read)
    throw new LemmaError('unreadable', `${file.name} ${whyUnread(text, problems)}`, { path: file.name });
  return { sessions: read({ text, file, problems, withEvents }), problems };
}

/** The text in which line numbers count. */
export function logText(bytes: Uint8Array, name: string, problems: LogProblem[] = []): string {
  checkLogSize(name, bytes.length);
  return decodeLog(isZstd(bytes) ? decompressLog(bytes, name, problems) : bytes, name);
}

function decodeLog(bytes: Uint8Array, name: string): string {
  try {
    // Streaming holds back a last character that a live log has only half written.
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes, { stream: true }).replace(/\r\n?/g, '\n');
  } catch (cause) {
    throw new LemmaError('unreadable', `${name} is not UTF-8 text. Save it again as UTF-8.`, {
      path: name,
      cause,
    });
  }
}

function readerFor(text: string): Reader | undefined {
  // A saved chat may quote rows of any other format.
  if (!/^\s*\{/.test(text) && isCopilotNote(text)) return readCopilot;
  if (JSON_ARRAY.test(text)) return undefined;
  for (const { source } of filledLines(text)) {
    const row = parseRow(source);
    const format = row && ROW_FORMATS.find(([recognises]) => recognises(row));
    if (format) return format[1];
  }
  return undefined;
}

function whyUnread(text: string, problems: LogProblem[]): string {
  if (problems.length > 0) return 'is damaged: its compressed data cannot be read.';
  if (text.trim() === '') return 'is empty, or ends before its first row.';
  if (JSON_ARRAY.test(text)) return 'is a JSON array. Put one object on each line, with no commas between.';
  if (text.includes('\0')) return 'is not UTF-8 text. Save it again as UTF-8.';
  return (
    'is not a dsh, Claude Code or Codex log, nor a chat saved by Copilot. Any other conversation needs ' +
    'one JSON object on each line, with "id", "session", "date", "speaker" and "text".'
  );
}
