/**
 * The Markdown that Obsidian is given: the structure of a text, with a numbered slot for each piece of its content.
 * Every mark in it is written here, so it holds nothing to run or load however Obsidian parses it.
 */
import { parse, type Branch, type Piece } from './parse';

export interface Outline {
  markdown: string;
  /** By the number of their slot. */
  pieces: Piece[];
}

/** Real spaces are in the pieces. Those beside a slot only keep marks apart. */
export const SLOT = / ?zq(\d+)qz ?/;
const slot = (at: number): string => `zq${at}qz`;
const EMPTY = slot(0);

const EMPHASIS: Record<string, string> = { strong: '**', em: '_', s: '~~', mark: '==' };
const ALIGNMENT: Record<string, string> = {
  'text-align:left': ':--',
  'text-align:center': ':-:',
  'text-align:right': '--:',
};
const CALLOUT = /^\[!([^\]|\uE000]+)(?:\|[^\]\uE000]*)?\]([+-]?) */;
/** The one word of the text that Obsidian sees. Themes style callouts by it. */
const CALLOUT_TYPE = /^[a-z][a-z-]{0,23}$/;
const TASK = /^\[([ xX])\] +/;

/** `opened` overrides the text on whether a callout is open, by its number among those that fold. */
export function outlineOf(text: string, opened?: ReadonlyMap<number, boolean>): Outline {
  const { blocks, piecesOf } = parse(text);
  const pieces: Piece[] = [''];
  const slots = (content: Piece[]): string => content.map((piece) => slot(pieces.push(piece) - 1)).join('');

  const inline = (branches: Branch[], isOneLine = false): string => {
    const written = branches.map((branch) => {
      const mark = EMPHASIS[branch.token.tag];
      if (mark) return `${EMPTY} ${mark}${inline(branch.children, true)}${mark} ${EMPTY}`;
      return branch.token.type === 'softbreak' && !isOneLine ? '\n' : slots(piecesOf(branch));
    });
    return written.join('') || EMPTY;
  };

  let foldables = 0;
  const quote = (children: Branch[]): string => {
    const [, name, written] = takeOpening(children, CALLOUT) ?? [];
    if (name === undefined) return sequence(children);
    const fold = written && ((opened?.get(foldables++) ?? written === '+') ? '+' : '-');
    const isKnown = CALLOUT_TYPE.test(name.toLowerCase());
    const { children: words } = children[0]!;
    const lineEnd = words.findIndex(({ token }) => token.tag === 'br');
    const title = words
      .splice(0, lineEnd < 0 ? words.length : lineEnd + 1)
      .filter(({ token }) => token.tag !== 'br');
    const hasTitle = title.length > 1 || title[0]!.token.content !== '';
    const heading = hasTitle ? inline(title, true) : isKnown ? '' : slots([name]);
    const body = sequence(words.length > 0 ? children : children.slice(1));
    return `[!${isKnown ? name.toLowerCase() : 'note'}]${fold} ${heading}`.trimEnd() + `\n${body}`;
  };

  const list = ({ token, children: items }: Branch): string => {
    const start = Number(token.attrGet('start') ?? 1);
    const isLoose = items.some(({ children }) =>
      children.some(({ token: own }) => own.tag === 'p' && !own.hidden),
    );
    const written = items.map(({ children }, at) => {
      const marker = (token.tag === 'ol' ? `${start + at}. ` : '- ').padEnd(4);
      const state = takeOpening(children, TASK)?.[1];
      const box = state === undefined ? '' : state === ' ' ? '[ ] ' : '[x] ';
      return marker + box + (sequence(children) || EMPTY).replaceAll('\n', `\n${' '.repeat(marker.length)}`);
    });
    return written.join(isLoose ? '\n\n' : '\n');
  };

  const table = (sections: Branch[]): string => {
    const rows = sections.flatMap(({ children }) => children);
    const lines = rows.map((row) => row.children.map((cell) => inline(cell.children, true)));
    const rule = rows[0]!.children.map(({ token }) => ALIGNMENT[String(token.attrGet('style'))] ?? '---');
    return [lines[0]!, rule, ...lines.slice(1)].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
  };

  const block = (branch: Branch): string => {
    const { token, children } = branch;
    if (token.tag === 'p') return inline(children);
    if (/^h\d$/.test(token.tag)) return `${'#'.repeat(Number(token.tag[1]))} ${inline(children, true)}`;
    if (token.tag === 'hr') return '***';
    if (token.tag === 'blockquote') return quote(children).replace(/^/gm, '> ');
    if (token.tag === 'table') return table(children);
    return isList(branch) ? list(branch) : slots(piecesOf(branch));
  };

  /** A blank line before a nested list would loosen the list around it. */
  const sequence = (branches: Branch[]): string =>
    branches
      .map((branch, at) => {
        const gap = branches[at - 1]?.token.hidden && isList(branch) ? '\n' : '\n\n';
        return (at > 0 ? gap : '') + block(branch);
      })
      .join('');

  return { markdown: sequence(blocks), pieces };
}

function isList({ token: { tag } }: Branch): boolean {
  return tag === 'ul' || tag === 'ol';
}

/** Takes a marker off the start of the first paragraph. */
function takeOpening([first]: Branch[], marker: RegExp): RegExpExecArray | null {
  const token = first?.token.tag === 'p' ? first.children[0]?.token : undefined;
  const found = token?.type === 'text' ? marker.exec(token.content) : null;
  if (found) token!.content = token!.content.slice(found[0].length);
  return found;
}
