/** `@` in the composer: the notes and cards whose names fit what follows it. */
import MiniSearch from 'minisearch';
import { foldName, stemOf } from '../files/paths';
import type { Entry } from '../recall/entry';
import type { Vault } from '../vault';

const MOST = 6;
const typoIndexes = new WeakMap<Vault, { version: number; index: MiniSearch }>();

/** The mention that ends at the caret. An address such as `a@b.org` is not one. */
export function mentionAt(text: string, caret: number): { start: number; typed: string } | null {
  const [, typed] = /(?:^|[^\w.])[@＠]((?:[^\s@＠[][^\n@＠[]{0,40})?)$/.exec(text.slice(0, caret)) ?? [];
  return typed === undefined ? null : { start: caret - typed.length - 1, typed };
}

export function suggestMentions(vault: Vault, typed: string): Entry[] {
  const { catalog, layout } = vault;
  const entries = catalog.index
    .all()
    .filter(
      ({ kind, card, archived, path }) => (kind === 'note' || card) && !archived && layout.gate.admits(path),
    );
  const namesOf = ({ title, path, aliases = [] }: Entry): string =>
    [stemOf(path), title, ...aliases].join('\n');
  const wanted = foldName(typed);
  const exact = entries
    .map((entry) => ({ entry, at: foldName(namesOf(entry)).indexOf(wanted) }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at || (b.entry.time ?? 0) - (a.entry.time ?? 0));
  if (exact.length > 0) return exact.slice(0, MOST).map(({ entry }) => entry);

  if (typoIndexes.get(vault)?.version !== catalog.version) {
    const index = new MiniSearch({ fields: ['names'] });
    index.addAll(entries.map((entry) => ({ id: entry.path, names: namesOf(entry) })));
    typoIndexes.set(vault, { version: catalog.version, index });
  }
  const found = typoIndexes
    .get(vault)!
    .index.search(typed, { fuzzy: 0.25, prefix: true, combineWith: 'AND' });
  return found.slice(0, MOST).flatMap(({ id }) => entries.find(({ path }) => path === id) ?? []);
}
