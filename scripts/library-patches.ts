/** What the build leaves out of the libraries that it bundles. */
import { readFileSync } from 'node:fs';
import type { Plugin } from 'esbuild';

const PATCHES: [file: RegExp, patched: (source: string) => string][] = [
  // The BibTeX grammars need one class of Citation.js's core. The rest of it includes an HTTP client.
  [
    /@citation-js.core.lib(?:-mjs)?.index\.js$/,
    () => `export * as util from './util/grammar.js'; export const logger = { warn() {} };`,
  ],
  // ts-fsrs adds four deprecated methods to every `Date`, in a window that other plugins share.
  [/ts-fsrs/, (source) => source.replace(/^Date\.prototype\.\w+ = /gm, 'void ')],
  // The MCP server checks JSON Schema only for forms that it asks a client to fill in. Our tools use zod, and ask for none.
  [/@modelcontextprotocol.server.dist.cfWorkerProvider-/, () => 'export class t {}'],
  // graceful-fs patches `fs` and `process` for every plugin in the window, and a lock needs none of its retries.
  [/graceful-fs.graceful-fs\.js$/, () => `module.exports = { ...require('fs') };`],
  // Without separators and the characters outside the main block, the table takes half the room.
  [
    /opencc-js.*TSCharacters/,
    (source) =>
      `export default "${source
        .match(/[\u4e00-\u9fff] [\u4e00-\u9fff]/g)!
        .join('')
        .replaceAll(' ', '')}"`,
  ],
];

export const libraryPatches: Plugin = {
  name: 'library-patches',
  setup(bundler) {
    for (const [filter, patched] of PATCHES)
      bundler.onLoad({ filter }, ({ path }) => ({ contents: patched(readFileSync(path, 'utf8')) }));
  },
};
