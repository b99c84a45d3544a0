/** Run by `npm version`, before and after it sets the number in `package.json`. */
import { readFileSync, writeFileSync } from 'node:fs';

const UNRELEASED = /^## Unreleased$/m;
const { npm_new_version: version = '', npm_lifecycle_event: step } = process.env;
const changelog = readFileSync('CHANGELOG.md', 'utf8');

function refuse(reason: string): never {
  console.error(`${reason} Nothing was changed.`);
  process.exit(1);
}

function rewrite(file: string, changed: Record<string, string>): Record<string, string> {
  const fields = { ...(JSON.parse(readFileSync(file, 'utf8')) as Record<string, string>), ...changed };
  writeFileSync(file, `${JSON.stringify(fields, null, 2)}\n`);
  return fields;
}

if (!/^\d+\.\d+\.\d+$/.test(version))
  refuse('Obsidian takes only versions like 1.2.3. Run: npm version patch|minor|major');
if (!UNRELEASED.test(changelog)) refuse('First say what changes, under "## Unreleased" in CHANGELOG.md.');
if (step === 'version') {
  const { minAppVersion } = rewrite('manifest.json', { version });
  rewrite('versions.json', { [version]: minAppVersion! });
  writeFileSync('CHANGELOG.md', changelog.replace(UNRELEASED, `## ${version}`));
}
