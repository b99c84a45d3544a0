/** Which file a wikilink means, and which cards rest on which files. Obsidian cannot tell: it does not see a hidden root. */
import { foldName, nameOf, parentOf, stemOf, within } from '../files/paths';
import { memoised } from '../memoised';
import type { Entry } from '../recall/entry';
import { findLinks, linkMatches } from '../text/links';
import type { Vault } from '../vault';
import { foldKey } from './work';

/** Files by name and by citation key. An index only appends entries and blanks them, so each is filed just once. */
class Names {
  private readonly byName = new Map<string, number[]>();
  private readonly byKey = new Map<string, number[]>();
  private filed = 0;

  constructor(readonly entries: readonly (Entry | null)[]) {}

  named(path: string): Entry[] {
    return this.find(this.byName, nameKey(path));
  }

  keyed(key: string): Entry[] {
    return this.find(this.byKey, foldKey(key));
  }

  private find(table: Map<string, number[]>, key: string): Entry[] {
    for (; this.filed < this.entries.length; this.filed++) {
      const entry = this.entries[this.filed];
      if (entry) file(this.byName, nameKey(entry.path), this.filed);
      for (const own of entry?.work?.keys ?? []) file(this.byKey, foldKey(own), this.filed);
    }
    return table.get(key)?.flatMap((place) => this.entries[place] ?? []) ?? [];
  }
}

const nameKey = (path: string): string => foldName(stemOf(path));

function file<T>(table: Map<string, T[]>, key: string, value: T): void {
  if (!table.get(key)?.push(value)) table.set(key, [value]);
}

const supportsOf = ({ card }: Entry): string => card!.source + card!.dependsOn;

export class LinkGraph {
  private readonly names: Names;
  private readonly byTarget = new Map<string, string[]>();
  private readonly resting = new Map<string, Entry[]>();
  private citing: Map<string, Entry[]> | undefined;

  constructor(
    private readonly root: string,
    entries: readonly (Entry | null)[],
    earlier?: LinkGraph,
  ) {
    this.names = earlier?.names.entries === entries ? earlier.names : new Names(entries);
  }

  resolve(target: string, from: string): string | null {
    if (!this.byTarget.has(target)) this.byTarget.set(target, this.candidates(target));
    const distance = (path: string): number => (parentOf(path) === parentOf(from) ? 0 : path.length);
    return (
      this.byTarget.get(target)!.sort((a, b) => distance(a) - distance(b) || (a < b ? -1 : 1))[0] ??
      this.cited(target)
    );
  }

  /** The source card with this citation key. */
  cited(key: string): string | null {
    const cards = this.names.keyed(key);
    return (cards.findLast(({ archived }) => !archived) ?? cards[0])?.path ?? null;
  }

  private candidates(target: string): string[] {
    const named = this.names.named(target).map(({ path }) => path);
    const exact = named.filter((path) => linkMatches(target, path));
    // Archiving moves a file and leaves the links to it.
    return exact.length > 0
      ? exact
      : named.filter((path) => /\/archive\//i.test(path) && linkMatches(nameOf(target), path));
  }

  /** The files behind the links in a field, with `null` for each that is gone. */
  targets(links: string, from: string): (string | null)[] {
    return links === '' ? [] : findLinks(links).map(({ target }) => this.resolve(target, from));
  }

  /** A link to `path` that outlasts archiving and a move of the root. */
  linkTo(path: string, turn = ''): string {
    const inRoot = within(this.root, path);
    const isUnique = this.names.named(path).every((other) => other.path === path);
    const target = inRoot !== null && isUnique ? stemOf(path) : (inRoot ?? path).replace(/\.md$/i, '');
    return `[[${target}${turn && `#${turn.replace(/[[\]|]/g, '_')}`}]]`;
  }

  /** The cards whose `source` or `depends_on` names the file. */
  restingOn(path: string): Entry[] {
    if (!this.resting.has(path)) {
      const rests = (entry: Entry): boolean => this.targets(supportsOf(entry), entry.path).includes(path);
      this.resting.set(path, this.mayRestOn(path).filter(rests));
    }
    return this.resting.get(path)!;
  }

  /** Resolving every link of every card is slow, and only those that have the file's name or key can mean it. */
  private mayRestOn(path: string): Entry[] {
    if (!this.citing) {
      this.citing = new Map();
      for (const entry of this.names.entries) {
        if (!entry?.card || entry.archived) continue;
        for (const { target } of findLinks(supportsOf(entry))) {
          const source = this.cited(target);
          file(this.citing, nameKey(target), entry);
          if (source) file(this.citing, nameKey(source), entry);
        }
      }
    }
    return [...new Set(this.citing.get(nameKey(path)))];
  }
}

export const linkGraph = memoised<Vault, LinkGraph>(
  ({ catalog }) => catalog.version,
  ({ layout, catalog }, earlier) => new LinkGraph(layout.root, catalog.index.entries, earlier),
);
