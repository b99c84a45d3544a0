/** An open vault: the parts that every feature works with. Features are functions that take one. */
import { ROOT_MARKER } from './cards/layers';
import { isMarkdown, within } from './files/paths';
import type { Walk } from './files/walk';
import type { Host, Progress } from './host';
import { Layout } from './layout';
import { Catalog } from './recall/catalog';
import { EventLog } from './store/event-log';
import { Store } from './store/store';

export class Vault {
  readonly layout: Layout;
  readonly catalog: Catalog;
  readonly log: EventLog;
  readonly store: Store;
  /** The listing made at opening, which the first sweep reuses unless something was written since. */
  private surveyed: Walk | undefined;

  private constructor(readonly host: Host) {
    this.layout = new Layout(host.files);
    this.catalog = new Catalog(host, this.layout);
    this.log = new EventLog(host, this.layout);
    this.store = new Store(host, this.layout, this.log, (paths) => this.notice(paths));
  }

  /** Lists the files and settles any interrupted write. Notes are not read until a sweep. */
  static async open(host: Host): Promise<Vault> {
    const vault = new Vault(host);
    vault.surveyed = await vault.layout.survey();
    await vault.store.recover();
    return vault;
  }

  /** Checks every file once. */
  async sweep(progress?: Progress): Promise<void> {
    const { surveyed } = this;
    this.surveyed = undefined;
    await this.catalog.sweep(progress, surveyed);
    await this.log.refresh();
  }

  /** What every query does first. It sweeps only if none has run under the present exclusions. */
  async ensureFresh(): Promise<void> {
    await this.layout.recheck();
    if (!this.catalog.isSwept) await this.sweep();
    else await this.log.refresh();
  }

  /** Takes in files that are known to have changed. */
  async notice(paths: readonly string[]): Promise<void> {
    if (paths.length === 0) return;
    this.surveyed = undefined;
    const { isSetUp, root } = this.layout;
    const makesRoot = (path: string): boolean =>
      path.endsWith(ROOT_MARKER) || (!isSetUp && within(root, path) !== null);
    if (paths.some(makesRoot)) await this.layout.survey();
    else await this.layout.recheck();
    await this.catalog.update(paths.filter(isMarkdown));
  }
}
