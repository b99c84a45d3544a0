/** Runs a benchmark as bundled code, the way that the product runs. Usage: NAME [ITS ARGUMENTS] */
import { spawnSync } from 'node:child_process';
import { buildSync } from 'esbuild';
import '../build';

const [name, ...given] = process.argv.slice(2);
const outfile = `dist/bench/${name}.js`;
buildSync({
  entryPoints: [`./scripts/bench/${name}`],
  outfile,
  bundle: true,
  platform: 'node',
  format: 'esm',
  packages: 'external',
  loader: { '.md': 'text' },
  // The stand-in for Obsidian finds its files from its own place. `dist/bench` is as deep as this folder.
  external: ['../../test/*'],
  logLevel: 'warning',
});
const { status } = spawnSync(process.execPath, ['--expose-gc', outfile, ...given], { stdio: 'inherit' });
process.exitCode = status ?? 1;
