import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { PROJECT } from '../support/vault.js';

const read = (name) => readFileSync(join(PROJECT, name), 'utf8');
const json = (name) => JSON.parse(read(name));
const manifest = json('manifest.json');

it('has one version everywhere', () => {
  const { version, minAppVersion } = manifest;
  expect([
    json('package.json').version,
    json('package-lock.json').version,
    /^## (\d.*)$/m.exec(read('CHANGELOG.md'))[1],
  ]).toEqual([version, version, version]);
  expect(Object.entries(json('versions.json')).at(-1)).toEqual([version, minAppVersion]);
});

it('has a manifest that the community directory accepts', () => {
  expect(manifest.id).toMatch(/^(?!.*obsidian)(?!.*plugin$)[a-z-]+$/);
  expect(manifest.name).toMatch(/^(?!.*(?:Obsidian|Plugin))[ -~]+$/);
  expect(manifest.description).toMatch(/^.{1,249}\.$/);
});

it.each(['main.js', 'dist/lemma.cjs'])('credits the libraries in %s', (bundle) => {
  expect(read(bundle).slice(-30_000)).toMatch(
    /Includes these libraries[^]*\nts-fsrs, Copyright[^]*Permission is hereby granted/,
  );
});
