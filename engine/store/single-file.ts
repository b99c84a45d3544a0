import { lineEndingOf } from '../files/text-file';

/** Adds a list item to the profile or the notation, above the candidates, the rejected and the revisions. */
export function withLineInForce(text: string, line: string): string {
  const eol = lineEndingOf(text);
  const end = /^## (?:候选|已否决|修订历史|candidate|rejected|revision)/im.exec(text)?.index ?? text.length;
  const head = text.slice(0, end).trimEnd();
  return `${head}${/(?:^|[\r\n])- .*$/.test(head) ? eol : eol + eol}${line}${eol}${end < text.length ? eol + text.slice(end) : ''}`;
}
