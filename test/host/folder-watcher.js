import { lstatSync, readdirSync, watch } from 'node:fs';
import { join } from 'node:path';
import { toStat } from './strict-adapter.js';

/** Long enough for the truncation and the write of one save to count as one change. */
const SETTLE_MS = 15;

/**
 * Reports `{ kind, path, stat }` for everything under a folder, skipping symbolic links.
 * It watches each folder itself: on Linux, Node 20's recursive `watch` loses replaced files.
 */
export class FolderWatcher {
  #root;
  #onChanges;
  #known = new Map();
  #watchers = new Map();
  #dirty = new Set();
  #timer;

  constructor(root, onChanges) {
    this.#root = root;
    this.#onChanges = onChanges;
  }

  /** Starts watching, and returns a `create` for everything present, parents first. */
  start() {
    const changes = [];
    this.#enter('', changes);
    return changes;
  }

  /** Returns the changes at these paths at once. They are not reported again. */
  reconcile(paths) {
    const changes = [];
    for (const path of paths) this.#compare(path, changes);
    return changes;
  }

  close() {
    clearTimeout(this.#timer);
    for (const watcher of this.#watchers.values()) watcher.close();
  }

  #compare(path, changes) {
    const parent = path.slice(0, Math.max(0, path.lastIndexOf('/')));
    if (parent && this.#known.get(parent)?.stat.type !== 'folder') this.#compare(parent, changes);

    const now = this.#inspect(path);
    const before = this.#known.get(path);
    if (now?.version === before?.version) return;
    const modified = now?.stat.type === 'file' && before?.stat.type === 'file';
    if (before && !modified) this.#forget(path, changes);
    if (!now) return;
    this.#known.set(path, now);
    changes.push({ kind: modified ? 'modify' : 'create', path, stat: now.stat });
    if (now.stat.type === 'folder') this.#enter(path, changes);
  }

  #inspect(path) {
    const stats = unlessGone(() => lstatSync(join(this.#root, path)));
    if (!stats || stats.isSymbolicLink()) return undefined;
    const state = stats.isDirectory() ? stats.birthtimeMs : `${stats.size}:${stats.ctimeMs}`;
    return { stat: toStat(stats), version: `${stats.ino}:${state}` };
  }

  #enter(folder, changes) {
    const location = join(this.#root, folder);
    const child = (name) => (folder ? `${folder}/${name}` : name);
    const names = unlessGone(() => {
      this.#watchers.set(
        folder,
        watch(location, (_event, name) => this.#schedule(child(name))),
      );
      return readdirSync(location);
    });
    for (const name of names ?? []) this.#compare(child(name), changes);
  }

  #forget(path, changes) {
    const inside = [...this.#known.keys()].filter((other) => other.startsWith(`${path}/`));
    for (const gone of [...inside.reverse(), path]) {
      changes.push({ kind: 'delete', path: gone, stat: this.#known.get(gone).stat });
      this.#known.delete(gone);
      this.#watchers.get(gone)?.close();
      this.#watchers.delete(gone);
    }
  }

  #schedule(path) {
    this.#dirty.add(path);
    this.#timer ??= setTimeout(() => {
      const changes = this.reconcile(this.#dirty);
      this.#dirty.clear();
      this.#timer = undefined;
      if (changes.length > 0) this.#onChanges(changes);
    }, SETTLE_MS);
  }
}

function unlessGone(look) {
  try {
    return look();
  } catch (error) {
    if (error.code === 'ENOENT' || error.code === 'ENOTDIR') return undefined;
    throw error;
  }
}
