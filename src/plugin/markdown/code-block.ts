import { loadPrism } from 'obsidian';
import { paced } from './pace';

type Tokens = string | { type: string; alias?: string | string[]; content: Tokens } | Tokens[];

interface Prism {
  languages: Record<string, unknown>;
  tokenize: (text: string, grammar: object) => Tokens;
}

/** Colouring cannot be interrupted, so longer code stays plain. */
const LONGEST_COLOURED = 10_000;

/** Obsidian's own Prism finds the tokens, and the theme colours them. */
export function codeBlock(text: string, language: string): HTMLElement {
  const block = createEl('pre', { attr: { tabindex: 0 } });
  const code = block.createEl('code', { text });
  const colour = ({ languages, tokenize }: Prism): void => {
    const name = language.toLowerCase();
    const grammar = Object.hasOwn(languages, name) ? languages[name] : null;
    if (typeof grammar !== 'object' || !grammar) return;
    for (const element of [block, code]) element.addClass(`language-${name}`);
    code.replaceChildren(nodeOf(tokenize(text, grammar)));
  };
  if (language !== '' && text.length <= LONGEST_COLOURED)
    (loadPrism() as Promise<Prism>).then((prism) => paced(() => colour(prism))).catch(() => undefined);
  return block;
}

function nodeOf(tokens: Tokens): Node | string {
  if (typeof tokens === 'string') return tokens;
  if (Array.isArray(tokens)) return createFragment((all) => all.append(...tokens.map(nodeOf)));
  const { type, alias = [], content } = tokens;
  return createSpan({ cls: ['token', type, alias].flat().join(' ') }, (span) => span.append(nodeOf(content)));
}
