import { blankRegions } from './scanner';

const ROW = /^([ \t>]*)\|.*\|[ \t]*$/gm;
const RULE = /^[\s>|:-]*$/;
/** A bar that is escaped or inside a wikilink parts no cells. */
const BAR = /\\\||\[\[[^[\]\n]*\]\]|\|/g;

/** Table rows as running text, "a · b;", with every offset kept. */
export function flattenTables(text: string): string {
  if (text.search(ROW) < 0) return text;
  const characters = text.split('');
  for (const { 0: row, 1: indent = '', index } of blankRegions(text).matchAll(ROW)) {
    if (RULE.test(text.slice(index, index + row.length))) {
      characters.fill(' ', index, index + row.length);
      continue;
    }
    const last = row.lastIndexOf('|');
    for (const { 0: bar, index: at } of row.matchAll(BAR))
      if (bar === '|') characters[index + at] = at === indent.length ? ' ' : at === last ? ';' : '·';
  }
  return characters.join('');
}
