import fs from 'node:fs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { giveFeedback } from '../../engine/store/feedback';
import { undo } from '../../engine/store/undo';
import { NodeFiles } from '../../src/node/node-files';
import { AdapterFiles } from '../../src/plugin/adapter-files';
import { StrictAdapter } from '../host/strict-adapter.js';
import { folderWith, open, RECORDS, sampleFolder } from '../support/vault.js';
import { createNote } from '../../engine/store/note-changes';
import { saveAsNote } from '../../engine/chat/save-as-note';

describe.each([
  ['Node', (folder) => new NodeFiles(folder.root, 'background')],
  ['the adapter', (folder) => new AdapterFiles(new StrictAdapter(folder.root), () => undefined)],
])('the file port on %s', (_, portOf) => {
  it('creates parents, replaces, lists and moves', async () => {
    const files = portOf(folderWith());
    await files.write('.a/数学/c.md', 'one');
    await files.write('.a/数学/c.md', new TextEncoder().encode('-收敛').subarray(1));
    await files.moveFolder('.a', 'x/y');
    expect(await files.list('')).toEqual({ files: [], folders: ['x'], links: [] });
    expect(new TextDecoder().decode(await files.read('x/y/数学/c.md'))).toBe('收敛');
    expect(await files.statListed(['x/y/数学/c.md', 'gone.md'])).toEqual([
      { ...(await files.stat('x/y/数学/c.md')), size: 6 },
      null,
    ]);
  });

  it('answers null for what is missing, and removes it without complaint', async () => {
    const files = portOf(folderWith({ 'a/b.md': '' }));
    await files.remove('x/y.md');
    expect([
      await files.list('x'),
      await files.stat('x.md'),
      await files.stat('a'),
      await files.read('x/y.md'),
    ]).toEqual([null, null, null, null]);
  });

  it('writes a large file whole', async () => {
    const files = portOf(folderWith());
    const bytes = Buffer.from(Uint8Array.from({ length: 300_001 }, (_, at) => at % 251));
    await files.write('a.bin', bytes);
    expect(bytes.equals(await files.read('a.bin'))).toBe(true);
  });

  it('lets one writer in at a time', async () => {
    const folder = folderWith({ 'n.md': '' });
    const files = portOf(folder);
    await Promise.all(
      [1, 2, 3].map(() =>
        files.exclusive(async () => files.write('n.md', 'x'.repeat((await files.read('n.md')).length + 1))),
      ),
    );
    expect(folder.read('n.md')).toBe('xxx');
  });

  it('carries a change to several files, and its undo', async () => {
    const folder = sampleFolder();
    const [before, vault] = [folder.snapshot(), await open(folder, { files: portOf(folder) })];
    const { id } = await giveFeedback(vault, `${RECORDS}/rec-dominated.md`, 'archive');
    expect(folder.snapshot()).not.toEqual(before);
    await undo(vault, id);
    expect(folder.snapshot()).toEqual(before);
  });
});

it('waits for a file that Windows says is in use', async () => {
  const folder = folderWith({ 'a.md': 'old' });
  const inUse = (from, to, done) => done(Object.assign(new Error('in use'), { code: 'EPERM' }));
  const rename = vi.spyOn(fs, 'rename').mockImplementationOnce(inUse).mockImplementationOnce(inUse);
  onTestFinished(() => rename.mockRestore());
  await new NodeFiles(folder.root, 'blocking').write('a.md', 'new');
  expect([rename.mock.calls.length, folder.snapshot()]).toEqual([3, { 'a.md': 'new' }]);
});

it('saves the answer to “Con?” under a name that Windows takes', async () => {
  expect((await saveAsNote(await open(folderWith()), 'Con?', 'x')).path).toBe('Chat Con.md');
});

it.each(['aux.md', 'CON/a.md', 'a?.md', 'a./b.md'])(
  'creates no note named %s, which Windows forbids',
  async (path) => {
    await expect(createNote(await open(folderWith()), path, 'x')).rejects.toThrow(/every device/);
  },
);
