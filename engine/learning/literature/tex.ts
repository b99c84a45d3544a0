/** A BibTeX value as one line of plain words, with its formulas kept as formulas. */
import { parse } from '@citation-js/plugin-bibtex/lib/input/value.js';
import { rewrite } from '../../text/scanner';
import { scrub } from '../../text/secrets';

const BODY = String.raw`((?:\\[^]|[^$\\]){1,2000}?)`;
const GROUP = String.raw`((?:[^{}]|\{[^{}]*\}){1,2000})`;
const TOKEN = new RegExp(
  String.raw`\$\$${BODY}\$\$|\$${BODY}\$(?!\d)|\\\(${BODY}\\\)|\\ensuremath\{${GROUP}\}|(\\math[a-z]+\{[^{}]*\})` +
    String.raw`|\\vphantom\{\\[{}]\}|\\[~^]\{\}|\\[a-zA-Z]+ *|\\[^]|\$|[\uE000\uE001]`,
  'g',
);
const ACCENTED = /\{\\[^{}]{1,5}(?:\{[^{}]{1,3}\})?\}|\\\S\{[a-z]\}|\\[^a-z\s][a-z]/gi;
const SHIELDED = /\uE000(\d+)\uE001/g;
/** What the parser would leave as a command. */
const WORDS = new Map(
  Object.entries({
    aa: 'å',
    AA: 'Å',
    TeX: 'TeX',
    LaTeX: 'LaTeX',
    cprime: '′',
    dots: '…',
    ldots: '…',
    slash: '/',
    S: '§',
    '~{}': '\\textasciitilde{}',
    '^{}': '\\textasciicircum{}',
    ...Object.fromEntries(['', ',', ';', '\\', 'par', 'quad', 'newline'].map((name) => [name, ' '])),
    ...Object.fromEntries(
      ['-', '/', '!', '@', 'relax', 'protect', 'mbox', 'text', 'textnormal'].map((name) => [name, '']),
    ),
  }),
);
const MARKUP = /<\/?(?:i|b|em|p|su[bp]|scp|span|jats:\w+)(?: (?:class|style)="[^"]*")?>/g;

/** The parser would flatten a formula to a few Unicode signs, so it is shown a number in its place. */
function shielded(tex: string, formulas: string[]): string {
  return tex.replace(TOKEN, (token, ...groups: (string | undefined)[]) => {
    const formula = groups.slice(0, 5).find(Boolean)?.trim();
    if (formula) return `\uE000${formulas.push(`$${formula}$`) - 1}\uE001`;
    if (token[0] === '$') return token.replaceAll('$', '\\$');
    if (token[0] !== '\\' || token.startsWith('\\vphantom{')) return '';
    return WORDS.get(token.slice(1).trimEnd()) ?? token;
  });
}

/** Nothing in a library may become a link, an embed, a comment, code or HTML. */
function inert(prose: string): string {
  return prose
    .replace(/\[\[([^[\]]*)\]\]/g, '⟦$1⟧')
    .replace(/\[(?=\[)|!(?=\[)|<(?=[a-z!/?%])|%(?=%)/gi, '$& ');
}

function finished(text: string, formulas: readonly string[]): string {
  const words = text
    .replace(MARKUP, '')
    .replace(/ı(?=\p{M})/gu, 'i')
    .replace(SHIELDED, (_, at: string) => formulas[Number(at)]!)
    .replaceAll('`', '‘')
    .replaceAll('<!--', '< !--')
    .replace(/\s+/g, ' ');
  return scrub(rewrite(words.normalize('NFC'), inert)).trim();
}

export function texText(tex = ''): string {
  const formulas: string[] = [];
  const safe = shielded(tex, formulas);
  try {
    return finished(/[\\{~]|--|``|''/.test(safe) ? parse(safe, 'title') : safe, formulas);
  } catch {
    // TeX that the parser cannot follow is still the title.
    return finished(safe.replace(/[{}]/g, ''), formulas);
  }
}

/** Each as "Family, Given". */
export function texNames(tex = ''): string[] {
  if (tex.trim() === '') return [];
  const formulas: string[] = [];
  // The parser tells a first name from a "von" by its first plain letter, so it is given the accented ones as plain.
  const plain = tex.trim().replace(ACCENTED, (part) => {
    const letter = texText(part);
    return /^\p{L}$/u.test(letter) ? letter : part;
  });
  try {
    return parse(shielded(plain, formulas), 'author').flatMap(({ prefix, family, suffix, given }) => {
      const parts = [[prefix, family].filter(Boolean).join(' '), suffix, given];
      return finished(parts.filter(Boolean).join(', '), formulas) || [];
    });
  } catch {
    return tex.split(/\s+and\s+/i).flatMap((name) => texText(name) || []);
  }
}
