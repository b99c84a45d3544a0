/** The limits of docs/vault.md that no feature's own test holds. */
import { truncateSync } from 'node:fs';
import { zipSync } from 'fflate';
import { expect, it, vi } from 'vitest';
import { readFrontMatter } from '../../engine/cards/frontmatter';
import { frontMatterProblems, setFields } from '../../engine/cards/frontmatter-edit';
import { show } from '../../engine/cards/show';
import { encode, MONTHLY_LOG_LIMIT, NOTE_SIZE_LIMIT } from '../../engine/files/text-file';
import { importBib } from '../../engine/learning/literature/import';
import { listNotation } from '../../engine/learning/notation';
import { clozeOf } from '../../engine/learning/review/cloze';
import { reviewQueue } from '../../engine/learning/review/queue';
import { recall } from '../../engine/recall/recall';
import { IMAGE_SIZE_LIMIT, imageName } from '../../engine/sessions/images';
import { LOG_SIZE_LIMIT } from '../../engine/sessions/readers/read-log';
import { BACKUP_LIMIT, makeBackup, MOST_BACKED_UP, readBackup } from '../../engine/store/backup';
import { createNote } from '../../engine/store/note-changes';
import { remember } from '../../engine/store/remember';
import { scanRegions } from '../../engine/text/scanner';
import { NodeFiles } from '../../src/node/node-files';
import { PNG } from '../support/logs.js';
import { connect } from '../support/mcp.js';
import { folderWith, lemmaJson, open, sampleFolder, vaultWith } from '../support/vault.js';

function withFileOver(limit, path, folder = folderWith()) {
  folder.write(path, '');
  truncateSync(folder.at(path), limit + 1);
  return folder;
}

it.each([
  ['a.md', NOTE_SIZE_LIMIT, (vault) => show(vault, 'a.md')],
  ['.deepseek/memory/notation.md', NOTE_SIZE_LIMIT, listNotation],
  ['.deepseek/log/2027-03-phone.md', MONTHLY_LOG_LIMIT, (vault) => recall(vault, { query: 'a' })],
  ['.deepseek/log/study/2027-03-phone.md', MONTHLY_LOG_LIMIT, reviewQueue],
  ['.deepseek/scan.pdf', BACKUP_LIMIT, makeBackup],
])('refuses %s over %i bytes without reading it', async (path, limit, use) => {
  const folder = withFileOver(limit, path);
  const files = new NodeFiles(folder.root, 'blocking');
  const read = vi.spyOn(files, 'read');
  await expect(open(folder, { files }).then(use)).rejects.toMatchObject({ code: 'too_large' });
  expect(read).not.toHaveBeenCalledWith(path);
});

it('searches no notes while the settings are too large to read', async () => {
  const folder = withFileOver(NOTE_SIZE_LIMIT, '.deepseek/config.md', folderWith({ 'a.md': 'zebra' }));
  expect(await recall(await open(folder), { query: 'zebra' })).toMatchObject({
    matches: [],
    skipped: [{ message: expect.stringContaining('limit of 4 MB') }],
  });
});

it.each([
  [['capture', '--from'], LOG_SIZE_LIMIT],
  [['restore'], BACKUP_LIMIT],
])('lemma %j refuses a file over its limit', async (command, limit) => {
  const { code, error } = await lemmaJson(sampleFolder(), [...command, withFileOver(limit, 'big').at('big')]);
  expect([code, error.message]).toEqual([1, expect.stringContaining(`${limit / 2 ** 20} MB`)]);
});

it('refuses a zip by the sizes that it lists, before unpacking any of it', () => {
  const zip = Buffer.from(
    zipSync({ first: new Uint8Array(9), second: new Uint8Array(2 ** 21) }, { level: 0 }),
  );
  const listing = Buffer.from('PK\x01\x02');
  // An unknown method, which would be the fault if the first were unpacked.
  zip.writeUInt16LE(99, zip.indexOf(listing) + 10);
  zip.writeUInt32LE(BACKUP_LIMIT, zip.lastIndexOf(listing) + 24);
  expect(() => readBackup(zip)).toThrow(/more than 1 GB/);
});

it('makes no backup of more files than a zip can count', async () => {
  const { vault } = await vaultWith({ '.deepseek/a.md': 'A.' });
  const files = Array.from({ length: MOST_BACKED_UP + 1 }, (_, at) => `${at}.png`);
  const list = vault.host.files.list.bind(vault.host.files);
  vault.host.files.list = async (folder) =>
    folder === '.deepseek' ? { files, folders: [], links: [] } : list(folder);
  vault.host.files.statListed = async (paths) => paths.map(() => null);
  await expect(makeBackup(vault)).rejects.toThrow(/up to 65000 files/);
});

it('reads front matter 20 levels deep, and keeps what is deeper as text', () => {
  const depthOf = (value) => (typeof value === 'object' ? 1 + depthOf(Object.values(value)[0]) : 0);
  const inline = (depth) => `---\na: ${'{a: '.repeat(depth)}1${'}'.repeat(depth)}\n---\n`;
  const indented = `---\n${Array.from({ length: 400 }, (_, at) => `${' '.repeat(at)}a:\n`).join('')}---\n`;
  expect(
    [inline(20), inline(21), inline(20_000), indented].map((text) => depthOf(readFrontMatter(text).fields.a)),
  ).toEqual([20, 0, 0, 20]);
  expect(frontMatterProblems(inline(21))[0].message).toMatch(/20 brackets deep/);
});

it('follows no YAML alias, which could loop or multiply', () => {
  expect(readFrontMatter('---\na: {b: &x [*x]}\nc: &y 1\nd: *y\n---\n').fields).toEqual({
    a: 'b: &x [*x]',
    c: '&y 1',
    d: '*y',
  });
});

it('names the line past which front matter is not read, and edits none of it', () => {
  const text = `---\na: ${'x'.repeat(200_000)}\nb: 1\n---\n`;
  expect(Object.keys(readFrontMatter(text).fields)).toEqual(['a']);
  expect(() => setFields(text, [[['b'], 2]], 'a.md')).toThrow(/line 3.*200000 characters/);
});

it('skips a BibTeX entry that is too long, and takes one that is only deeply nested', async () => {
  const { vault } = await vaultWith();
  const bib = `@book{a, title={${'x'.repeat(200_000)}}}\n@book{b, title={${'{'.repeat(500)}Deep${'}'.repeat(500)}}}\n`;
  expect(await importBib(vault, 'a.bib', encode(bib))).toMatchObject({
    added: 1,
    skipped: [{ key: 'a', reason: 'too-long' }],
  });
});

it('refuses a title, fields, a new note or a picture over its limit, and writes nothing', async () => {
  const { folder, vault } = await vaultWith();
  for (const more of [{ title: 'x'.repeat(1001) }, { topic: 'x'.repeat(100_001) }])
    await expect(remember(vault, { title: 'A', text: 'B', ...more }, 'user')).rejects.toMatchObject({
      code: 'too_large',
    });
  await expect(createNote(vault, 'a.md', 'x'.repeat(2 ** 20 + 1))).rejects.toMatchObject({
    code: 'too_large',
  });
  expect(folder.snapshot()).toEqual({});
  expect(
    [IMAGE_SIZE_LIMIT, IMAGE_SIZE_LIMIT + 1].map((size) => imageName(Buffer.concat([PNG], size))),
  ).toEqual([expect.stringMatching(/png$/), null]);
});

it('refuses a tool’s arguments over the limit, and goes on serving', async () => {
  const { call } = await connect(sampleFolder());
  expect(await call('note_read', { path: 'x'.repeat(4_000_001) })).toMatchObject({
    isError: true,
    said: expect.stringContaining('limit of 4000000'),
  });
  expect((await call('note_recall', { query: 'mixing' })).isError).toBeFalsy();
});

it('takes a formula of up to 8,000 characters, and a cloze gap of up to 2,000', () => {
  expect([8000, 8001].map((size) => scanRegions(`$$${'x'.repeat(size)}$$`).length)).toEqual([1, 0]);
  expect([2000, 2001].map((size) => clozeOf(`{{${'x'.repeat(size)}}}`) !== null)).toEqual([true, false]);
});
