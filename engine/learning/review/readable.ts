/** A note's text as plain Markdown. Notes carry HTML, admonitions and block ids, which only their own vault can draw. */
import { HTML_TAG } from '../../text/html';
import { rewrite } from '../../text/scanner';

const ADMONITION = /^(`{3,}|~{3,}) ?ad-([\w-]+)[^\n]*\n([^]*?)^\1[ \t]*$/gm;
const OPTION = /^(?:title|collapse|icon|color): ?.*\n/;
const MARKS: Record<string, string> = { i: '*', em: '*', b: '**', strong: '**', br: ' ' };
const BLOCK_ID = /(?:^|[ \t]+)\^[a-z\d-]+$/gim;

function asCallout(_whole: string, _fence: string, type: string, inside: string): string {
  const title = /^title: ?(.*)/m.exec(inside.slice(0, 300))?.[1] ?? '';
  let body = inside;
  while (OPTION.test(body)) body = body.replace(OPTION, '');
  return `[!${type}] ${title}\n${body.trim()}`.replace(/^/gm, '> ');
}

export function readable(text: string): string {
  const tag = new RegExp(HTML_TAG, 'gi');
  return rewrite(
    text
      .replace(/\r\n?/g, '\n')
      .replace(/%%[^]*?%%/g, '')
      .replace(ADMONITION, asCallout),
    (prose) =>
      prose.replace(tag, (found) => MARKS[/\w+/.exec(found)![0].toLowerCase()] ?? '').replace(BLOCK_ID, ''),
    (part, { kind }) => (kind === 'comment' ? '' : part),
  ).trim();
}
