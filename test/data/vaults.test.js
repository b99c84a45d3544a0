import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { folderWith, lemmaJson, PROJECT } from '../support/vault.js';

const VAULTS = join(process.env.LEMMA_DATA ?? join(PROJECT, '../shared/data'), 'vaults');
const cases = JSON.parse(readFileSync(join(VAULTS, 'math-memory-0.7.8.cases.json'), 'utf8'));
const copyOf = (name) => folderWith({}, join(VAULTS, name));

it.each(cases.recall)(
  'passes the dsh-math-memory recall case $id, changing no file',
  async ({ query, expect: path, maxRank, expectWeak }) => {
    const folder = copyOf('math-memory-0.7.8');
    const before = folder.snapshot();
    const { status, matches } = await lemmaJson(folder, [
      'recall',
      query,
      '--limit',
      String(cases.recallLimit),
    ]);
    if (expectWeak) expect(status).not.toBe('found');
    else expect(matches.slice(0, maxRank).map((match) => match.path)).toContain(path);
    expect(folder.snapshot()).toEqual(before);
  },
);

it.each(cases.strategy)(
  'passes the dsh-math-memory strategy case $id',
  async ({ query, expect: path, bucket }) => {
    expect((await lemmaJson(copyOf('math-memory-0.7.8'), ['strategy', query]))[bucket][0].path).toBe(path);
  },
);

it.each([
  ['mathwiki', 'compact subset of a Hausdorff space is closed', 'Compact implies closed (Hausdorff).md'],
  ['knowledge-garden-zh', '什么是双链笔记', 'Cards/永久笔记/双链笔记.md'],
])('reads all of %s and answers from it', async (name, query, path) => {
  const { matches, skipped } = await lemmaJson(copyOf(name), ['recall', query, '--limit', '3']);
  expect(matches.map((match) => match.path)).toContain(path);
  expect(skipped).toEqual([]);
});
