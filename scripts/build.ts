import { appendFileSync, chmodSync, statSync } from 'node:fs';
import { build, type BuildOptions } from 'esbuild';
import { bin } from '../package.json';
import { libraryPatches } from './library-patches';
import { noticesFor } from './notices';

/** Obsidian Sync carries files of up to 5 MB, and a phone parses the plugin at every start. */
const PLUGIN_BUDGET = 1_500_000;

const shared: BuildOptions = {
  bundle: true,
  format: 'cjs',
  target: 'es2022',
  minify: true,
  charset: 'utf8',
  loader: { '.md': 'text' },
  logLevel: 'warning',
  legalComments: 'none',
  metafile: true,
  plugins: [libraryPatches],
};

const built = await Promise.all([
  build({
    ...shared,
    entryPoints: ['main.ts'],
    outfile: 'main.js',
    platform: 'browser',
    // write-file-atomic seeds its temporary names with this, and Obsidian gives a plugin no file name.
    define: { __filename: '"main.js"' },
    // Node's modules are required only by code that runs on the desktop.
    external: [
      'obsidian',
      'node:*',
      'fs',
      'path',
      'util',
      'crypto',
      'stream',
      'constants',
      'assert',
      'events',
      'worker_threads',
    ],
    mainFields: ['module', 'main'],
  }),
  build({
    ...shared,
    entryPoints: ['src/cli/main.ts'],
    outfile: bin.lemma,
    platform: 'node',
    mainFields: ['module', 'main'],
    charset: 'ascii',
    banner: { js: '#!/usr/bin/env node' },
  }),
]);
for (const { metafile } of built) appendFileSync(Object.keys(metafile!.outputs)[0]!, noticesFor(metafile!));
chmodSync(bin.lemma, 0o755);

const { size } = statSync('main.js');
if (size >= PLUGIN_BUDGET) throw new Error(`main.js is ${size} bytes, over its budget of ${PLUGIN_BUDGET}.`);
