/** Installs the built plugin into a vault: the one given, or a sample that it creates. */
import { execFileSync } from 'node:child_process';
import { copyFileSync, cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { id, name } from '../manifest.json';
import { bin } from '../package.json';
import { expandHome } from '../src/node/home';
import { isFolder } from '../src/node/node-files';

const given = process.argv[2];
// npm runs scripts in the checkout, but a relative path means the folder that the user was in.
const vault = given ? resolve(process.env.INIT_CWD ?? '.', expandHome(given)) : resolve('sample-vault');
const settings = join(vault, '.obsidian');

if (given && !isFolder(vault)) {
  console.error(`${vault} is not a folder. Give the folder of your vault: npm start -- DIR`);
  process.exit(1);
}
if (!given && !existsSync(vault)) {
  cpSync('scripts/sample', vault, { recursive: true });
  mkdirSync(settings);
  writeFileSync(join(settings, 'community-plugins.json'), JSON.stringify([id]));
}

const plugin = join(settings, 'plugins', id);
mkdirSync(plugin, { recursive: true });
for (const file of ['main.js', 'manifest.json', 'styles.css']) copyFileSync(file, join(plugin, file));

if (!given) {
  const query = 'how do I bound the mixing time?';
  console.log(`$ lemma recall "${query}" --limit 3\n`);
  execFileSync(process.execPath, [bin.lemma, 'recall', query, '--limit', '3', '--vault', vault], {
    stdio: 'inherit',
  });
}
console.log(`
${name} is installed in ${vault}

  1. In Obsidian, choose "Open folder as vault" and pick that folder (or restart, if it is open).
  2. ${given ? `In Settings > Community plugins, switch on ${name}.` : 'Choose "Trust author and enable plugins".'}
  3. Click the brain icon in the ribbon. The panel opens in the right sidebar.

In a terminal: node ${bin.lemma} recall "your question" --vault "${vault}"`);
