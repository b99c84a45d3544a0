import { arrayBufferToBase64, base64ToArrayBuffer } from './base64.js';

/** The mobile adapter, forwarding to a `StrictAdapter` through `../bridge.js`. Errors carry no `code`. */
export class CapacitorAdapter {
  #name;
  #onChanges;
  #outbox = [];
  #waiting = new Map();
  #nextId = 0;
  #writes = Promise.resolve();

  constructor(name) {
    this.#name = name;
    window.receiveFromDisk = ({ changes, external, replies }) => {
      this.#onChanges?.(changes, external);
      for (const { id, value, error } of replies) {
        const { resolve, reject } = this.#waiting.get(id);
        this.#waiting.delete(id);
        if (error === undefined) resolve(value);
        else reject(new Error(error));
      }
    };
  }

  /** Host only: subscribes to changes on disk, and resolves to a `create` for everything there. */
  async watch(onChanges) {
    this.#onChanges = onChanges;
    return this.#call('watch');
  }

  getName() {
    return this.#name;
  }

  exists(path) {
    return this.#call('exists', path);
  }

  stat(path) {
    return this.#call('stat', path);
  }

  list(path) {
    return this.#call('list', path);
  }

  read(path) {
    return this.#call('read', path);
  }

  async readBinary(path) {
    return base64ToArrayBuffer(await this.#call('readBinary', path));
  }

  write(path, data, options) {
    return this.#change('write', path, data, options);
  }

  async appendBinary(path, data, options) {
    if (!(data instanceof ArrayBuffer)) throw new TypeError('appendBinary takes an ArrayBuffer.');
    return this.#change('appendBinary', path, arrayBufferToBase64(data), options);
  }

  async writeBinary(path, data, options) {
    if (!(data instanceof ArrayBuffer)) throw new TypeError('writeBinary takes an ArrayBuffer.');
    return this.#change('writeBinary', path, arrayBufferToBase64(data), options);
  }

  append(path, data, options) {
    return this.#change('append', path, data, options);
  }

  process(path, change, options) {
    return this.#inTurn(async () => {
      const text = change(await this.read(path));
      await this.#call('write', path, text, options);
      return text;
    });
  }

  mkdir(path) {
    return this.#change('mkdir', path);
  }

  rmdir(path, recursive) {
    return this.#change('rmdir', path, recursive);
  }

  remove(path) {
    return this.#change('remove', path);
  }

  rename(path, target) {
    return this.#change('rename', path, target);
  }

  copy(path, target) {
    return this.#change('copy', path, target);
  }

  #change(method, ...args) {
    return this.#inTurn(() => this.#call(method, ...args));
  }

  /** Keeps other writes from this page out of the gap between the read and the write of `process`. */
  #inTurn(work) {
    const result = this.#writes.then(work);
    this.#writes = Promise.allSettled([result]);
    return result;
  }

  /** Calls made in one tick travel together. */
  #call(method, ...args) {
    if (this.#outbox.length === 0) {
      queueMicrotask(() => window.sendToDisk(JSON.stringify(this.#outbox.splice(0))));
    }
    const id = this.#nextId++;
    this.#outbox.push({ id, method, args });
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }
}

/** Exported for `instanceof`; this host never makes one. */
export class FileSystemAdapter {}
