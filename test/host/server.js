import { build } from 'esbuild';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const here = fileURLToPath(new URL('.', import.meta.url));
const packages = join(here, '../../node_modules');
const MATHS_PACKAGES = ['/mathjax/', '/@mathjax/'];
const TYPES = { '.js': 'text/javascript', '.css': 'text/css', '.woff2': 'font/woff2' };

const PAGE = `<!doctype html>
<html lang="en">
  <meta charset="utf-8">
  <title>Stand-in for Obsidian</title>
  <link rel="icon" href="data:,">
  <link rel="stylesheet" href="/host.css">
  <body><script src="/host.js"></script></body>
</html>`;

let bundled;

async function bundle() {
  const { outputFiles } = await build({
    entryPoints: [join(here, 'page/host.js')],
    outdir: join(here, 'in-memory'),
    bundle: true,
    write: false,
    platform: 'browser',
  });
  return new Map(outputFiles.map((file) => [`/host${extname(file.path)}`, file.contents]));
}

/** Serves the in-page host and MathJax on a loopback port. */
export async function startServer() {
  const files = await (bundled ??= bundle());

  async function contents(path) {
    if (path === '/') return PAGE;
    if (!MATHS_PACKAGES.some((prefix) => path.startsWith(prefix))) return files.get(path);
    return readFile(join(packages, path)).catch(() => undefined);
  }

  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://127.0.0.1');
    const body = await contents(pathname);
    response.writeHead(body ? 200 : 404, { 'content-type': TYPES[extname(pathname)] ?? 'text/html' });
    response.end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
