import { LemmaError } from '../../errors';
import type { Session } from '../model';

export interface LogFile {
  name: string;
  /** Dates a conversation that carries no times of its own. */
  modified: number;
}

export interface LogProblem {
  /** One-based, in the decompressed text. */
  line?: number;
  message: string;
}

/** What every format's reader is given. It adds to `problems` and carries on. */
export interface LogText {
  /** Every line ending is a plain newline. */
  text: string;
  file: LogFile;
  problems: LogProblem[];
  withEvents: boolean;
}

export type Reader = (log: LogText) => Session[];

/** Holds before and after decompression. It is just under the longest string that V8 can make. */
export const LOG_SIZE_LIMIT = 500 * 2 ** 20;

export function checkLogSize(name: string, size: number): void {
  if (size <= LOG_SIZE_LIMIT) return;
  throw new LemmaError(
    'too_large',
    `${name} holds more than the limit of ${LOG_SIZE_LIMIT / 2 ** 20} MB for one log. Split it up.`,
    { path: name },
  );
}

/** The file's name with no folder or extension. */
export function logStem({ name }: LogFile): string {
  return (name.split(/[\\/]/).pop() ?? name).replace(/(?:\.\w+)?(?:\.zstd?)?$/i, '');
}
