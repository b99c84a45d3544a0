import { readFileSync } from 'node:fs';
import { build } from 'esbuild';
import { beforeAll, expect, it } from 'vitest';
import { PROJECT } from '../support/vault.js';

/** What each part may import at run time, besides itself and libraries. */
const MAY_IMPORT = {
  'engine/files': ['engine/text', 'engine/errors.ts'],
  templates: [],
  'engine/text': ['engine/files', 'engine/errors.ts'],
  'engine/glossary': ['engine/text'],
  engine: ['templates', 'templates-manifest.json', 'manifest.json'],
  'src/node': ['engine', 'manifest.json', 'node:'],
  'src/cli': ['engine', 'src/node', 'manifest.json', 'node:'],
  'src/plugin': ['engine', 'obsidian', 'manifest.json'],
  'main.ts': ['engine', 'src/plugin', 'obsidian'],
};
const isIn = (part, path) => path === part || path.startsWith(part.endsWith(':') ? part : `${part}/`);
let imports;

beforeAll(async () => {
  const { metafile } = await build({
    absWorkingDir: PROJECT,
    entryPoints: ['main.ts', 'src/cli/main.ts'],
    outdir: 'unwritten',
    bundle: true,
    write: false,
    metafile: true,
    packages: 'external',
    platform: 'node',
    loader: { '.md': 'text' },
  });
  imports = Object.entries(metafile.inputs).flatMap(([from, input]) =>
    input.imports
      .filter(({ external, path }) => !external || /^(?:obsidian$|node:)/.test(path))
      .map(({ path, kind }) => ({ from, to: path, isLazy: kind === 'dynamic-import' })),
  );
});

const listed = (some) => some.map(({ from, to }) => `${from} imports ${to}`);

it('imports only in the directions of the design', () => {
  const isAllowed = ({ from, to, isLazy }) => {
    const part = Object.keys(MAY_IMPORT).find((name) => isIn(name, from));
    if (!part) return false;
    // A phone has no Node, so the plugin reaches it only behind a platform check.
    return [part, ...MAY_IMPORT[part], ...(part === 'src/plugin' && isLazy ? ['src/node'] : [])].some(
      (name) => isIn(name, to),
    );
  };
  expect(imports.length).toBeGreaterThan(1000);
  expect(listed(imports.filter((one) => !isAllowed(one)))).toEqual([]);
});

it('writes files only through the store, apart from caches, pictures and the root itself', () => {
  const sources = [...new Set(imports.map(({ from }) => from))].filter((path) => isIn('engine', path));
  const writers = sources.filter((path) =>
    /\bfiles\.(?:write|remove|rename)\w*\(/.test(readFileSync(`${PROJECT}/${path}`, 'utf8')),
  );
  expect(writers.filter((path) => !/^engine\/(?:store|erasure|files)\//.test(path))).toEqual([
    'engine/sessions/write-episode.ts',
    'engine/setup/move-root.ts',
  ]);
});
