import * as fs from 'node:fs';
import { basename, join, resolve } from 'node:path';

/**
 * Obsidian's `DataAdapter` over a real folder, refusing what the app may refuse on some platform.
 * Each method is synchronous inside, so calls take effect in the order they were made.
 */
export class StrictAdapter {
  #folder;

  constructor(folder) {
    this.#folder = resolve(folder);
  }

  getName() {
    return basename(this.#folder);
  }

  async exists(path) {
    return fs.existsSync(this.#locate(path));
  }

  async stat(path) {
    const location = this.#locate(path);
    return fs.existsSync(location) ? toStat(fs.statSync(location)) : null;
  }

  async list(path) {
    const location = this.#locate(path);
    const listing = { files: [], folders: [] };
    for (const name of fs.readdirSync(location).sort()) {
      const stats = fs.statSync(join(location, name), { throwIfNoEntry: false });
      const child = isRoot(path) ? name : `${path}/${name}`;
      if (stats) listing[stats.isDirectory() ? 'folders' : 'files'].push(child);
    }
    return listing;
  }

  async read(path) {
    return fs.readFileSync(this.#locate(path), 'utf8');
  }

  async readBinary(path) {
    return new Uint8Array(fs.readFileSync(this.#locate(path))).buffer;
  }

  async write(path, data, options) {
    this.#write(path, requireText(data), options);
  }

  async writeBinary(path, data, options) {
    this.#write(path, new Uint8Array(requireArrayBuffer(data)), options);
  }

  async appendBinary(path, data, options) {
    this.#write(path, new Uint8Array(requireArrayBuffer(data)), options, 'a');
  }

  async append(path, data, options) {
    this.#write(path, requireText(data), options, 'a');
  }

  async process(path, change, options) {
    const text = requireText(change(fs.readFileSync(this.#locate(path), 'utf8')));
    this.#write(path, text, options);
    return text;
  }

  async mkdir(path) {
    fs.mkdirSync(this.#locate(path), { recursive: true });
  }

  async rmdir(path, recursive) {
    const location = this.#locate(path);
    if (recursive && fs.statSync(location).isDirectory()) fs.rmSync(location, { recursive: true });
    else fs.rmdirSync(location);
  }

  async remove(path) {
    fs.unlinkSync(this.#locate(path));
  }

  async rename(path, target) {
    fs.renameSync(this.#locate(path), this.#locateVacant(target));
  }

  async copy(path, target) {
    fs.copyFileSync(this.#locate(path), this.#locateVacant(target));
  }

  #write(path, data, options, flag = 'w') {
    const location = this.#locate(path);
    fs.writeFileSync(location, data, { flag });
    if (options?.mtime !== undefined) fs.utimesSync(location, new Date(), new Date(options.mtime));
  }

  #locate(path) {
    if (isRoot(path)) return this.#folder;
    if (path.split('/').some((part) => part === '' || part === '.' || part === '..')) {
      throw new Error(`Not a normalized vault path: ${path}`);
    }
    return join(this.#folder, path);
  }

  #locateVacant(path) {
    const location = this.#locate(path);
    if (fs.existsSync(location)) throw new Error(`Destination file already exists: ${path}`);
    return location;
  }
}

/** The app reports whole milliseconds, so two quick writes can share an `mtime`. */
export function toStat(stats) {
  return {
    type: stats.isDirectory() ? 'folder' : 'file',
    ctime: Math.round(stats.birthtimeMs),
    mtime: Math.round(stats.mtimeMs),
    size: stats.size,
  };
}

function isRoot(path) {
  return path === '' || path === '/';
}

function requireText(data) {
  if (typeof data !== 'string') throw new TypeError('The adapter writes text only from a string.');
  return data;
}

function requireArrayBuffer(data) {
  // By tag, because a test runner's ArrayBuffer may come from another realm.
  if (data?.[Symbol.toStringTag] !== 'ArrayBuffer') throw new TypeError('writeBinary takes an ArrayBuffer.');
  return data;
}
