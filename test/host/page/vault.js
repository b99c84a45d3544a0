import { Events } from './events.js';

export class TAbstractFile {
  constructor(vault, path, parent) {
    this.vault = vault;
    this.path = path;
    this.parent = parent;
    this.name = path.slice(path.lastIndexOf('/') + 1);
  }
}

export class TFile extends TAbstractFile {
  constructor(vault, path, parent) {
    super(vault, path, parent);
    const dot = this.name.lastIndexOf('.');
    this.basename = dot < 0 ? this.name : this.name.slice(0, dot);
    this.extension = dot < 0 ? '' : this.name.slice(dot + 1).toLowerCase();
  }
}

export class TFolder extends TAbstractFile {
  children = [];

  isRoot() {
    return this.parent === null;
  }
}

/** Knows only paths with no dot-named part, like the app. A move appears as a delete and a create. */
export class Vault extends Events {
  #entries = new Map([['/', new TFolder(this, '/', null)]]);

  constructor(adapter, configDir) {
    super();
    this.adapter = adapter;
    this.configDir = configDir;
  }

  getName() {
    return this.adapter.getName();
  }

  getRoot() {
    return this.#entries.get('/');
  }

  getAllLoadedFiles() {
    return [...this.#entries.values()];
  }

  getFiles() {
    return this.getAllLoadedFiles().filter((entry) => entry instanceof TFile);
  }

  getMarkdownFiles() {
    return this.getFiles().filter((file) => file.extension === 'md');
  }

  getAbstractFileByPath(path) {
    return this.#entries.get(path) ?? null;
  }

  getFileByPath(path) {
    const entry = this.#entries.get(path);
    return entry instanceof TFile ? entry : null;
  }

  getFolderByPath(path) {
    const entry = this.#entries.get(path);
    return entry instanceof TFolder ? entry : null;
  }

  read(file) {
    return this.adapter.read(file.path);
  }

  cachedRead(file) {
    return this.read(file);
  }

  readBinary(file) {
    return this.adapter.readBinary(file.path);
  }

  async create(path, text, options) {
    if (await this.adapter.exists(path)) throw new Error('File already exists.');
    await this.adapter.write(path, text, options);
    return this.getFileByPath(path);
  }

  async createFolder(path) {
    if (await this.adapter.exists(path)) throw new Error('Folder already exists.');
    await this.adapter.mkdir(path);
    return this.getFolderByPath(path);
  }

  modify(file, text, options) {
    return this.adapter.write(file.path, text, options);
  }

  process(file, change, options) {
    return this.adapter.process(file.path, change, options);
  }

  /** Host only: takes in one change from the folder watcher. */
  applyChange({ kind, path, stat: { type, ...stat } }) {
    if (path.split('/').some((part) => part.startsWith('.'))) return;
    const entry = kind === 'create' ? this.#add(path, type) : this.#entries.get(path);
    if (type === 'file') entry.stat = stat;
    if (kind === 'delete') {
      this.#entries.delete(path);
      entry.parent.children.remove(entry);
    }
    this.trigger(kind, entry);
  }

  #add(path, type) {
    const parent = this.#entries.get(path.includes('/') ? path.slice(0, path.lastIndexOf('/')) : '/');
    const entry = new (type === 'file' ? TFile : TFolder)(this, path, parent);
    parent.children.push(entry);
    this.#entries.set(path, entry);
    return entry;
  }
}
