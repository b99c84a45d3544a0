/** Makes a change to several files all or nothing: it is written down first, and finished or undone after a crash. */
import { changedMeanwhile, LemmaError, messageOf } from '../errors';
import { join, nameOf, parentOf } from '../files/paths';
import type { FilePort } from '../files/port';
import { readText } from '../files/text-file';
import type { Progress } from '../host';
import type { Change } from './draft';

const TEMPORARY = /\.\d{4,}$/;

const BATCH = 32;

/** New files in one folder need no order, so they wait for the disk together. Every other step goes alone. */
function batchesOf(changes: readonly Change[]): Change[][] {
  const batches: Change[][] = [];
  for (const change of changes) {
    const last = batches.at(-1) ?? [];
    const isSibling = ({ path, before }: Change): boolean =>
      before === null && parentOf(path) === parentOf(change.path);
    if (last[0] && last.length < BATCH && [last[0], change].every(isSibling)) last.push(change);
    else batches.push([change]);
  }
  return batches;
}

export class Journal {
  constructor(
    private readonly files: FilePort,
    private readonly path: string,
  ) {}

  async isPending(): Promise<boolean> {
    // A kill can also leave the journal under its temporary name.
    const listing = await this.files.list(parentOf(this.path)).catch(() => null);
    return listing?.files.some((name) => name.replace(TEMPORARY, '') === nameOf(this.path)) ?? false;
  }

  /** The caller holds the lock. */
  async apply(changes: readonly Change[], progress?: Progress): Promise<void> {
    let current = this.path;
    const started: Change[] = [];
    try {
      const ignoreFile = `${parentOf(this.path)}/.gitignore`;
      if (!(await this.files.stat(ignoreFile))) await this.files.write(ignoreFile, '*\n');
      await this.files.write(this.path, JSON.stringify(changes));
      for (const batch of batchesOf(changes)) {
        for (const change of batch) {
          current = change.path;
          // An editor or a sync tool takes no lock, so look once more at the last moment.
          if ((await readText(this.files, change.path)) !== change.before)
            throw changedMeanwhile(change.path);
        }
        started.push(...batch);
        // Every write must have ended before any is rolled back.
        const writes = await Promise.allSettled(batch.map(({ path, after }) => this.put(path, after)));
        for (const [at, write] of writes.entries()) {
          current = batch[at]!.path;
          if (write.status === 'rejected') throw write.reason;
        }
        progress?.(started.length, changes.length);
      }
    } catch (cause) {
      const outcome = await this.rollBack(started).then(
        () => 'Nothing was changed.',
        () => 'The change will be finished or undone when the vault is next opened.',
      );
      if (cause instanceof LemmaError) throw cause;
      const message = `${current} could not be written: ${messageOf(cause)}. ${outcome}`;
      throw new LemmaError('write_failed', message, { path: current, cause });
    }
    await this.files.remove(this.path);
  }

  /** Finishes what a crash interrupted, or undoes it if a file has since been edited. Gives the paths. */
  async recover(): Promise<string[]> {
    if (!(await this.isPending())) return [];
    const changes = await this.read();
    const states = await Promise.all(changes.map((change) => this.stateOf(change)));
    if (states.includes('edited')) await this.rollBack(changes);
    else {
      for (const [at, change] of changes.entries())
        if (states[at] !== 'done') await this.put(change.path, change.after);
      await this.files.remove(this.path);
    }
    await this.removeTemporaries([this.path, ...changes.map((change) => change.path)]);
    return changes.map((change) => change.path);
  }

  /** An atomic write that is killed leaves its text under the file's name with a number after it. */
  private async removeTemporaries(paths: readonly string[]): Promise<void> {
    const written = new Set(paths);
    for (const folder of new Set(paths.map(parentOf))) {
      for (const name of (await this.files.list(folder))?.files ?? []) {
        const path = join(folder, name);
        if (TEMPORARY.test(name) && written.has(path.replace(TEMPORARY, ''))) await this.files.remove(path);
      }
    }
  }

  private async read(): Promise<Change[]> {
    const bytes = await this.files.read(this.path);
    try {
      return JSON.parse(new TextDecoder().decode(bytes ?? undefined)) as Change[];
    } catch {
      return []; // A torn journal means that no step had begun.
    }
  }

  private async rollBack(changes: readonly Change[]): Promise<void> {
    for (const change of [...changes].reverse()) {
      const state = await this.stateOf(change);
      if (state === 'done' || state === 'torn') await this.put(change.path, change.before);
    }
    await this.files.remove(this.path);
  }

  private async stateOf({ path, before, after }: Change): Promise<'waiting' | 'done' | 'torn' | 'edited'> {
    const bytes = await this.files.read(path).catch(() => undefined);
    if (bytes === undefined) return 'edited';
    // Streaming holds back a character that the tear cut in half.
    const text = bytes && new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes, { stream: true });
    if (text === after) return 'done';
    if (text === before) return 'waiting';
    return !this.files.writesAtomically && text !== null && after?.startsWith(text) ? 'torn' : 'edited';
  }

  private put(path: string, text: string | null): Promise<void> {
    return text === null ? this.files.remove(path) : this.files.write(path, text);
  }
}
