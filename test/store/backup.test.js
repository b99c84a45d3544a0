import { strToU8, unzipSync, zipSync } from 'fflate';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { inflateRawSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { makeBackup, readBackup } from '../../engine/store/backup';
import { folderWith, lemmaJson, open, RECORDS, sampleFolder } from '../support/vault.js';

const GAP = `${RECORDS}/rec-spectral-gap.md`;

async function backedUp() {
  const [folder, shelf] = [
    sampleFolder({ '.deepseek/memory/episodes/images/a.png': Buffer.from([0, 255]) }),
    folderWith(),
  ];
  expect(await lemmaJson(folder, ['backup', shelf.at('a.zip')])).toMatchObject({ code: 0, files: 10 });
  return { folder, shelf, file: shelf.at('a.zip') };
}

it('restores every byte, only when told, and keeps what it replaces', async () => {
  const { folder, file } = await backedUp();
  const original = folder.snapshot();
  folder.write(GAP, 'changed');
  folder.write(`${RECORDS}/new.md`, 'added');
  const changed = folder.snapshot();
  expect(await lemmaJson(folder, ['restore', file])).toMatchObject({
    preview: true,
    replaced: [GAP],
    removed: [`${RECORDS}/new.md`],
  });
  expect(folder.snapshot()).toEqual(changed);
  const { id } = await lemmaJson(folder, ['restore', file, '--yes']);
  expect(folder.snapshot()).toEqual(original);
  await lemmaJson(folder, ['undo', id]);
  expect(folder.snapshot()).toEqual(changed);
  folder.remove('.deepseek');
  await lemmaJson(folder, ['restore', file, '--yes']);
  expect(folder.snapshot()).toEqual(original);
});

it('previews and brings back a lost picture, though something else was erased', async () => {
  const [kept, unshown] = ['0123456789abcdef', 'fedcba9876543210'].map(
    (name) => `.deepseek/memory/episodes/images/${name}.png`,
  );
  const folder = sampleFolder({
    [`${RECORDS}/drawn.md`]: '# Drawn\n\n![image](images/0123456789abcdef.png)\n',
    [kept]: Buffer.from([0, 255]),
    [unshown]: Buffer.from([0, 254]),
  });
  const file = folderWith().at('a.zip');
  await lemmaJson(folder, ['forget', GAP, '--erase', '--yes']);
  await lemmaJson(folder, ['backup', file]);
  for (const path of [kept, unshown]) folder.remove(path);
  expect(await lemmaJson(folder, ['restore', file])).toMatchObject({ preview: true, added: [kept] });
  expect(existsSync(folder.at(kept))).toBe(false);
  await lemmaJson(folder, ['restore', file, '--yes']);
  expect([[...readFileSync(folder.at(kept))], existsSync(folder.at(unshown))]).toEqual([[0, 255], false]);
});

it('packs files of any size, in slices, as another unpacker reads them', async () => {
  const sizes = [0, 1, 65_535, 65_536, 65_537, 131_072, 400_001];
  const noise = (size) => createHash('shake256', { outputLength: size }).update('seed').digest();
  const files = Object.fromEntries(
    sizes.flatMap((size) => [
      [`noise-${size}.png`, noise(size)],
      [`zeros-${size}.png`, Buffer.alloc(size)],
      [`text-${size}.png`, Buffer.from(noise(size).map((byte) => (byte < 200 ? 0 : 97 + (byte % 3))))],
    ]),
  );
  // The streaming packer of fflate 0.8.3 turns these ten bytes into a stream that nothing can unpack.
  files['short.png'] = Buffer.from('00000000020000000000', 'hex');
  const folder = sampleFolder(
    Object.fromEntries(Object.entries(files).map(([name, bytes]) => [`.deepseek/memory/${name}`, bytes])),
  );
  const zip = Buffer.from((await makeBackup(await open(folder))).bytes);
  const restored = readBackup(zip).files;
  for (const [name, bytes] of Object.entries(files)) {
    expect(bytes.equals(restored.get(`memory/${name}`)), name).toBe(true);
    const packed = zip.subarray(zip.indexOf(`/${name}`) + name.length + 1);
    expect(bytes.equals(inflateRawSync(packed)), name).toBe(true);
  }
});

const withFile = (path) => (entries) => {
  const manifest = JSON.parse(Buffer.from(entries['manifest.json']));
  manifest.files[path] = createHash('sha256').update('x').digest('hex');
  return zipSync({
    ...entries,
    'manifest.json': strToU8(JSON.stringify(manifest)),
    [`memory-root/${path}`]: strToU8('x'),
  });
};

it.each([
  ['is cut short', (entries) => zipSync(entries).subarray(0, 900)],
  ['has a changed file', (entries) => zipSync({ ...entries, 'memory-root/memory/profile.md': strToU8('x') })],
  ['has an extra file', (entries) => zipSync({ ...entries, 'memory-root/x.md': strToU8('x') })],
  ['lacks a file', (entries) => zipSync(Object.fromEntries(Object.entries(entries).slice(0, -1)))],
  ['reaches outside the root', withFile('../AGENTS.md')],
  ['plants a journal', withFile('.journal/laptop.json')],
])('changes nothing when the archive %s', async (_, damage) => {
  const { folder, shelf, file } = await backedUp();
  shelf.write('a.zip', damage(unzipSync(readFileSync(file))));
  folder.write(GAP, 'changed');
  const before = folder.snapshot(/cache/);
  expect(await lemmaJson(folder, ['restore', file, '--yes'])).toMatchObject({
    code: 1,
    error: { code: 'bad_backup' },
  });
  expect(folder.snapshot(/cache/)).toEqual(before);
});

it('writes over an earlier backup, and over nothing else', async () => {
  const { folder, file } = await backedUp();
  expect((await lemmaJson(folder, ['backup', file])).code).toBe(0);
  expect((await lemmaJson(folder, ['backup', folder.at('分析/一致收敛.md')])).error.code).toBe('exists');
});
