/** The two grammars of Citation.js, taken without its CSL mapping, which drops `file` and flattens maths. */
declare module '@citation-js/plugin-bibtex/lib/input/file.js' {
  export const bibtexGrammar: { defaultState: { strings: Record<string, string> } };
  export function parse(
    text: string,
  ): { type: string; label: string; properties: Record<string, string | number> }[];
}

declare module '@citation-js/plugin-bibtex/lib/input/value.js' {
  export type Name = Partial<Record<'given' | 'prefix' | 'family' | 'suffix', string>>;
  export function parse(text: string, field: 'author'): Name[];
  export function parse(text: string, field: 'title'): string;
}
