/** `@` in the composer: the notes and cards whose names fit what follows it. */
import { foldName, stemOf } from '../files/paths';
import { bestOf } from '../recall/arrays';
import type { Entry } from '../recall/entry';
import { MENDABLE, slipsOf } from '../recall/spelling';
import { escapedForRegExp } from '../text/patterns';
import type { Vault } from '../vault';

const MOST = 6;
const foldedNames = new WeakMap<Entry, string>();

/** The mention that ends at the caret. An address such as `a@b.org` is not one. */
export function mentionAt(text: string, caret: number): { start: number; typed: string } | null {
  const [, typed] = /(?:^|[^\w.])[@＠]((?:[^\s@＠[][^\n@＠[]{0,40})?)$/.exec(text.slice(0, caret)) ?? [];
  return typed === undefined ? null : { start: caret - typed.length - 1, typed };
}

function namesOf(entry: Entry): string {
  let names = foldedNames.get(entry);
  if (names === undefined) {
    names = foldName(`${stemOf(entry.path)}\n${entry.title}\n${entry.aliases?.join('\n') ?? ''}`);
    foldedNames.set(entry, names);
  }
  return names;
}

/** Where all the words first stand in some names, in any order and with one slip in each, or -1. */
function looseSearch(wanted: string): (names: string) => number {
  const [first, ...others] = (wanted.match(/[^\s\p{P}]+/gu) ?? []).map(
    (word) =>
      new RegExp(MENDABLE.test(word) ? `\\b(?:${[...slipsOf(word)].join('|')})` : escapedForRegExp(word)),
  );
  return (names) => (first && others.every((word) => word.test(names)) ? names.search(first) : -1);
}

export function suggestMentions({ catalog, layout }: Vault, typed: string): Entry[] {
  const wanted = foldName(typed);
  const best = (placeIn: (names: string) => number): Entry[] => {
    const found: { entry: Entry; at: number; time: number }[] = [];
    for (const entry of catalog.index.entries) {
      if (!entry || entry.archived || !(entry.kind === 'note' || entry.card)) continue;
      const at = wanted === '' ? 0 : placeIn(namesOf(entry));
      if (at >= 0 && layout.gate.admits(entry.path)) found.push({ entry, at, time: entry.time ?? 0 });
    }
    return bestOf(
      found,
      MOST,
      (a, b) => (b.at - a.at || a.time - b.time || b.entry.first - a.entry.first) > 0,
    ).map(({ entry }) => entry);
  };
  const exact = best((names) => names.indexOf(wanted));
  return exact.length > 0 ? exact : best(looseSearch(wanted));
}
