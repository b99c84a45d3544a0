/** JSON Lines, and forgiving access to rows whose shape another program decides. */

import { lineEnd } from '../../text/scanner';
import type { LogText } from './reader';

export type Row = Record<string, unknown>;

function isRow(value: unknown): value is Row {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export const asRow = (value: unknown): Row => (isRow(value) ? value : {});

export const asArray = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const asRows = (value: unknown): Row[] => asArray(value).filter(isRow);

export const asNumber = (value: unknown): number | undefined =>
  typeof value === 'number' ? value : undefined;

/** A name or an id, which people also write as a number. Blank counts as absent. */
export function asLabel(value: unknown): string | undefined {
  return typeof value === 'string' || typeof value === 'number'
    ? String(value).trim() || undefined
    : undefined;
}

export function parseRow(source: string): Row | null {
  if (!source.startsWith('{')) return null;
  try {
    return asRow(JSON.parse(source));
  } catch {
    return null;
  }
}

/** The lines that are not blank. Trimming also drops the byte order marks of files joined together. */
export function* filledLines(text: string): Generator<{ source: string; line: number; ended: boolean }> {
  for (let start = 0, line = 1; start < text.length; line++) {
    const end = lineEnd(text, start);
    const source = text.slice(start, end).trim();
    if (source) yield { source, line, ended: end < text.length };
    start = end + 1;
  }
}

interface RowOptions {
  /** An agent may be half way through writing the last line. */
  live?: boolean;
  /** Spots rows that cannot hold dialogue. They are most of a log, and parsing them most of the cost. */
  skip?: (source: string) => boolean;
}

export function* rowsOf(
  log: LogText,
  { live, skip }: RowOptions = {},
): Generator<{ row: Row; line: number }> {
  for (const { source, line, ended } of filledLines(log.text)) {
    if (source.endsWith('}') && skip?.(source)) continue;
    const row = parseRow(source);
    if (row) yield { row, line };
    else if (ended || !live) {
      log.problems.push({ line, message: 'This line is not a whole JSON object, so it was left out.' });
    }
  }
}
