import { execSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { folderWith, PROJECT } from '../support/vault.js';

const FILES = [
  'package.json',
  'manifest.json',
  'versions.json',
  '.npmrc',
  '.gitignore',
  'scripts/version.ts',
];

it('sets the version everywhere, commits and tags, with one command', () => {
  const folder = folderWith({
    ...Object.fromEntries(FILES.map((name) => [name, readFileSync(join(PROJECT, name))])),
    'CHANGELOG.md': '# Changelog\n\n## Unreleased\n\n- A change.\n',
  });
  symlinkSync(join(PROJECT, 'node_modules'), folder.at('node_modules'), 'junction');
  // The npm that runs the tests passes its own project on in the environment.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_/i.test(name)));
  const run = (command) =>
    execSync(command, { cwd: folder.root, env, encoding: 'utf8', stdio: 'pipe' }).trim();
  run(
    'git init -q && git config user.name test && git config user.email test@localhost && git add -A && git commit -qm start',
  );

  expect(() => run('npm version 9.0.0-beta.1')).toThrow(/only versions like/);
  run('npm version 9.0.0');
  const { version, minAppVersion } = JSON.parse(folder.read('manifest.json'));
  expect([version, JSON.parse(folder.read('package.json')).version, run('git describe')]).toEqual(
    Array(3).fill('9.0.0'),
  );
  expect(JSON.parse(folder.read('versions.json'))['9.0.0']).toBe(minAppVersion);
  expect(folder.read('CHANGELOG.md')).toContain('## 9.0.0\n');
  expect(() => run('npm version patch')).toThrow(/Unreleased/);
  expect(run('git status --porcelain')).toBe('');
});
