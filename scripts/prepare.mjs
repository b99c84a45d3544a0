// Builds on install. The two branches mend `npm install --global` from a git URL, which runs this twice in a clone.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';

const {
  npm_config_global: isGlobal,
  npm_config_global_prefix: prefix = '',
  npm_package_name: name = '',
} = process.env;
const clone = realpathSync('.');
const installed = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);

if (!existsSync('node_modules/tsx')) {
  // npm passes its global flag on, so the clone gets no dependencies of its own.
  execSync('npm ci --global=false --location=project --prefix=. --include=dev --ignore-scripts', {
    stdio: 'inherit',
  });
} else if (
  isGlobal === 'true' &&
  basename(clone).startsWith('git-clone') &&
  existsSync(installed) &&
  realpathSync(installed) === clone
) {
  // For the same reason it has linked the package to the clone, which it is about to delete.
  unlinkSync(installed);
  mkdirSync(installed);
}
execSync('npm run build', { stdio: 'inherit' });
