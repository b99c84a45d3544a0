/** Looking through the notation file and changing one convention of it. */
import { NOTATION_FILE, readNotation, type Convention } from '../cards/notation';
import { badInput, changedMeanwhile } from '../errors';
import { checkSize, lineEndingOf, readText } from '../files/text-file';
import { cleanText } from '../store/new-card';
import { withLineInForce } from '../store/single-file';
import type { Receipt } from '../store/store';
import { linesOf } from '../text/lines';
import { isMath, rewrite, scanRegions } from '../text/scanner';
import { wordFilter } from '../text/words';
import type { Vault } from '../vault';
import { clashesIn } from './notation-clashes';
import { joinLines } from '../text/line-ends';

export type Pair = Pick<Convention, 'symbol' | 'meaning'>;
/** A convention as the user saw it. */
export type Seen = Pick<Convention, 'line' | 'text'>;

export interface ListedConvention extends Convention {
  clashesWith: Pair[];
}

const LONGEST = 1000;

export async function listNotation({ host, layout }: Vault): Promise<ListedConvention[]> {
  const path = await layout.admit(layout.inRoot(NOTATION_FILE));
  checkSize(path, (await host.files.stat(path))?.size ?? 0);
  const { conventions } = readNotation((await readText(host.files, path)) ?? '');
  const clashes = clashesIn(conventions);
  return conventions.map((own) => ({
    ...own,
    clashesWith: clashes
      .flatMap((group) => (group.includes(own) ? group : []))
      .filter(({ symbol, meaning }) => symbol !== own.symbol || meaning !== own.meaning)
      .map(({ symbol, meaning }) => ({ symbol, meaning })),
  }));
}

export function filterNotation<T extends Convention>(conventions: readonly T[], query: string): T[] {
  const matches = wordFilter(query);
  return conventions.filter(({ symbol, meaning, remark }) => matches([symbol, meaning, remark]));
}

/** Bare TeX, or a lone letter, is meant as a formula. */
export function asSymbol(typed: string): string {
  const isBare = scanRegions(typed).length === 0 && /[\\^_|:=(<]|^\S$/u.test(typed) && !typed.includes('$');
  return isBare ? `$${typed}$` : typed;
}

function cleaned({ symbol, meaning }: Pair): Pair {
  const oneLine = (name: string, text: string): string => joinLines(cleanText(name, text, LONGEST));
  return { symbol: asSymbol(oneLine('symbol', symbol)), meaning: oneLine('meaning', meaning) };
}

/** Obsidian ends a cell at any bar, and draws an escaped one in a formula as a double bar. */
function asCell(text: string): string {
  return rewrite(
    text,
    (prose) => prose.replace(/\\?\|/g, '\\|'),
    (part, region) =>
      isMath(region) ? part.replace(/\\?\|/g, (bar) => (bar === '|' ? '\\vert{}' : '\\Vert{}')) : part,
  );
}

function withConvention(text: string, { symbol, meaning }: Pair, remark = ''): string {
  const { table, conventions } = readNotation(text);
  const last = conventions.findLast(({ standing }) => standing === 'adopted');
  if (!table || (last && last.line > table.lastLine))
    return withLineInForce(text, `- ${symbol}: ${meaning}${remark && ` (${remark})`}`);
  const cells =
    table.columns > 2 ? [symbol, meaning, remark] : [symbol, remark ? `${meaning} (${remark})` : meaning];
  const row = Array.from({ length: table.columns }, (_, at) => asCell(cells[at] ?? ''));
  const lines = linesOf(text);
  const eol = lineEndingOf(text);
  lines[table.lastLine - 1] = lines[table.lastLine - 1]!.replace(
    /\r?\n?$/,
    (end) => `${eol}| ${row.join(' | ')} |${end}`,
  );
  return lines.join('');
}

/** Other lines may have come or gone since the user saw it. */
function locate(path: string, text: string, seen: Seen): Convention {
  const same = readNotation(text).conventions.filter((convention) => convention.text === seen.text);
  const found = same.length === 1 ? same[0] : same.find(({ line }) => line === seen.line);
  if (!found) throw changedMeanwhile(path);
  return found;
}

function withoutConvention(text: string, { line }: Convention): string {
  return linesOf(text)
    .filter((_, at) => at !== line - 1)
    .join('');
}

/** `gained` is how many conventions the file should gain. Text that would break a line, or hide others, is refused. */
function change(
  vault: Vault,
  gained: number,
  message: string,
  edit: (text: string, path: string) => string,
): Promise<Receipt> {
  return vault.store.commit('notation', 'user', async (draft) => {
    const path = await vault.layout.admit(vault.layout.inRoot(NOTATION_FILE));
    const before = (await draft.read(path)) ?? '# Notation\n';
    const after = edit(before, path);
    if (readNotation(after).conventions.length !== readNotation(before).conventions.length + gained) {
      const advice = 'That cannot be kept as a symbol and its meaning. Put the symbol between dollar signs.';
      throw badInput('not_notation', advice);
    }
    await vault.erasures.allow(draft, path, after);
    await draft.write(path, after);
    return { path, message };
  });
}

export async function addNotation(vault: Vault, typed: Pair): Promise<Receipt> {
  const pair = cleaned(typed);
  return change(vault, 1, `Added ${pair.symbol}.`, (text) => withConvention(text, pair));
}

export async function editNotation(vault: Vault, seen: Seen, typed: Pair): Promise<Receipt> {
  const pair = cleaned(typed);
  return change(vault, 0, `Saved ${pair.symbol}.`, (text, path) => {
    const old = locate(path, text, seen);
    const lines = linesOf(text);
    for (const part of ['meaning', 'symbol'] as const) {
      if (typed[part] === old[part]) continue;
      const [line, { start, end }] = [lines[old.line - 1]!, old.spans[part]];
      lines[old.line - 1] =
        line.slice(0, start) + (old.form === 'row' ? asCell(pair[part]) : pair[part]) + line.slice(end);
    }
    return lines.join('');
  });
}

export function removeNotation(vault: Vault, seen: Seen): Promise<Receipt> {
  return change(vault, -1, 'Removed it.', (text, path) => withoutConvention(text, locate(path, text, seen)));
}

/** Moves a candidate, or what was rejected, among the notation in force. */
export function adoptNotation(vault: Vault, seen: Seen): Promise<Receipt> {
  return change(vault, 0, 'Adopted it.', (text, path) => {
    const old = locate(path, text, seen);
    return withConvention(withoutConvention(text, old), old, old.remark);
  });
}
