/** The one write path: under the lock, planned on a draft, kept in history, and applied through the journal. */
import { isMarkdown, within } from '../files/paths';
import { Queue } from '../files/queue';
import { checkSize, digest, encode } from '../files/text-file';
import type { Host } from '../host';
import type { Layout } from '../layout';
import { checksum } from '../recall/arrays';
import { Draft, type Change } from './draft';
import type { EventLog } from './event-log';
import { historyPath, newChangeId, writeHistory, type Actor } from './history';
import { isIndexChange, narrowed } from './index-change';
import { Journal } from './journal';
import { masked } from './masking';

export interface Receipt {
  /** Give it to `undo`. */
  id: string;
  action: string;
  path: string;
  /** Of the file as it now is; `null` if it is gone. */
  revision: string | null;
  message: string;
}

export interface Outcome {
  path: string;
  message: string;
  /** In place of the draft's own id. */
  id?: string;
}

export interface StoreHooks {
  /** Runs before a change takes the lock, so that slow reading never holds it. */
  prepare: () => Promise<void>;
  /** Has the last word on a draft. */
  screen: (draft: Draft) => Promise<void>;
  written: (paths: string[]) => Promise<void>;
}

export class Store {
  /** Whether this process holds the lock. */
  isWriting = false;
  private readonly queue = new Queue();
  private readonly written = new Map<string, string>();

  constructor(
    private readonly host: Host,
    private readonly layout: Layout,
    private readonly log: EventLog,
    private readonly hooks: StoreHooks,
  ) {}

  /** A change that the user can look up and undo. */
  async commit<T extends Outcome>(
    action: string,
    actor: Actor,
    plan: (draft: Draft) => Promise<T>,
  ): Promise<Omit<T, 'id'> & Receipt> {
    await this.hooks.prepare();
    return this.transact(async (draft) => {
      const outcome = await plan(draft);
      const { path, id = draft.id } = outcome;
      const { root } = this.layout;
      const isVersioned = (change: Change): boolean =>
        isMarkdown(change.path) && !/^(?:history|log)\//.test(within(root, change.path) ?? '');
      const recorded =
        draft.historyKeeps === 'nothing'
          ? { path: root, changes: [] }
          : {
              path: path || root,
              changes: draft.changes
                .filter(isVersioned)
                .map((change) => (draft.masks.includes(change.path) ? masked(change) : change))
                .map((change) => (isIndexChange(change, root) ? narrowed(change) : change)),
            };
      for (const change of draft.putsBack ? [] : recorded.changes)
        checkSize(change.path, encode(change.after ?? '').length);
      const at = new Date(draft.now).toISOString();
      await draft.write(historyPath(root, id), writeHistory(root, { id, at, action, actor, ...recorded }));
      const text = await draft.read(path);
      return { ...outcome, id, action, revision: text === null ? null : digest(text) };
    });
  }

  /** A change with no entry in history, for files that only grow. */
  transact<T>(plan: (draft: Draft) => Promise<T>): Promise<T> {
    return this.locked(async () => {
      const now = this.host.now();
      const draft = new Draft(this.host.files, newChangeId(now), now);
      await this.log.refresh();
      const result = await plan(draft);
      if (!draft.isScreened) await this.hooks.screen(draft);
      if (draft.changes.length === 0) return result;
      await this.log.carryPendingUses(draft);
      const changes = draft.changes.sort((a, b) => this.stepOf(a) - this.stepOf(b));
      await this.journal.apply(changes, draft.progress);
      await this.log.refresh();
      for (const { path, after } of changes)
        this.written.set(path, this.markOf(after === null ? null : encode(after)));
      await this.hooks.written(changes.map((change) => change.path));
      return result;
    });
  }

  /** Whether the file is as this store left it, with nothing erased since. */
  async hasJustWritten(path: string): Promise<boolean> {
    // On a slow disk, the event for a write's first file comes before its last is written.
    const mark = await this.queue.run(() => Promise.resolve(this.written.get(path)));
    if (mark === undefined) return false;
    return this.host.files.read(path).then(
      (bytes) => this.markOf(bytes) === mark,
      () => false,
    );
  }

  private markOf(bytes: Uint8Array | null): string {
    return `${this.log.erasureSignature} ${bytes && checksum(bytes)}`;
  }

  /** Runs `work` as the only writer, on a root that is current and has no change left half done. */
  locked<T>(work: () => Promise<T>): Promise<T> {
    return this.queue.run(() =>
      this.host.files.exclusive(async () => {
        const { layout, host } = this;
        // Another process may have made or moved the root.
        if (!layout.isSetUp || !(await host.files.list(layout.root))) await layout.survey();
        await this.hooks.written(await this.journal.recover());
        await layout.recheck();
        this.isWriting = true;
        return work().finally(() => (this.isWriting = false));
      }),
    );
  }

  /** Settles a change that a crash interrupted, which taking the lock does. */
  async recover(): Promise<void> {
    if (await this.journal.isPending()) await this.locked(() => Promise.resolve());
  }

  /** Earlier versions first and removals last, so that every text is on disk at every moment. */
  private stepOf({ path, after }: Change): number {
    if (after === null) return 2;
    return within(this.layout.inRoot('history'), path) === null ? 1 : 0;
  }

  private get journal(): Journal {
    return new Journal(this.host.files, this.layout.inRoot('.journal', `${this.host.device}.json`));
  }
}
