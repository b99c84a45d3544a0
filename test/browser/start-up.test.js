import { expect, it, onTestFinished } from 'vitest';
import { launchObsidian } from '../host/launch.js';
import { KEY, modelServer } from '../support/chat.js';
import { openPanel, soon } from '../support/panel.js';
import { folderWith, sampleFolder } from '../support/vault.js';

it('touches no file while the app is loading it', async () => {
  const host = await launchObsidian({ vault: sampleFolder().root });
  onTestFinished(host.close);
  await host.page.evaluate(() => window.plugin.memory.ready().then(() => undefined));
  const used = await host.page.evaluate(async () => {
    const seen = [];
    const watched = (object) => new Proxy(object, { get: (target, name) => (seen.push(name), target[name]) });
    const { app, plugin } = window;
    const workspace = Object.assign(Object.create(app.workspace), { onLayoutReady() {}, on: () => ({}) });
    const loading = Object.assign(Object.create(app), { workspace, vault: watched(app.vault) });
    const again = new plugin.constructor(loading, plugin.manifest);
    for (const name of ['registerView', 'registerObsidianProtocolHandler', 'addCommand'])
      again[name] = () => undefined;
    await again.onload();
    await new Promise((resolve) => setTimeout(resolve, 200));
    return seen;
  });
  expect(used).toEqual([]);
});

it('shows its progress through thousands of notes, and can be paused and resumed', async () => {
  const notes = Array.from({ length: 2000 }, (_, at) => [`Notes/${at}.md`, `Note ${at}.`]);
  const host = await launchObsidian({
    vault: folderWith({ ...Object.fromEntries(notes), 'Z/last.md': 'zebra' }).root,
    data: { welcomed: true },
  });
  onTestFinished(host.close);
  const { page } = host;
  await host.enableByUser();
  await page.getByRole('button', { name: 'Pause' }).click();
  const indexed = async () => {
    await page.waitForTimeout(500);
    return Number(await page.locator('.lemma-progress progress').getAttribute('value'));
  };
  const paused = await indexed();
  expect([paused < 2000, await indexed()]).toEqual([true, paused]);
  await page.getByRole('button', { name: 'Resume' }).click();
  await page.locator('.lemma-search input').fill('zebra', { timeout: 100_000 });
  await page.locator('.lemma-item[data-path="Z/last.md"]').waitFor();
}, 180_000);

it('writes only to its cache on starting, and calls no model', async () => {
  const [folder, model] = [sampleFolder(), await modelServer()];
  const synced = () => folder.snapshot(/\/cache\/|^\.obsidian/);
  const before = synced();
  const chat = { profiles: { deepseek: { baseUrl: model.origin, secret: 'key' } } };
  const device = { storage: { 'vault-lemma-memory-chat': JSON.stringify(chat) }, secrets: { key: KEY } };
  const panel = await openPanel(folder, { servers: [model.origin], device });
  for (const tab of await panel.page.locator('.lemma-tabs').first().getByRole('tab').all()) await tab.click();
  await soon(() => Object.keys(folder.snapshot(null)).some((path) => path.endsWith('.bin'))).toBe(true);
  expect([synced(), model.requests]).toEqual([before, []]);
});
