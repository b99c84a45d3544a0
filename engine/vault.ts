/** An open vault: the parts that every feature works with. Features are functions that take one. */
import { isMachinery, placeOf, ROOT_MARKER, type Kind } from './cards/layers';
import { Erasures, type Cleaned } from './erasure/erasures';
import { isMarkdown, nameOf, within } from './files/paths';
import { statsOf } from './files/read-ahead';
import { walk, type Walk } from './files/walk';
import type { Host, Progress } from './host';
import { Layout } from './layout';
import { Catalog } from './recall/catalog';
import { EventLog } from './store/event-log';
import { RootSearch, type Stamps } from './store/root-search';
import { Store } from './store/store';

interface Refreshing {
  listed?: Stamps;
  kinds?: Kind[];
  /**
   * The files of a change that the user asked for and can undo. Where the host follows changes, only these and new
   * files are checked: on a phone, checking every card costs a call each.
   */
  clicked?: readonly string[];
}

export class Vault {
  readonly layout: Layout;
  readonly catalog: Catalog;
  readonly log: EventLog;
  readonly erasures = new Erasures(this);
  readonly rootSearch: RootSearch;
  readonly store: Store;
  /** Why erased content is still on disk, if it is. It is hidden all the same. */
  purgeFailure: unknown = null;
  /** The listing made at opening, which the first sweep reuses unless something was written since. */
  private surveyed: Walk | undefined;

  private constructor(readonly host: Host) {
    this.layout = new Layout(host.files, host.scope);
    this.log = new EventLog(host, this.layout);
    this.rootSearch = new RootSearch(host, this.layout);
    this.catalog = new Catalog(host, this.layout, this.erasures);
    this.store = new Store(host, this.layout, this.log, {
      prepare: () => this.ensureFresh(),
      screen: async (draft) => {
        if (this.erasures.signature !== '')
          await this.erasures.scrub(
            draft,
            draft.changes.map(({ path }) => path),
          );
      },
      written: (paths) => this.takeIn(paths),
    });
  }

  /** Lists the files, and settles any interrupted write or erasure. Notes are not read until a sweep. */
  static async open(host: Host): Promise<Vault> {
    const vault = new Vault(host);
    vault.surveyed = await vault.layout.survey();
    await vault.store.recover();
    await vault.purgeIfDue();
    return vault;
  }

  /** Checks every file once. */
  async sweep(progress?: Progress): Promise<void> {
    const { surveyed } = this;
    this.surveyed = undefined;
    await this.log.refresh();
    await this.catalog.sweep(progress, surveyed);
    if (!surveyed) this.erasures.isDue ||= 'swept';
    await this.purgeIfDue();
  }

  /** What every query does first. It sweeps only if none has run under the present exclusions. */
  async ensureFresh(): Promise<void> {
    await Promise.all([this.layout.recheck(), this.log.refresh()]);
    if (!this.catalog.isSwept) await this.sweep();
    else await this.purgeIfLogged();
  }

  /** Takes in files that are known to have changed. */
  async notice(paths: readonly string[]): Promise<void> {
    await this.takeIn(paths);
    // What the store wrote was screened on its way out, and a purge looks at every file under the root.
    for (const path of paths.filter((one) => within(this.layout.root, one) !== null))
      if (!(await this.store.hasJustWritten(path))) this.erasures.isDue = true;
    await this.purgeIfDue();
  }

  /**
   * Checks the memory's files and not the notes: what a write needs before it judges by other cards. `listed` is a
   * fresh listing of the root, and `kinds` the only ones that the write looks at. Gives the files that are there.
   */
  async refreshMemory({ listed, kinds, clicked }: Refreshing = {}): Promise<Set<string>> {
    const { catalog, layout, host } = this;
    await this.ensureFresh();
    const isMemory = (path: string): boolean =>
      !isMachinery(within(layout.root, path) ?? '') && layout.gate.admits(path);
    const isWanted = (path: string): boolean =>
      !kinds || kinds.includes(placeOf(within(layout.root, path)!)?.kind ?? 'memory');
    const present = new Set(listed ? [...listed.keys()].filter(isMemory) : await this.memoryFiles());
    const isHeardOf = (path: string): boolean =>
      host.followsChanges === true &&
      clicked?.includes(path) === false &&
      catalog.index.get(path) !== undefined;
    const paths = [...present].filter((path) => isWanted(path) && !isHeardOf(path));
    const stats = listed ? paths.map((path) => listed.get(path)) : await statsOf(host, paths);
    const changed = paths.filter((path, at) => catalog.index.get(path)?.stamp !== stats[at]?.stamp);
    const gone = catalog.index
      .all()
      .filter(({ path }) => within(layout.root, path) !== null && !present.has(path));
    await catalog.update([...changed, ...gone.map(({ path }) => path)]);
    return present;
  }

  /** The Markdown under the root, less what the engine keeps for itself. */
  private async memoryFiles(): Promise<string[]> {
    const { host, layout } = this;
    const enter = (folder: string): boolean =>
      nameOf(folder)[0] !== '.' && !isMachinery(within(layout.root, folder)!);
    return (await walk(host.files, layout.root, enter)).markdown.filter((path) => layout.gate.admits(path));
  }

  /** Removes erased content from every file, and from the index and its cache. */
  purge(cleaned?: Cleaned): Promise<void> {
    this.erasures.isDue = true;
    return this.purgeInTurn(cleaned);
  }

  /** A view limited to some folders must not replace the cache of the whole. */
  async saveIndex(always = false): Promise<void> {
    if (this.host.scope) return;
    if (!always) await this.purgeIfDue();
    await this.catalog.save(always);
  }

  private async purgeIfDue(): Promise<void> {
    await this.log.refresh();
    await this.purgeIfLogged();
  }

  private async purgeIfLogged(): Promise<void> {
    if (!this.erasures.needsPurge) return;
    this.purgeFailure = null;
    // Recall must go on in a vault that cannot be written.
    await this.purgeInTurn().catch((error: unknown) => (this.purgeFailure = error));
  }

  private async purgeInTurn(cleaned?: Cleaned): Promise<void> {
    if (!(await this.erasures.purge(cleaned)) || !this.catalog.isSwept) return;
    // An erasure has just refreshed the index and removed its cache, which the next save writes anew.
    if (this.erasures.stillHolds(cleaned)) return this.catalog.lostCache();
    await this.refreshMemory();
    await this.saveIndex(true);
  }

  private async takeIn(paths: readonly string[]): Promise<void> {
    if (paths.length === 0) return;
    this.surveyed = undefined;
    this.rootSearch.release(paths);
    const { isSetUp, root } = this.layout;
    const makesRoot = (path: string): boolean =>
      path.endsWith(ROOT_MARKER) || (!isSetUp && within(root, path) !== null);
    if (paths.some(makesRoot)) await this.layout.survey();
    else await this.layout.recheck();
    await this.catalog.update(paths.filter(isMarkdown));
  }
}
