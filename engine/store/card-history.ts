/** Looking back: the changes to one file, and the whole memory as it stood at some time. */
import { readCard } from '../cards/card';
import { readFrontMatter } from '../cards/frontmatter';
import { isMachinery } from '../cards/layers';
import { notFound } from '../errors';
import { isMarkdown, nameOf, parentOf, stemOf, within } from '../files/paths';
import type { FilePort, FileStat } from '../files/port';
import { textsOf } from '../files/read-ahead';
import { digest, encode, readText } from '../files/text-file';
import { readTimeOption } from '../recall/time-window';
import { readTurns } from '../sessions/turn-format';
import { localDay } from '../text/dates';
import { lineDiff } from '../text/lines';
import { Vault } from '../vault';
import { readHistory, type Actor, type HistoryEntry } from './history';
import { isIndexChange, revertedIndex } from './index-change';
import type { Stamps } from './root-search';

export interface Version {
  /** Give it to `undo`. */
  id: string;
  at: string;
  action: string;
  actor: Actor;
  path: string;
  revision: string | null;
  diff: string;
}

/** Oldest first. With `mentioning`, only those whose text has one of these words. A damaged entry is passed over. */
export async function historyEntries(
  { host, layout, rootSearch }: Vault,
  mentioning?: readonly string[],
  listed?: Stamps,
  damaged: string[] = [],
): Promise<HistoryEntry[]> {
  const folder = layout.inRoot('history');
  const files = new Map(
    [...(listed ?? (await rootSearch.list('history')))].filter(
      ([path]) => within(folder, path) !== null && isMarkdown(path),
    ),
  );
  const entries: HistoryEntry[] = [];
  const wanted = mentioning ? await rootSearch.mentioning(files, mentioning) : [...files.keys()];
  for await (const [file, text] of textsOf(host, wanted)) {
    try {
      entries.push(readHistory(layout.root, file, text ?? ''));
    } catch {
      damaged.push(file);
    }
  }
  return entries.sort((a, b) => a.at.localeCompare(b.at) || a.id.localeCompare(b.id));
}

export function idOf(text: string | null): string {
  return readCard(readFrontMatter(text ?? '').fields, '').id;
}

/** Newest first. A card is followed through renames by its id. */
export async function historyOf(
  vault: Vault,
  typedPath: string,
): Promise<{ path: string; versions: Version[]; damaged: string[] }> {
  const { layout, host } = vault;
  const path = await layout.admit(typedPath);
  const current = await readText(host.files, path);
  const id = within(layout.root, path) === null ? '' : idOf(current);
  const damaged: string[] = [];
  const versions = (
    await historyEntries(vault, [stemOf(path), id].filter(Boolean), undefined, damaged)
  ).flatMap(({ changes, ...entry }): Version[] => {
    const own = changes.filter(
      (change) => change.path === path || (id !== '' && idOf(change.after ?? change.before) === id),
    );
    if (own.length === 0) return [];
    const kept = own.find((change) => change.after !== null);
    const diff = lineDiff(own.find((change) => change.before !== null)?.before ?? '', kept?.after ?? '');
    return [{ ...entry, path: (kept ?? own[0]!).path, revision: kept ? digest(kept.after!) : null, diff }];
  });
  if (current === null && versions.length === 0) throw notFound(path);
  return { path, versions: versions.reverse(), damaged };
}

/** A vault that shows the memory as it was at the end of that day, and cannot be written. Notes are as they are now. */
export async function vaultAsOf(vault: Vault, typed: string): Promise<Vault> {
  const { host, layout, catalog } = vault;
  const end = readTimeOption('As of', typed, host.now()).end;
  await vault.ensureFresh();
  const then = new Map<string, string | null>();
  const isMemory = (path: string): boolean =>
    /\/|^working/.test(within(layout.root, path) ?? '') && !isMachinery(within(layout.root, path)!);
  for (const { at, changes } of (await historyEntries(vault)).reverse()) {
    for (const change of Date.parse(at) >= end ? changes.filter(({ path }) => isMemory(path)) : []) {
      const { path, before } = change;
      const later = then.has(path) ? then.get(path)! : await readText(host.files, path).catch(() => null);
      then.set(path, isIndexChange(change, layout.root) ? revertedIndex(change, later) : before);
    }
  }
  const day = localDay(end - 1);
  for (const entry of catalog.index.all()) {
    const isLater = (entry.time ?? 0) >= end;
    if (entry.kind === 'note' && isLater) then.set(entry.path, null);
    if (entry.kind !== 'note' && !then.has(entry.path)) then.set(entry.path, await catalog.textOf(entry));
  }
  for (const [path, text] of then) {
    const { created, updated, validFrom, validTo } = readCard(readFrontMatter(text ?? '').fields, path);
    const turns = readTurns(text ?? '');
    const firstLater = turns.find((turn) => turn.time >= end);
    const began =
      created ||
      (/\/episodes\//i.test(path) && turns.length === 0
        ? (/^\d{4}-\d\d-\d\d/.exec(nameOf(path))?.[0] ?? '')
        : '');
    if (
      began > day ||
      // With no other date, its words are not known to be older than this one.
      (began === '' && turns.length === 0 && (updated ?? 0) >= end) ||
      validFrom > day ||
      (validTo !== '' && validTo < day) ||
      (firstLater && firstLater === turns[0])
    )
      then.set(path, null);
    else if (firstLater) then.set(path, text!.slice(0, firstLater.anchor));
  }
  return Vault.open({ ...host, files: overlay(host.files, then), now: () => Math.min(host.now(), end - 1) });
}

function overlay(files: FilePort, texts: ReadonlyMap<string, string | null>): FilePort {
  const statOf = (text: string | null): FileStat | null =>
    text === null ? null : { size: text.length, modified: 0, stamp: -1 };
  const refuse = (): Promise<never> => Promise.reject(new Error('The past cannot be changed.'));
  return {
    writesAtomically: true,
    async list(folder) {
      const listing = await files.list(folder);
      const own = [...texts]
        .filter(([path, text]) => text !== null && isMarkdown(path) && parentOf(path) === folder)
        .map(([path]) => nameOf(path));
      return listing && { ...listing, files: [...new Set([...listing.files, ...own])] };
    },
    stat: async (path) => (texts.has(path) ? statOf(texts.get(path)!) : files.stat(path)),
    statListed: async (paths) =>
      (await files.statListed(paths)).map((stat, at) =>
        texts.has(paths[at]!) ? statOf(texts.get(paths[at]!)!) : stat,
      ),
    read: async (path) =>
      !texts.has(path) ? files.read(path) : texts.get(path) === null ? null : encode(texts.get(path)!),
    write: refuse,
    remove: refuse,
    removeFolder: refuse,
    moveFolder: refuse,
    exclusive: refuse,
  };
}
