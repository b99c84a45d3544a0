/** The one write path: under the lock, planned on a draft, kept in history, and applied through the journal. */
import { isMachinery } from '../cards/layers';
import { isMarkdown, within } from '../files/paths';
import { Queue } from '../files/queue';
import { checkSize, digest, encode } from '../files/text-file';
import type { Host } from '../host';
import type { Layout } from '../layout';
import { Draft, type Change } from './draft';
import type { EventLog } from './event-log';
import { historyPath, newChangeId, writeHistory, type Actor } from './history';
import { Journal } from './journal';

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

export class Store {
  private readonly queue = new Queue();

  constructor(
    private readonly host: Host,
    private readonly layout: Layout,
    private readonly log: EventLog,
    private readonly onWritten: (paths: string[]) => Promise<void>,
  ) {}

  /** A change that the user can look up and undo. */
  commit(action: string, actor: Actor, plan: (draft: Draft) => Promise<Outcome>): Promise<Receipt> {
    return this.transact(async (draft) => {
      const { path, message, id = draft.id } = await plan(draft);
      const { root } = this.layout;
      const changes = draft.changes.filter(
        (change) => isMarkdown(change.path) && !isMachinery(within(root, change.path) ?? ''),
      );
      for (const change of changes) checkSize(change.path, encode(change.after ?? '').length);
      const at = new Date(draft.now).toISOString();
      await draft.write(historyPath(root, id), writeHistory(root, { id, at, action, actor, path, changes }));
      const text = await draft.read(path);
      return { id, action, path, revision: text === null ? null : digest(text), message };
    });
  }

  /** A change with no entry in history, for files that only grow. */
  transact<T>(plan: (draft: Draft) => Promise<T>): Promise<T> {
    return this.locked(async () => {
      const now = this.host.now();
      const draft = new Draft(this.host.files, newChangeId(now), now);
      await this.log.refresh();
      const result = await plan(draft);
      if (draft.changes.length === 0) return result;
      await this.log.carryPendingUses(draft);
      const changes = draft.changes.sort((a, b) => this.stepOf(a) - this.stepOf(b));
      await this.journal.apply(changes);
      await this.log.refresh();
      await this.onWritten(changes.map((change) => change.path));
      return result;
    });
  }

  /** Runs `work` as the only writer, on a root that is current and has no change left half done. */
  locked<T>(work: () => Promise<T>): Promise<T> {
    return this.queue.run(() =>
      this.host.files.exclusive(async () => {
        const { layout, host } = this;
        // Another process may have made or moved the root.
        if (!layout.isSetUp || !(await host.files.list(layout.root))) await layout.survey();
        await this.onWritten(await this.journal.recover());
        await layout.recheck();
        return work();
      }),
    );
  }

  /** Settles a change that a crash interrupted, and says whether there was one. */
  async recover(): Promise<boolean> {
    if (!(await this.journal.isPending())) return false;
    return this.locked(() => Promise.resolve(true));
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
