/** Which file a wikilink means, and which cards rest on which files. Obsidian cannot tell: it does not see a hidden root. */
import { foldName, nameOf, parentOf, stemOf, within } from '../files/paths';
import { memoised } from '../memoised';
import type { Entry } from '../recall/entry';
import { findLinks, linkMatches } from '../text/links';
import type { Vault } from '../vault';
import { foldKey } from './work';

export class LinkGraph {
  private readonly byName = new Map<string, string[]>();
  private readonly byTarget = new Map<string, string[]>();
  private readonly byKey = new Map<string, string>();
  private resting: Map<string, Entry[]> | undefined;

  constructor(
    private readonly root: string,
    private readonly entries: readonly Entry[],
  ) {
    for (const { path, work, archived } of entries) {
      for (const key of work?.keys.map(foldKey) ?? [])
        if (!archived || !this.byKey.has(key)) this.byKey.set(key, path);
      const name = foldName(stemOf(path));
      if (!this.byName.get(name)?.push(path)) this.byName.set(name, [path]);
    }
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
    return this.byKey.get(foldKey(key)) ?? null;
  }

  private candidates(target: string): string[] {
    const named = this.byName.get(foldName(stemOf(target))) ?? [];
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
    const isUnique = (this.byName.get(foldName(stemOf(path))) ?? []).every((other) => other === path);
    const target = inRoot !== null && isUnique ? stemOf(path) : (inRoot ?? path).replace(/\.md$/i, '');
    return `[[${target}${turn && `#${turn.replace(/[[\]|]/g, '_')}`}]]`;
  }

  /** The cards whose `source` or `depends_on` names the file. */
  restingOn(path: string): Entry[] {
    if (!this.resting) {
      this.resting = new Map();
      for (const entry of this.entries) {
        if (!entry.card || entry.archived) continue;
        for (const target of new Set(this.targets(entry.card.source + entry.card.dependsOn, entry.path))) {
          if (target && !this.resting.get(target)?.push(entry)) this.resting.set(target, [entry]);
        }
      }
    }
    return this.resting.get(path) ?? [];
  }
}

export const linkGraph = memoised(
  ({ catalog }: Vault) => catalog.version,
  ({ layout, catalog }) => new LinkGraph(layout.root, catalog.index.all()),
);
