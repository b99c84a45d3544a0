import { spawn } from 'node:child_process';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { recall } from '../../engine/recall/recall';
import { Vault } from '../../engine/vault';
import { NodeFiles } from '../../src/node/node-files';

export const PROJECT = join(import.meta.dirname, '../..');
export const RECORDS = '.deepseek/memory/records';
export const NOW = new Date(2027, 2, 10, 9, 30).getTime();

/** A real temporary folder with these files, removed when the test ends. */
export function folderWith(files = {}, copyOf) {
  const root = realpathSync.native(mkdtempSync(join(tmpdir(), 'lemma-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 10 }));
  if (copyOf) cpSync(copyOf, root, { recursive: true });
  const folder = {
    root,
    at: (path) => join(root, path),
    read: (path) => readFileSync(join(root, path), 'utf8'),
    remove: (path) => rmSync(join(root, path), { recursive: true }),
    write(path, content) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), content);
    },
    /** Every file's bytes, less those whose path matches `except`. */
    snapshot(except = /\/(?:cache|history|log|\.journal)\/|^\.obsidian|\.gitattributes$/) {
      const paths = readdirSync(root, { recursive: true })
        .map((path) => path.replaceAll('\\', '/'))
        .sort();
      const kept = paths.filter((path) => !except?.test(path) && statSync(join(root, path)).isFile());
      return Object.fromEntries(kept.map((path) => [path, readFileSync(join(root, path), 'latin1')]));
    },
  };
  for (const [path, content] of Object.entries(files)) folder.write(path, content);
  return folder;
}

export function sampleFolder(files) {
  return folderWith(files, join(PROJECT, 'scripts/sample'));
}

export function open(folder, host = {}) {
  const files = new NodeFiles(folder.root, 'blocking');
  return Vault.open({ files, device: 'laptop', now: () => NOW, breathe: () => undefined, ...host });
}

export async function vaultWith(files) {
  const folder = folderWith(files);
  return { folder, vault: await open(folder) };
}

export function card(title, body, fields = '') {
  return `---\ntype: fact\n${fields}${fields ? '\n' : ''}---\n\n# ${title}\n\n${body}\n`;
}

export async function pathsFor(vault, query, options) {
  return (await recall(vault, { query, ...options })).matches.map((match) => match.path);
}

/** Runs the built command, with a home folder of its own. */
export function lemma(args, { cwd = tmpdir(), env, program = join(PROJECT, 'dist/lemma.cjs') } = {}) {
  const home = env?.HOME ?? folderWith().root;
  const child = spawn(process.execPath, [program, ...args], {
    cwd,
    env: { PATH: process.env.PATH, HOME: home, USERPROFILE: home, ...env },
  });
  const output = { stdout: '', stderr: '' };
  for (const name of Object.keys(output))
    child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  return new Promise((resolve) => child.on('close', (code) => resolve({ code, ...output })));
}

export async function lemmaJson(folder, args, options) {
  const { code, stdout } = await lemma([...args, '--vault', folder.root, '--json'], options);
  return { code, ...JSON.parse(stdout) };
}
