import { readFileSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { show } from '../../engine/cards/show';
import { recall } from '../../engine/recall/recall';
import { card, folderWith, open, pathsFor, RECORDS, sampleFolder, vaultWith } from '../support/vault.js';
import { linkGraph } from '../../engine/cards/link-graph';
import { remember } from '../../engine/store/remember';

describe('the index', () => {
  it('answers exactly as a fresh one does after any edits, saves and reopenings', async () => {
    const words = [
      'gap',
      'mixing',
      'converges',
      'convex',
      '收敛',
      '一致收敛',
      '$a+b=c$',
      '\n## Part\n',
      'chain',
      'Cauchy sequence',
      '\n# Shared title\n',
    ];
    const head = fc.constantFrom('', '---\ntitle: gap\naliases: [缝隙]\n---\n');
    const text = fc
      .tuple(head, fc.array(fc.constantFrom(...words), { maxLength: 8 }))
      .map(([fields, list]) => fields + list.join(' '));
    const path = fc.constantFrom(
      'a.md',
      'b.md',
      'x/c.md',
      `${RECORDS}/d.md`,
      '.deepseek/memory/episodes/e.md',
    );
    const step = fc.record({
      path,
      text: fc.option(text),
      then: fc.constantFrom('notice', 'sweep', 'save', 'reopen'),
    });
    await fc.assert(
      fc.asyncProperty(fc.array(step, { maxLength: 12 }), async (steps) => {
        const folder = folderWith();
        let vault = await open(folder);
        await vault.sweep();
        for (const { path, text, then } of steps) {
          folder.write(path, text ?? '');
          if (text === null) folder.remove(path);
          if (then === 'reopen') vault = await open(folder);
          await (then === 'notice' ? vault.notice([path]) : vault.sweep());
          if (then === 'save') await vault.catalog.save();
        }
        const fresh = await open(folder, { device: 'without-a-cache' });
        for (const query of [
          'gap mixing',
          '一致收敛 chain',
          'a+b=c',
          'conv',
          '柯西列 缝隙',
          'mixnig title',
        ]) {
          expect(await recall(vault, { query, asTyped: true })).toEqual(
            await recall(fresh, { query, asTyped: true }),
          );
        }
      }),
      { seed: 3, numRuns: 40 },
    );
  });

  it('reads no note again when the cache is warm, and changes none', async () => {
    const folder = sampleFolder();
    const before = folder.snapshot();
    const first = await open(folder);
    await first.sweep();
    await first.catalog.save();
    const totals = [];
    await (await open(folder)).sweep((_, total) => totals.push(total));
    expect(totals).toEqual([0]);
    expect(folder.snapshot()).toEqual(before);
    expect(folder.read('.deepseek/cache/.gitignore')).toBe('*\n');
  });

  it.each([
    ['empty', () => ''],
    ['torn', (bytes) => bytes.subarray(0, bytes.length >> 1)],
    ['overwritten in the middle', (bytes) => bytes.fill(7, bytes.length >> 1, bytes.length - 100)],
  ])('is rebuilt when its cache is %s', async (_, damage) => {
    const folder = sampleFolder();
    const vault = await open(folder);
    const expected = await recall(vault, { query: 'mixing time' });
    await vault.catalog.save();
    folder.write(vault.catalog.cachePath, damage(readFileSync(folder.at(vault.catalog.cachePath))));
    expect(await recall(await open(folder), { query: 'mixing time' })).toEqual(expected);
  });

  it('trusts no cache that is out of date, or was made on another device', async () => {
    const { folder, vault } = await vaultWith({ 'a.md': 'zebra' });
    await vault.sweep();
    await vault.catalog.save();
    const { mtime } = statSync(folder.at('a.md'));
    folder.write('a.md', 'horse');
    utimesSync(folder.at('a.md'), mtime, mtime);
    expect(await pathsFor(await open(folder), 'horse')).toEqual(['a.md']);

    folder.write('b.md', 'tiger');
    const last = await open(folder);
    await last.sweep();
    await last.catalog.save(true);
    const phone = await open(folder, { device: 'phone' });
    folder.write(phone.catalog.cachePath, readFileSync(folder.at(last.catalog.cachePath)));
    const totals = new Set();
    await phone.sweep((_, total) => totals.add(total));
    expect([[...totals], await pathsFor(phone, 'tiger')]).toEqual([[2], ['b.md']]);
  });

  it('never returns text that changed or went with no notice', async () => {
    const { folder, vault } = await vaultWith({ 'a.md': 'zebra', 'b.md': 'zebra' });
    expect(await pathsFor(vault, 'zebra')).toHaveLength(2);
    folder.write('a.md', 'horse');
    utimesSync(folder.at('a.md'), 0, 0);
    folder.remove('b.md');
    expect(await pathsFor(vault, 'zebra')).toEqual([]);
    expect(await pathsFor(vault, 'horse')).toEqual(['a.md']);
  });

  it('names each file that it cannot use, and goes on', async () => {
    const { folder, vault } = await vaultWith({
      'good.md': 'zebra',
      'gbk.md': Buffer.from([0xca, 0xd5, 0xc1, 0xb2]),
      'huge.md': 'zebra '.repeat(800_000),
      [`${RECORDS}/bad.md`]: card('Bad', 'zebra', 'title: "open\n???'),
      [`${RECORDS}/bad (Conflicted copy phone 202701011200).md`]: card('Bad', 'zebra'),
    });
    const before = folder.snapshot();
    const { matches, skipped } = await recall(vault, { query: 'zebra' });
    expect(matches.map((match) => match.path).sort()).toEqual([`${RECORDS}/bad.md`, 'good.md']);
    expect(skipped.map((file) => file.code)).toEqual(['conflict_copy', 'unreadable', 'too_large']);
    expect(folder.snapshot()).toEqual(before);
  });
});

describe('the gate', () => {
  const notes = {
    'Diary/2026/a.md': 'zebra',
    'Diary notes.md': 'zebra',
    'work/b.md': 'zebra',
    '.trash/c.md': 'zebra',
    [`${RECORDS}/d.md`]: 'zebra',
  };

  it('applies an exclusion made after indexing to recall, show and the cache', async () => {
    const { folder, vault } = await vaultWith(notes);
    expect(await pathsFor(vault, 'zebra')).toHaveLength(4);
    await vault.catalog.save();
    folder.write('.deepseek/config.md', "---\nexclude: [diary/, 'Work/*.md']\n---\n");
    expect((await pathsFor(vault, 'zebra')).sort()).toEqual([`${RECORDS}/d.md`, 'Diary notes.md']);
    for (const path of ['Diary/2026/a.md', './DIARY//2026\\a.md', '.trash/c.md'])
      await expect(show(vault, path)).rejects.toMatchObject({ code: 'excluded' });
    await vault.catalog.save();
    expect(folder.read(vault.catalog.cachePath)).not.toContain('2026/a');
  });

  it('leads no link into an excluded folder', async () => {
    const { folder, vault } = await vaultWith({
      ...notes,
      [`${RECORDS}/e.md`]: card('E', 'F.', "source: '[[2026/a]]'"),
    });
    await vault.sweep();
    expect(linkGraph(vault).resolve('2026/a', '')).toBe('Diary/2026/a.md');
    folder.write('.deepseek/config.md', '---\nexclude: Diary\n---\n');
    expect(JSON.stringify((await show(vault, `${RECORDS}/e.md`)).lineage)).not.toContain('Diary');
    expect(linkGraph(vault).resolve('2026/a', '')).toBeNull();
    await expect(
      remember(vault, { title: 'G', text: 'H.', source: ['2026/a'] }, 'user'),
    ).rejects.toMatchObject({ code: 'missing_source' });
  });

  it('follows Obsidian’s excluded files, which never hide the memory', async () => {
    const filters = JSON.stringify({ userIgnoreFilters: ['Diary/', '/b\\.md$/', '.deepseek/', '/(/'] });
    const { vault } = await vaultWith({ ...notes, '.obsidian/app.json': filters });
    expect((await pathsFor(vault, 'zebra')).sort()).toEqual([`${RECORDS}/d.md`, 'Diary notes.md']);
  });

  it('holds all notes back while a list of exclusions cannot be read', async () => {
    const { vault } = await vaultWith({ ...notes, '.obsidian/app.json': '{"userIgnoreFilters": ["Dia' });
    expect(await recall(vault, { query: 'zebra' })).toMatchObject({
      matches: [{ kind: 'record' }],
      skipped: [{ code: 'exclusions_unreadable' }],
    });
  });

  it('follows no symbolic link and no path out of the vault', async () => {
    const outside = folderWith({ 'secret.md': 'zebra' });
    const folder = folderWith({ 'a.md': 'horse' });
    symlinkSync(outside.root, folder.at('linked'), 'junction');
    symlinkSync(outside.at('secret.md'), folder.at('linked.md'));
    const vault = await open(folder);
    expect(await recall(vault, { query: 'zebra' })).toMatchObject({
      matches: [],
      skipped: [{ path: 'linked' }, { path: 'linked.md' }],
    });
    for (const path of ['linked/secret.md', 'linked.md', '../secret.md', outside.at('secret.md')]) {
      await expect(show(vault, path)).rejects.toMatchObject({ code: 'outside_vault' });
    }
  });
});
