/** A line ends in LF, CRLF or a lone CR, as in CommonMark. */

export const LINE_END = /\r\n?|\n/;

/** The text with each lone CR as LF. Every offset is kept, so what is found here can be edited in the original. */
export function withoutLoneReturns(text: string): string {
  return text.includes('\r') ? text.replace(/\r(?!\n)/g, '\n') : text;
}

export function withLineEnds(text: string, ending = '\n'): string {
  return text.replace(/\r\n?|\n/g, ending);
}

/** Each line end, with the spaces around it, becomes one space. */
export function joinLines(text: string): string {
  return /[\r\n]/.test(text) ? text.replace(/\s+/g, (gap) => (/[\r\n]/.test(gap) ? ' ' : gap)) : text;
}
