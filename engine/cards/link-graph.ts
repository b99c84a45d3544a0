/** Which file a wikilink means, and which cards rest on which files. Obsidian cannot tell: it does not see a hidden root. */
import { foldName, nameOf, parentOf, stemOf, within } from '../files/paths';
import { memoised } from '../memoised';
import type { Entry } from '../recall/entry';
import { findLinks, linkMatches } from '../text/links';
import type { Vault } from '../vault';
import { foldKey } from './work';

/** Entries by keys of their own. An index only appends entries and blanks them, so each is filed just once. */
class Filing {
  private readonly places = new Map<string, number[]>();
  private filed = 0;

  constructor(
    private readonly entries: readonly (Entry | null)[],
    private readonly keysOf: (entry: Entry) => string[],
  ) {}

  /** In the order of the index. */
  find(...keys: string[]): Entry[] {
    for (; this.filed < this.entries.length; this.filed++) {
      const entry = this.entries[this.filed];
      for (const key of entry ? this.keysOf(entry) : [])
        if (!this.places.get(key)?.push(this.filed)) this.places.set(key, [this.filed]);
    }
    const places = new Set(keys.flatMap((key) => this.places.get(key) ?? []));
    return [...places].sort((a, b) => a - b).flatMap((place) => this.entries[place] ?? []);
  }
}

const nameKey = (path: string): string => foldName(stemOf(path));
const citationKeys = ({ work }: Entry): string[] => work?.keys.map(foldKey) ?? [];
const supportsOf = ({ card }: Entry): string => card!.source + card!.dependsOn;

/** A link may be a file's name or a citation key. */
function supportKeys(entry: Entry): string[] {
  const links = entry.card && !entry.archived ? findLinks(supportsOf(entry)) : [];
  return links.flatMap(({ target }) => [nameKey(target), foldKey(target)]);
}

export class LinkGraph {
  private readonly filings: Record<'byName' | 'byKey' | 'bySupport', Filing>;
  private readonly byTarget = new Map<string, string[]>();
  private readonly resting = new Map<string, Entry[]>();

  constructor(
    private readonly root: string,
    private readonly entries: readonly (Entry | null)[],
    earlier?: LinkGraph,
  ) {
    this.filings =
      earlier?.entries === entries
        ? earlier.filings
        : {
            byName: new Filing(entries, ({ path }) => [nameKey(path)]),
            byKey: new Filing(entries, citationKeys),
            bySupport: new Filing(entries, supportKeys),
          };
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
    const cards = this.filings.byKey.find(foldKey(key));
    return (cards.findLast(({ archived }) => !archived) ?? cards[0])?.path ?? null;
  }

  private candidates(target: string): string[] {
    const named = this.named(target).map(({ path }) => path);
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
    const isUnique = this.named(path).every((other) => other.path === path);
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
    return this.filings.bySupport.find(nameKey(path), ...this.named(path).flatMap(citationKeys));
  }

  private named(path: string): Entry[] {
    return this.filings.byName.find(nameKey(path));
  }
}

export const linkGraph = memoised<Vault, LinkGraph>(
  ({ catalog }) => catalog.version,
  ({ layout, catalog }, earlier) => new LinkGraph(layout.root, catalog.index.entries, earlier),
);
