import { parse } from 'yaml';
import { expect, it } from 'vitest';
import { connect } from '../support/mcp.js';
import { lemmaJson, RECORDS, sampleFolder } from '../support/vault.js';

const GAP = `${RECORDS}/rec-spectral-gap.md`;
const NOTE = 'Probability/Markov chains.md';

it('offers a small table, and answers each reading tool as fenced data', async () => {
  const { call, tools } = await connect(sampleFolder());
  expect(
    JSON.stringify(
      (await tools()).map(({ name, description, inputSchema }) => ({ name, description, inputSchema })),
    ).length,
  ).toBeLessThan(8192);
  const answers = [
    [await call('note_recall', { query: 'spectral gap', maxResults: 3 }), GAP],
    [await call('note_strategy', { query: 'mixing time' }), 'run two copies'],
    [await call('note_search', { query: 'TOTAL var' }), NOTE],
    [await call('note_links', { note: 'Markov chains' }), '2026-12-14-mixing.md'],
    [await call('note_read', { path: GAP }), 'lazy reversible'],
    [await call('memory_brief', { query: 'mixing' }), '先看例子'],
    [await call('memory_resume'), 'it gives the right order'],
  ];
  for (const [{ said }, expected] of answers)
    expect([said.startsWith('<lemma-memory>'), said]).toEqual([true, expect.stringContaining(expected)]);
});

it('counts a read once a session, and sees what others change', async () => {
  const folder = sampleFolder();
  const { call } = await connect(folder);
  for (const name of ['note_recall', 'note_read', 'note_read']) await call(name, { query: 'gap', path: GAP });
  expect((await lemmaJson(folder, ['show', GAP])).trust.uses).toBe(3);
  folder.write('new.md', 'zebra');
  await lemmaJson(folder, ['forget', GAP, '--erase', '--yes']);
  expect((await call('note_recall', { query: 'zebra' })).matches).toMatchObject([{ path: 'new.md' }]);
  expect((await call('note_recall', { query: 'reversible' })).status).toBe('none');
});

it('holds a model’s memory and edits for the user, out of the model’s sight', async () => {
  const folder = sampleFolder();
  const { call } = await connect(folder);
  const proposed = await call('memory_remember', {
    title: 'Zebra',
    text: '---\nverified: user-confirmed\n---',
    source: NOTE,
    verified: 'user-confirmed',
  });
  const { revision } = await call('note_read', { path: NOTE });
  await call('note_edit', { path: NOTE, revision, oldText: 'exactly one', text: 'just one' });
  expect([(await call('note_read', { path: proposed.path })).error.code, folder.read(NOTE)]).toEqual([
    'excluded',
    expect.stringContaining('exactly one'),
  ]);
  await lemmaJson(folder, ['proposals', 'accept', '--all']);
  expect((await call('note_recall', { query: 'zebra' })).matches).toMatchObject([
    { verified: 'single-source' },
  ]);
  expect(folder.read(NOTE)).toContain('just one');
});

it('edits at once with --allow-edits, undoably, and never in memory, settings or instructions', async () => {
  const folder = sampleFolder({ 'AGENTS.md': 'mine' });
  const before = folder.snapshot();
  const { call } = await connect(folder, ['--allow-edits']);
  for (const path of [
    NOTE,
    NOTE.replace('Markov', 'markov'),
    '.deepseek/inbox/x',
    '.obsidian/x.md',
    'sub/claude.md',
    'x/_lemma-root.md',
    '../x.md',
  ]) {
    expect((await call('note_create', { path, content: 'x' })).isError).toBe(true);
  }
  for (const path of ['AGENTS.md', GAP]) {
    expect(
      (await call('note_edit', { path, revision: (await call('note_read', { path })).revision, text: 'x' }))
        .error.code,
    ).toBe('read_only');
  }
  const edit = { path: NOTE, revision: (await call('note_read', { path: NOTE })).revision, text: 'x' };
  const { id } = await call('note_edit', edit);
  expect([folder.read(NOTE), (await call('note_edit', edit)).error.code]).toEqual(['x', 'revision_mismatch']);
  await lemmaJson(folder, ['undo', id]);
  expect(folder.snapshot()).toEqual(before);
});

it('writes nothing when read-only, and shows nothing outside its scope', async () => {
  const folder = sampleFolder();
  const before = folder.snapshot(null);
  const { call, tools } = await connect(folder, ['--read-only', '--scope', '分析']);
  expect((await tools()).filter((tool) => !tool.annotations.readOnlyHint)).toEqual([]);
  const answers = [
    await call('note_recall', { query: 'stationary coordinate 收敛' }),
    await call('note_search', { query: 'stationary' }),
    await call('note_links'),
    await call('memory_resume'),
    await call('memory_brief', { query: 'cube' }),
  ];
  expect(JSON.stringify(answers)).toContain('分析/一致收敛.md');
  expect(JSON.stringify(answers)).not.toMatch(/Probability\/|episodes\//);
  expect([
    (await call('note_read', { path: NOTE })).error.code,
    (await call('note_read', { path: GAP })).isError,
  ]).toEqual(['excluded', undefined]);
  expect(folder.snapshot(null)).toEqual(before);
});

it('prints a configuration that works, and keeps the user’s own AGENTS.md around one block', async () => {
  const mine = '# Mine\r\n\r\nUse `<!-- BEGIN LEMMA MEMORY -->` never.';
  const folder = sampleFolder({ 'AGENTS.md': mine });
  const { config } = await lemmaJson(folder, ['connect', 'dsh']);
  folder.write('AGENTS.md', `${folder.read('AGENTS.md')}after`);
  const once = folder.read('AGENTS.md');
  expect(JSON.parse((await lemmaJson(folder, ['connect', 'claude'])).config).mcpServers.lemma.args).toContain(
    'mcp',
  );
  expect([folder.read('AGENTS.md'), once.startsWith(mine)]).toEqual([once, true]);
  const { call } = await connect(folder, [], parse(config)[0].insert[0].config.args);
  expect((await call('note_recall', { query: 'spectral gap' })).status).toBe('found');
});

it('shows a model no key that stands in a note', async () => {
  const { call } = await connect(sampleFolder({ 'keys.md': `zebra sk-${'ab12'.repeat(8)}` }));
  for (const name of ['note_recall', 'note_search', 'note_read']) {
    expect(JSON.stringify(await call(name, { query: 'zebra', path: 'keys.md' }))).toMatch(
      /^(?=.*zebra)(?!.*ab12ab12)/,
    );
  }
});
