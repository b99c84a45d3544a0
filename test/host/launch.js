import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { connectVault } from './bridge.js';
import { startChromium } from './chromium.js';
import { lendNode } from './node-bridge.js';
import { startServer } from './server.js';

const repository = fileURLToPath(new URL('../..', import.meta.url));
const CONFIG_DIR = '.obsidian';

let server;
let browser;

/**
 * Runs a built plugin in Chromium on a stand-in for Obsidian, over the real folder `vault`.
 * Resolves after `onload` and the layout-ready callbacks, without waiting for work those start.
 * `data` seeds the plugin's `data.json`, which stays in the vault for the next launch.
 * `servers` are the origins of the test's own loopback servers, which the page may reach.
 * `device` is what `deviceState` gave in an earlier launch: local storage and secrets.
 * In the page, tests can use `app`, `plugin`, `obsidian` (the module), and the renderer's `executedBlocks`,
 * `postProcessors` and `liveComponents`.
 */
export async function launchObsidian({
  vault,
  plugin = repository,
  language = 'en',
  theme = 'light',
  sidebarWidth = 300,
  hasTouch = false,
  deviceScaleFactor = 1,
  data = null,
  servers = [],
  device = {},
}) {
  const release = await install(plugin, vault, data);
  const { origin } = await (server ??= startServer());
  const context = await (
    await (browser ??= startChromium())
  ).newContext({
    viewport: { width: 1200, height: 800 },
    hasTouch,
    deviceScaleFactor,
    permissions: ['clipboard-read', 'clipboard-write'],
    serviceWorkers: 'block',
  });
  const requests = await blockOtherOrigins(context, [origin, ...servers]);
  const page = await context.newPage();
  const errors = collectErrors(page, servers);
  await page.exposeFunction('requestOutsidePage', async ({ url, method, headers, body }) => {
    if (!servers.includes(new URL(url).origin)) return null;
    const response = await fetch(url, { method, headers, body });
    return {
      status: response.status,
      headers: Object.fromEntries(response.headers),
      text: await response.text(),
    };
  });
  await page.goto(origin);
  const disconnect = await connectVault(page, vault, (error) => errors.push(error.message));
  const call = (name, argument) => page.evaluate(([key, value]) => window.host[key](value), [name, argument]);

  let node;
  async function close() {
    disconnect();
    node?.close();
    await context.close();
  }

  let onloadMs;
  try {
    const options = { vaultName: basename(vault), configDir: CONFIG_DIR, language, theme, sidebarWidth };
    onloadMs = await call('start', { ...release, ...options, device });
  } catch (error) {
    await close();
    throw error;
  }

  return {
    page,
    /** Messages of uncaught errors and `console.error` calls. */
    errors,
    /** Addresses on other origins that the page asked for, all refused. */
    requests,
    /** Time to evaluate `main.js` and finish `onload`. */
    onloadMs,
    /** The text of every notice so far, dismissed ones included. */
    notices: () => call('notices'),
    /** `{ path, line }` for each note opened in the editor; `line` is `null` when none was asked for. */
    openedFiles: () => call('openedFiles'),
    /** Takes the id with or without the plugin's prefix, and rejects if the command is unavailable. */
    runCommand: (id) => call('runCommand', id),
    deviceState: () => call('deviceState'),
    /** Follows an `obsidian://` link, as another program would. */
    openLink: (url) => call('openLink', url),
    openSettings: () => call('openSettings'),
    setTheme: (name) => call('setTheme', name),
    /** `{ width, isPhone }` for the sidebar. A phone has larger text and controls. */
    resize: (size) => call('resize', size),
    enableByUser: () => call('enableByUser'),
    /** Opens a note as the user would, with `selection` selected. Not listed in `openedFiles`. */
    openNote: (path, selection = '') => call('openNote', { path, selection }),
    /** From now on the app is the desktop's, with enough of Node to start an agent under `env`. */
    async lendNode(env) {
      node = await lendNode(page, env);
    },
    /** `{ isRunning }` for each process that the page has started. */
    spawned: () => node.spawned(),
    /** Closes the plugin's views and unloads it. */
    disable: () => call('disable'),
    async screenshot(name) {
      const path = join(repository, 'screenshots', `${name}.png`);
      await page.screenshot({ path, animations: 'disabled' });
      return path;
    },
    close,
  };
}

/** Ends the Chromium and the server that launches share. Call it in `afterAll`. */
export async function closeBrowser() {
  const started = [browser, server];
  browser = server = undefined;
  for (const { value } of await Promise.allSettled(started)) await value?.close();
}

async function install(plugin, vault, data) {
  const read = (name) => readFile(join(plugin, name), 'utf8');
  const manifest = JSON.parse(await read('manifest.json'));
  const dir = `${CONFIG_DIR}/plugins/${manifest.id}`;
  await mkdir(join(vault, dir), { recursive: true });
  if (data !== null) await writeFile(join(vault, dir, 'data.json'), JSON.stringify(data));
  return {
    manifest: { ...manifest, dir },
    source: await read('main.js'),
    styles: existsSync(join(plugin, 'styles.css')) ? await read('styles.css') : '',
  };
}

async function blockOtherOrigins(context, origins) {
  const requests = [];
  await context.route(
    (url) => !origins.includes(url.origin),
    (route) => {
      requests.push(route.request().url());
      return route.abort('blockedbyclient');
    },
  );
  await context.routeWebSocket(/./, (socket) => {
    requests.push(socket.url());
    return socket.close();
  });
  return requests;
}

function collectErrors(page, servers) {
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.stack || error.message));
  page.on('console', (message) => {
    // A refused request is already listed in `requests`.
    const refused = message.text().includes('ERR_BLOCKED_BY_CLIENT');
    // Chromium logs every failed request, and a test's own server fails on purpose.
    const isStaged = servers.some((origin) =>
      `${message.location().url} ${message.text()}`.includes(`${origin}/`),
    );
    if (message.type() === 'error' && !refused && !isStaged) errors.push(message.text());
  });
  return errors;
}
