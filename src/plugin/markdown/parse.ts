/** Untrusted Markdown as a tree of blocks, with its formulas and wikilinks set aside. It knows no HTML. */
import MarkdownIt, { type StateInline, type Token } from 'markdown-it';
import { findLinks } from '../../../engine/text/links';
import { formulaOf, isMath, rewrite } from '../../../engine/text/scanner';
import { withSurplusBarsEscaped } from './table-rows';

/** Content, as opposed to the structure around it. */
export type Piece =
  | string
  | { kind: 'formula'; source: string; display: boolean }
  | { kind: 'code'; text: string }
  | { kind: 'code-block'; text: string; language: string }
  | { kind: 'link'; target: string; heading: string; label: Piece[] }
  | { kind: 'web-link'; address: string; label: Piece[] }
  | { kind: 'image'; name: string }
  | { kind: 'break' };

export interface Branch {
  token: Token;
  children: Branch[];
}

export interface Parsed {
  blocks: Branch[];
  piecesOf: (branch: Branch) => Piece[];
}

/** Private-use characters stand in for formulas and wikilinks, which the parser would take apart. */
const HELD = /\uE000(\d+)\uE001/g;
/** Models often leave the dollar signs off these. */
const ENVIRONMENT =
  /^\\begin\{((?:align|equation|gather|multline)\*?)\}(?:(?!\\begin\{\1\})[^])*?\\end\{\1\}/gm;
const WIDE = /[\u2e80-\u9fff\uff00-\uffef]/;
let parser: InstanceType<typeof MarkdownIt> | undefined;

export function parse(text: string): Parsed {
  const held: { source: string; piece: Piece }[] = [];
  const hold = (source: string, piece: Piece): string => `\uE000${held.push({ source, piece }) - 1}\uE001`;
  const safe = text.replace(/[\uE000\uE001]/g, '');
  const prepared = rewrite(
    safe,
    (prose) =>
      prose
        // The only fences left in prose are those of admonitions.
        .replace(/^`{3,}.*$/gm, '')
        .replace(ENVIRONMENT, (source) => hold(source, { kind: 'formula', source, display: true }))
        .replace(/<br ?\/?>/gi, (source) => hold(source, { kind: 'break' }))
        .replace(/!?\[\[[^[\]\n]+\]\]/g, (source) => hold(source, wikilink(source))),
    (source, region) => {
      if (!isMath(region)) return region.kind === 'comment' ? '' : source;
      const formula = formulaOf(safe, region);
      return hold(source, { kind: 'formula', source: formula, display: region.kind === 'display-math' });
    },
  );
  const verbatim = (content: string): string =>
    content.replace(HELD, (_, at: string) => held[Number(at)]?.source ?? '');

  const piecesOf = ({ token, children }: Branch): Piece[] => {
    const { type, tag, content, info } = token;
    if (type === 'code_inline') return [{ kind: 'code', text: verbatim(content) }];
    if (tag === 'code')
      return [{ kind: 'code-block', text: verbatim(content), language: /\S*/.exec(info.trim())![0] }];
    if (tag === 'br') return [type === 'softbreak' ? ' ' : { kind: 'break' }];
    if (tag === 'img') return [{ kind: 'image', name: verbatim(content) || String(token.attrGet('src')) }];
    if (tag === 'a')
      return link(
        verbatim(String(token.attrGet('href')).replace(/%EE%80%8[01]/g, decodeURIComponent)),
        children.flatMap(piecesOf),
      );
    if (type !== 'text') return children.flatMap(piecesOf);
    return content.split(HELD).map((part, at) => (at % 2 === 0 ? part : (held[Number(part)]?.piece ?? '')));
  };
  parser ??= createParser();
  return { blocks: treeOf(parser.parse(withSurplusBarsEscaped(prepared), {})), piecesOf };
}

function createParser(): InstanceType<typeof MarkdownIt> {
  // Blocks are drawn apart, so a definition would serve no link, and a footnote would vanish as one.
  const created = new MarkdownIt({ html: false, linkify: true }).disable('reference');
  created.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
  created.inline.ruler.before('emphasis', 'highlight', highlight);
  created.inline.State = class extends created.inline.State {
    /** Chinese has no space after `**定理：**`, and CommonMark would show the asterisks. A single one may be the star of x*. */
    override scanDelims(start: number, canSplitWord: boolean): ReturnType<StateInline['scanDelims']> {
      const scanned = super.scanDelims(start, canSplitWord);
      const [before, after] = [this.src.charAt(start - 1), this.src.charAt(start + scanned.length)];
      if (!canSplitWord || scanned.length < 2 || !WIDE.test(before + after)) return scanned;
      return { ...scanned, can_open: /\S/.test(after), can_close: /\S/.test(before) };
    }
  };
  return created;
}

function highlight(state: StateInline, isSilent: boolean): boolean {
  const { src, pos, posMax } = state;
  const end = src.startsWith('==', pos) ? src.indexOf('==', pos + 3) : -1;
  if (end < 0 || end + 2 > posMax) return false;
  const inner = src.slice(pos + 2, end);
  if (inner !== inner.trim() || inner.split('`').length % 2 === 0) return false;
  if (!isSilent) {
    state.push('mark_open', 'mark', 1);
    state.push('inline', '', 0).children = state.md.parseInline(inner, {})[0]!.children;
    state.push('mark_close', 'mark', -1);
  }
  state.pos = end + 2;
  return true;
}

function treeOf(tokens: readonly Token[]): Branch[] {
  const levels: Branch[][] = [[]];
  for (const token of tokens) {
    const siblings = levels.at(-1)!;
    if (token.nesting === -1) levels.pop();
    else if (token.type === 'inline')
      for (const branch of treeOf(token.children ?? [])) siblings.push(branch);
    else {
      const children: Branch[] = [];
      siblings.push({ token, children });
      if (token.nesting === 1) levels.push(children);
    }
  }
  return levels[0]!;
}

function wikilink(source: string): Piece {
  const [found] = findLinks(source);
  if (!found) return source;
  const { target, heading, label } = found;
  return { kind: 'link', target, heading, label: [label || target || heading] };
}

function link(address: string, label: Piece[]): Piece[] {
  if (/^https?:/i.test(address)) return [{ kind: 'web-link', address, label }];
  if (/^[a-z][\w+.-]*:/i.test(address)) return label;
  const [target = '', heading = ''] = parser!.normalizeLinkText(address).split('#');
  return [{ kind: 'link', target, heading, label }];
}
