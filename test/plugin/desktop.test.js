// @vitest-environment happy-dom
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { compileFunction } from 'node:vm';
import * as obsidian from 'obsidian-test-mocks/obsidian';
import { setup } from 'obsidian-test-mocks/setup';
import { expect, it, onTestFinished, vi } from 'vitest';
import { writeDshLog } from '../support/logs.js';
import { lemma, folderWith, PROJECT, sampleFolder } from '../support/vault.js';

async function desktopPlugin() {
  setup();
  const [folder, home] = [sampleFolder(), folderWith()];
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, home.root);
  for (const name of ['DSH_HOME', 'CLAUDE_CONFIG_DIR', 'CODEX_HOME']) vi.stubEnv(name, '');
  onTestFinished(() => vi.unstubAllEnvs());
  const app = obsidian.App.createConfigured__();
  app.vault.adapter.getBasePath = () => folder.root;

  const module = { exports: {} };
  const nodeRequire = createRequire(join(PROJECT, 'main.js'));
  const require = (name) => (name === 'obsidian' ? obsidian : nodeRequire(name));
  compileFunction(readFileSync(join(PROJECT, 'main.js'), 'utf8'), ['module', 'exports', 'require'])(
    module,
    module.exports,
    require,
  );
  const plugin = new module.exports.default(app, { id: 'lemma-memory' });
  await plugin.onload();
  onTestFinished(() => plugin.onunload());
  const vault = await plugin.memory.ready();
  return { folder, home, plugin, vault };
}

it('captures an agent’s log on the desktop, and shares its cache with the command line', async () => {
  const { folder, home, plugin, vault } = await desktopPlugin();
  writeDshLog(home.at('.dsh'), { cwd: folder.root, turns: ['zebra'] });
  await plugin.memory.conversations.tick();
  expect(plugin.memory.conversations.unsaved).toBe(1);
  await plugin.memory.conversations.saveNow();
  await vault.catalog.save();

  const { stdout } = await lemma(['recall', 'zebra'], { cwd: folder.root, env: { HOME: home.root } });
  expect(stdout).toContain('.deepseek/memory/episodes/2026-09');
  expect(Object.keys(folder.snapshot(null)).filter((path) => path.endsWith('.bin'))).toEqual([
    vault.catalog.cachePath,
  ]);
});

it('starts an unconfined agent only after consent, gives it our tools, and ends it on unload', async () => {
  const { plugin } = await desktopPlugin();
  const { chat } = plugin.memory;
  const reply = () => chat.conversation.chat.exchanges.at(-1)?.reply;
  chat.preferences.choose({ provider: 'claude' });
  chat.preferences.changeProfile({
    program: join(PROJECT, 'test/support/fake-agent.mjs'),
    node: process.execPath,
  });
  await chat.restore();
  expect(plugin.app.loadLocalStorage('lemma-memory-chat').profiles.claude.program).toContain('fake-agent');
  await plugin.memory.setPreferences({});
  expect(JSON.stringify(await plugin.loadData())).not.toContain('fake-agent');
  chat.setDraft({ text: 'read .deepseek/memory/records/rec-dominated.md' });
  chat.send();
  expect(reply()).toBeUndefined();
  chat.consent(true);
  await expect.poll(() => chat.conversation.isBusy, { timeout: 20_000 }).toBe(false);
  expect(reply().failure ?? reply().text).toContain('rec-dominated.md, revision');

  chat.setDraft({ text: 'hang' });
  chat.send();
  await expect.poll(() => reply().text, { timeout: 20_000 }).toMatch(/^\d+ /);
  const pid = parseInt(reply().text);
  plugin.onunload();
  await expect
    .poll(
      () => {
        try {
          return process.kill(pid, 0);
        } catch {
          return false;
        }
      },
      { timeout: 20_000 },
    )
    .toBe(false);
});
