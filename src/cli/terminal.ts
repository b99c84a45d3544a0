import { withLineEnds } from '../../engine/text/line-ends';
const coloured = process.stdout.isTTY && process.stdout.hasColors();

/** A note must not be able to move the cursor or retitle the window. */
export function printable(text: string): string {
  return withLineEnds(text).replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');
}

export function bold(text: string): string {
  return coloured ? `\x1b[1m${printable(text)}\x1b[22m` : printable(text);
}

export function dim(text: string): string {
  return coloured ? `\x1b[2m${printable(text)}\x1b[22m` : printable(text);
}

export function highlighted(text: string, spans: readonly [number, number][]): string {
  let [shown, at] = ['', 0];
  for (const [start, end] of spans) {
    shown += printable(text.slice(at, start)) + bold(text.slice(start, end));
    at = end;
  }
  return shown + printable(text.slice(at));
}
