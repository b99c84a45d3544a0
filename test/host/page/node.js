/** As much of Node as starting an agent takes, over `../node-bridge.js`. Paths are POSIX. */
const emitters = [];
const handlers = new Map();

class Emitter {
  #listeners = [];
  id = emitters.push(this) - 1;

  on(name, listener) {
    this.#listeners.push({ name, listener });
    return this;
  }

  emit(event, ...values) {
    for (const { name, listener } of this.#listeners) if (name === event) listener(...values);
  }

  setEncoding() {
    return this;
  }
}

function spawn(...args) {
  const [child, stdin, stdout, stderr] = Array.from({ length: 4 }, () => new Emitter());
  Object.assign(child, {
    stdin,
    stdout,
    stderr,
    stdio: [stdin, stdout, stderr],
    exitCode: null,
    signalCode: null,
  });
  stdin.write = (bytes) => void window.askNode('write', child.id, [...bytes]);
  child.on('spawn', (pid) => (child.pid = pid));
  child.on('stdout', (bytes) => stdout.emit('data', bytes));
  child.on('stderr', (text) => stderr.emit('data', text));
  child.on('exit', (exitCode, signalCode) => Object.assign(child, { exitCode, signalCode }));
  void window.askNode('spawn', child.id, ...args);
  return child;
}

function createServer(handler) {
  const server = new Emitter();
  handlers.set(server.id, handler);
  return Object.assign(server, {
    listen(...args) {
      void window.askNode('listen', server.id, ...args).then((address) => {
        server.address = () => address;
        server.emit('listening');
      });
      return server;
    },
    close: () => void window.askNode('close', server.id),
    closeAllConnections() {},
  });
}

function serve(id, { body, ...request }) {
  return new Promise((resolve, reject) => {
    const answer = { bytes: [] };
    const response = {
      writeHead: (status, headers) => Object.assign(answer, { status, headers }) && response,
      write: (bytes) => answer.bytes.push(...bytes),
      end: () => resolve(answer),
      destroy: reject,
    };
    handlers.get(id)({ ...request, setEncoding: () => [body] }, response);
  });
}

/** Sets Node's globals, and gives the modules by name. */
export function borrowNode({ platform, env }) {
  Object.assign(window, {
    process: {
      platform,
      env,
      kill: (...args) => void window.askNode('kill', ...args).catch(() => undefined),
    },
    Buffer: { from: (text) => new TextEncoder().encode(text) },
    hearFromNode: (id, ...event) => emitters[id].emit(...event),
    serveFromNode: serve,
  });
  return {
    'node:child_process': { spawn },
    'node:crypto': {
      randomBytes: (count) => ({ toString: () => crypto.getRandomValues(new Uint8Array(count)).toHex() }),
      timingSafeEqual: (a, b) => a.every((byte, at) => byte === b[at]),
    },
    'node:events': { once: (emitter, name) => new Promise((resolve) => emitter.on(name, resolve)) },
    'node:fs/promises': {
      readdir: (path) => window.askNode('readdir', path),
      stat: (path) => window.askNode('isFile', path).then((isFile) => ({ isFile: () => isFile })),
    },
    'node:http': { createServer },
    'node:os': { homedir: () => env.HOME },
    'node:path': {
      delimiter: ':',
      dirname: (path) => path.replace(/\/[^/]*$/, ''),
      isAbsolute: (path) => path.startsWith('/'),
      join: (...parts) => parts.filter(Boolean).join('/'),
    },
    // Imported for dsh alone, which `npm run test:dsh` runs.
    'node:readline': {},
    'node:url': {},
  };
}
