/** `@` in the composer: the notes and cards whose names fit what follows it. */
import MiniSearch from 'minisearch';
import { foldName, stemOf } from '../files/paths';
import { memoised } from '../memoised';
import type { Entry } from '../recall/entry';
import type { Vault } from '../vault';

const MOST = 6;

/** The mention that ends at the caret. An address such as `a@b.org` is not one. */
export function mentionAt(text: string, caret: number): { start: number; typed: string } | null {
  const [, typed] = /(?:^|[^\w.])[@＠]((?:[^\s@＠[][^\n@＠[]{0,40})?)$/.exec(text.slice(0, caret)) ?? [];
  return typed === undefined ? null : { start: caret - typed.length - 1, typed };
}

const namesOf = ({ title, path, aliases = [] }: Entry): string =>
  [stemOf(path), title, ...aliases].join('\n');

function mentionable({ catalog, layout }: Vault): Entry[] {
  return catalog.index
    .all()
    .filter(
      ({ kind, card, archived, path }) => (kind === 'note' || card) && !archived && layout.gate.admits(path),
    );
}

const typoIndex = memoised(
  ({ catalog }: Vault) => catalog.version,
  (vault) => {
    const index = new MiniSearch({ fields: ['names'] });
    index.addAll(mentionable(vault).map((entry) => ({ id: entry.path, names: namesOf(entry) })));
    return index;
  },
);

export function suggestMentions(vault: Vault, typed: string): Entry[] {
  const entries = mentionable(vault);
  const wanted = foldName(typed);
  const exact = entries
    .map((entry) => ({ entry, at: foldName(namesOf(entry)).indexOf(wanted) }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at || (b.entry.time ?? 0) - (a.entry.time ?? 0));
  if (exact.length > 0) return exact.slice(0, MOST).map(({ entry }) => entry);

  const found = typoIndex(vault).search(typed, { fuzzy: 0.25, prefix: true, combineWith: 'AND' });
  return found.slice(0, MOST).flatMap(({ id }) => entries.find(({ path }) => path === id) ?? []);
}
