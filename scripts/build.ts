import { appendFileSync, chmodSync, readFileSync, statSync } from 'node:fs';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { bin } from '../package.json';
import { noticesFor } from './notices';

/** Obsidian Sync carries files of up to 5 MB, and a phone parses the plugin at every start. */
const PLUGIN_BUDGET = 1_500_000;

/** The BibTeX grammars need one class of Citation.js's core. The rest of it includes an HTTP client. */
const grammarOnly: Plugin = {
  name: 'citation-js-grammar-only',
  setup(bundler) {
    bundler.onLoad({ filter: /@citation-js.core.lib(?:-mjs)?.index\.js$/ }, () => ({
      contents: `export * as util from './util/grammar.js'; export const logger = { warn() {} };`,
    }));
  },
};

/** ts-fsrs adds four deprecated methods to every `Date`, in a window that other plugins share. */
const withoutDateMethods: Plugin = {
  name: 'without-date-methods',
  setup: (bundler) =>
    bundler.onLoad({ filter: /ts-fsrs/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(/^Date\.prototype\.\w+ = /gm, 'void '),
    })),
};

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
  plugins: [grammarOnly, withoutDateMethods],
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
