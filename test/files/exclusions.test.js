import { expect, it } from 'vitest';
import { pathsFor, vaultWith } from '../support/vault.js';

it.each([
  '---\nexclude: [私人，Diary]\n---\n',
  '---\nexclude: 私人、Diary\n---\n',
  '---\nExclude: “私人”, “Diary”\n---\n',
  '---\nexclude: "私人", "Diary"\n---\n',
  '---\nexclude:\n  私人\n  Diary\n---\n',
  '---\nexclude:\n  * 私人/\n  - ./Diary/**\n---\n',
  '---\nexclude: [\n  私人,\n  Diary\n]\n---\n',
  '---\rexclude: [私人, Diary]\r---\r',
])('keeps notes private under %j', async (config) => {
  const { vault } = await vaultWith({
    '.deepseek/config.md': config,
    '私人/a.md': 'zebra',
    'Diary/x/b.md': 'zebra',
    'c.md': 'zebra',
  });
  expect(await pathsFor(vault, 'zebra')).toEqual(['c.md']);
});

it('searches no notes while the list stands outside the front matter', async () => {
  const { vault } = await vaultWith({
    '.deepseek/config.md': '---\naudit: true\n---\nexclude: [Diary]\n',
    'Diary/b.md': 'zebra',
  });
  expect(await pathsFor(vault, 'zebra')).toEqual([]);
  expect(vault.catalog.skipped[0].message).toContain('between the two ---');
});
