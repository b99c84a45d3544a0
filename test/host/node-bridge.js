import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdir, stat } from 'node:fs/promises';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/**
 * Gives the page real child processes and a real loopback server; `page/node.js` is the other end.
 */
export async function lendNode(page, env) {
  const children = new Map();
  const servers = new Map();
  let delivered = Promise.resolve();
  // In order, as a stream's events must be. The page may have closed.
  const tell = (...event) => {
    delivered = delivered.then(() =>
      page.evaluate((all) => window.hearFromNode(...all), event).catch(() => undefined),
    );
  };

  const calls = {
    isFile: async (path) => (await stat(path)).isFile(),
    readdir,
    spawn(id, command, args, options) {
      const child = spawn(command, args, options);
      children.set(id, child);
      tell(id, 'spawn', child.pid);
      child.stdin.on('error', () => undefined);
      child.stdout.on('data', (bytes) => tell(id, 'stdout', [...bytes]));
      child.stderr.setEncoding('utf8').on('data', (words) => tell(id, 'stderr', words));
      child.on('error', ({ message }) => tell(id, 'error', { message }));
      for (const name of ['exit', 'close']) child.on(name, (code, signal) => tell(id, name, code, signal));
    },
    write: (id, bytes) => void children.get(id).stdin.write(Buffer.from(bytes)),
    kill(group, signal) {
      if ([...children.values()].some(({ pid }) => pid === -group)) process.kill(group, signal);
    },
    async listen(id, port, address) {
      const server = createServer(async (request, response) => {
        const asked = { method: request.method, headers: request.headers, body: await text(request) };
        const { status, headers, bytes } = await page.evaluate(
          ([to, what]) => window.serveFromNode(to, what),
          [id, asked],
        );
        response.writeHead(status, headers).end(Buffer.from(bytes));
      });
      servers.set(id, server);
      await once(server.listen(port, address), 'listening');
      return server.address();
    },
    close(id) {
      servers.get(id).close();
      servers.get(id).closeAllConnections();
    },
  };
  await page.exposeFunction('askNode', (name, ...args) => calls[name](...args));
  await page.evaluate((given) => window.host.borrowNode(given), { platform: process.platform, env });

  return {
    spawned: () =>
      [...children.values()].map((child) => ({ isRunning: (child.exitCode ?? child.signalCode) === null })),
    /** Ends whatever the page left running. */
    close() {
      for (const child of children.values()) child.kill('SIGKILL');
      for (const id of servers.keys()) calls.close(id);
    },
  };
}
