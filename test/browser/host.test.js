import { transformSync } from 'esbuild';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { closeBrowser, launchObsidian } from '../host/launch.js';
import { StrictAdapter } from '../host/strict-adapter.js';

const PROBE = transformSync(fs.readFileSync(new URL('../host/probe-plugin.js', import.meta.url), 'utf8'), {
  format: 'cjs',
}).code;
const NOTE = String.raw`特征值 $\lambda \in \mathbb{C}$ costs $5 or $6. See [[Rank|the rank]] and ![[Rank]].

$$
\det(A - \lambda I)
=
\cancel{0}
$$

> [!warning] Care
> Only for **square** matrices.

| Matrix | Rank |
| --- | --- |
| $I_n$ | $n$ |
`;

function folderWith(files) {
  const folder = fs.mkdtempSync(join(tmpdir(), 'host-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(folder, path)), { recursive: true });
    fs.writeFileSync(join(folder, path), text);
  }
  return folder;
}

async function launch({ files, source = PROBE, ...options } = {}) {
  const vault = folderWith(files ?? { 'maths/谱.md': NOTE, 'Rank.md': 'Rank', '.memory/card.md': 'hidden' });
  const plugin = folderWith({
    'main.js': source,
    'manifest.json': JSON.stringify({ id: 'probe', name: 'Probe' }),
    'styles.css': '.probe-bar { display: flex; gap: var(--size-4-2); margin-top: var(--size-4-2); }',
  });
  const host = await launchObsidian({ vault, plugin, ...options });
  onTestFinished(async () => {
    await host.close();
    expect(host.errors).toEqual([]);
  });
  return { ...host, vault, log: () => host.page.evaluate(() => window.plugin.log) };
}

/** Self-contained, so that it can run in the page as well. */
async function exerciseAdapter(adapter = window.app.vault.adapter) {
  const fails = (call) =>
    call.then(
      () => false,
      () => true,
    );
  await adapter.mkdir('.d');
  await adapter.write('.d/a', '谱');
  await adapter.append('.d/a', '!');
  await adapter.writeBinary('.d/b', new Uint8Array([0, 255]).buffer);
  await adapter.copy('.d/a', '.d/c');
  await adapter.rename('.d/c', '.d/n');
  await adapter.write('.d/n', '0');
  await Promise.all([1, 2, 3].map(() => adapter.process('.d/n', (text) => String(Number(text) + 1))));
  return {
    size: (await adapter.stat('.d/a')).size,
    bytes: [...new Uint8Array(await adapter.readBinary('.d/b'))],
    count: await adapter.read('.d/n'),
    listing: await adapter.list('.d'),
    missing: await adapter.stat('.d/none'),
    refused: [
      await fails(adapter.write('none/a', '')),
      await fails(adapter.rename('.d/a', '.d/b')),
      await fails(adapter.copy('.d/a', '.d/b')),
      await fails(adapter.list('none')),
      await fails(adapter.remove('none')),
      await fails(adapter.rmdir('.d', false)),
      await fails(adapter.read('.d/../.d/a')),
      await fails(adapter.writeBinary('.d/b', new Uint8Array(1))),
    ],
    survivesRmdir: await adapter.rmdir('.d', true).then(() => adapter.exists('.d')),
  };
}

afterAll(closeBrowser);

describe('loading', () => {
  it('offers the mobile environment, and creates files before the layout is ready', async () => {
    const host = await launch({ language: 'zh' });
    expect(await host.page.evaluate(() => window.plugin.environment)).toEqual({
      globals: ['undefined', 'undefined'],
      desktop: false,
      language: 'zh',
      data: null,
    });
    expect(await host.log()).toEqual(['create Rank.md', 'create maths', 'create maths/谱.md', 'ready']);
    expect(host.onloadMs).toBeGreaterThan(0);
  });

  it('rejects a plugin that requires a Node module', async () => {
    await expect(launch({ source: "require('node:fs')" })).rejects.toThrow('Cannot require "node:fs"');
  });

  it('collects console errors and uncaught ones', async () => {
    const { page, errors } = await launch();
    await page.evaluate(() => {
      console.error('logged');
      Promise.reject(new Error('dropped'));
    });
    await expect.poll(() => errors).toEqual(['logged', expect.stringContaining('dropped')]);
    errors.length = 0;
  });
});

describe('files', () => {
  it('gives the same strict adapter to Node and to the page', async () => {
    const expected = {
      size: 4,
      bytes: [0, 255],
      count: '3',
      listing: { files: ['.d/a', '.d/b', '.d/n'], folders: [] },
      missing: null,
      refused: Array(8).fill(true),
      survivesRmdir: false,
    };
    expect(await exerciseAdapter(new StrictAdapter(folderWith({})))).toEqual(expected);
    expect(await (await launch()).page.evaluate(exerciseAdapter)).toEqual(expected);
  });

  it('reports changes on disk, hidden ones only as raw events', async () => {
    const { vault, page, log } = await launch();
    await page.evaluate(() => (window.plugin.log.length = 0));
    fs.mkdirSync(join(vault, 'new'));
    fs.writeFileSync(join(vault, 'new/a.md'), 'a');
    fs.writeFileSync(join(vault, 'Rank.md'), '秩');
    fs.writeFileSync(join(vault, '.memory/card.md'), 'changed');
    fs.rmSync(join(vault, 'maths'), { recursive: true });
    const visible = ['create new', 'create new/a.md', 'modify Rank.md', 'delete maths/谱.md', 'delete maths'];
    const raw = [...visible.map((event) => event.replace(/\w+/, 'raw')), 'raw .memory/card.md'];
    await expect.poll(async () => (await log()).sort()).toEqual([...visible, ...raw].sort());
    const sizes = () => window.app.vault.getMarkdownFiles().map((file) => `${file.path} ${file.stat.size}`);
    expect(await page.evaluate(sizes)).toEqual(['Rank.md 3', 'new/a.md 1']);
  });

  it('reads 1,600 notes one after another in seconds', async () => {
    const files = Object.fromEntries(
      Array.from({ length: 1600 }, (_, n) => [`${n % 40}/${n}.md`, NOTE.repeat(9)]),
    );
    const { page } = await launch({ files });
    const started = performance.now();
    const bytes = await page.evaluate(async () => {
      const { vault } = window.app;
      let total = 0;
      for (const file of vault.getFiles()) total += (await vault.adapter.readBinary(file.path)).byteLength;
      return total;
    });
    expect(bytes).toBe(1600 * 9 * Buffer.byteLength(NOTE));
    expect(performance.now() - started).toBeLessThan(30_000);
  });
});

describe('interface', () => {
  it('mounts a view in the sidebar, with keys, a menu, a dialog and notices', async () => {
    const { page, ...host } = await launch({ sidebarWidth: 340 });
    await host.enableByUser();
    await page.click('.side-dock-ribbon-action[aria-label="Open probe"]');
    const view = page.locator('.mod-right-split .workspace-leaf-content > .view-content');
    expect((await view.boundingBox()).width).toBe(340);

    await view.locator('input').press('Control+Enter');
    await view.getByText('More').click();
    await page.click('.menu-item.is-warning:has(svg.lucide-trash-2)');
    expect(await page.textContent('.modal-title')).toBe('Forget this?');
    await page.keyboard.press('Escape');
    expect(await page.locator('.menu, .modal').count()).toBe(0);
    expect(await host.notices()).toEqual(['Key', 'Closed']);

    await host.disable();
    expect(await page.locator('.probe-bar, .side-dock-ribbon-action').count()).toBe(0);
  });

  it('opens notes, and passes a selection to editor commands', async () => {
    const { page, ...host } = await launch();
    await expect(host.runCommand('quote')).rejects.toThrow('not available');
    await host.openNote('Rank.md', 'an');
    await host.runCommand('probe:quote');
    expect(await host.notices()).toEqual(['Rank.md: an']);

    await host.runCommand('jump');
    await page.locator('.mod-root .inline-title', { hasText: '谱' }).waitFor();
    await page.evaluate(() => window.app.workspace.openLinkText('rank#Proof', ''));
    expect(await host.openedFiles()).toEqual([
      { path: 'maths/谱.md', line: 2 },
      { path: 'Rank.md', line: null },
    ]);
  });

  it('draws setting definitions, and saves only valid values', async () => {
    const { page, ...host } = await launch({ data: { root: 'seeded' } });
    await host.openSettings();
    const row = (name) => page.locator('.setting-item', { hasText: name });
    expect(await row('Folder').locator('input').inputValue()).toBe('seeded');
    expect(await row('Budget').isVisible()).toBe(false);
    await row('Capture').locator('.checkbox-container').click();
    await row('Budget').locator('input').fill('7');
    await row('Mode').locator('select').selectOption('Full');
    await row('Excluded').locator('textarea').fill('a\nb');
    await row('Folder').locator('input').fill('');
    await row('Rebuild now').click();
    await row('Rebuilds').getByRole('button', { name: '1' }).waitFor();
    await row('Folder').locator('input').fill('');
    expect(await page.textContent('.is-invalid .setting-item-error')).toBe('Name a folder.');
    await host.screenshot('host-settings');
    await expect
      .poll(() => JSON.parse(fs.readFileSync(join(host.vault, '.obsidian/plugins/probe/data.json'), 'utf8')))
      .toEqual({ root: 'seeded', capture: true, budget: 7, mode: 'full', excluded: 'a\nb' });
  });
});

describe('Markdown', () => {
  const show = (page, text) =>
    page.evaluate(async (source) => (await window.plugin.reveal()).view.show(source), text);

  it('renders maths, links, tables and callouts offline, in both themes', async () => {
    const { page, ...host } = await launch();
    await show(page, NOTE);
    const count = (selector) => page.locator(`.mod-right-split ${selector}`).count();
    expect(await count('.math mjx-math')).toBe(4);
    expect(await count('mjx-merror')).toBe(0);
    for (const selector of [
      'a.internal-link[data-href="Rank"]',
      'span.internal-embed',
      'table',
      '.callout',
    ]) {
      expect(await count(selector), selector).toBe(1);
    }
    await host.openNote('maths/谱.md');
    await host.screenshot('host-light');
    await host.setTheme('dark');
    await page.getByText('More').click();
    await host.screenshot('host-dark');
    expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe(
      'rgb(30, 30, 30)',
    );
    expect(host.requests).toEqual([]);
  });

  it('records what processors of text, embeds and raw HTML would act on, late ones too', async () => {
    const { page } = await launch();
    await show(page, String.raw`\<\%+ one() %> ![[Two]] <b onclick="three()">x</b>`);
    await expect
      .poll(() => page.evaluate(() => window.executedBlocks.map(({ kind }) => kind)))
      .toEqual(['html', 'text', 'embed', 'late']);
  });

  it('records code that would run, and refuses images from another origin', async () => {
    let received = 0;
    const other = createServer((_request, response) => response.end()).on('request', () => received++);
    await once(other.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => other.close());
    const origin = `http://127.0.0.1:${other.address().port}`;

    const { page, requests } = await launch();
    await show(page, `![](${origin}/a) <img src="${origin}/b"> \`$= one()\`\n\n~~~dataviewjs\ntwo()\n~~~`);
    expect((await page.evaluate(() => window.executedBlocks)).slice(0, 2)).toEqual([
      { kind: 'inline', source: 'one()' },
      { kind: 'dataviewjs', source: 'two()' },
    ]);
    await expect.poll(() => requests.toSorted()).toEqual([`${origin}/a`, `${origin}/b`]);
    expect(received).toBe(0);
  });
});
