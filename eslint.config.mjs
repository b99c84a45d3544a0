import obsidianmd from 'eslint-plugin-obsidianmd';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const obsidianRulesOff = Object.fromEntries(
  Object.keys(obsidianmd.rules).map((name) => [`obsidianmd/${name}`, 'off']),
);

export default defineConfig(
  globalIgnores(['main.js', 'dist', 'sample-vault', 'screenshots']),
  obsidianmd.configs.recommended,
  {
    files: ['**/*.{ts,tsx}'],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      'no-undef': 'off', // The compiler checks this, and knows about types.
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  {
    // Loaded only on the desktop, behind a platform check.
    files: ['src/node/**'],
    rules: { 'obsidianmd/no-nodejs-modules': 'off' },
  },
  {
    // The directory's review reads this folder too. It only warns of these, and the command never runs in Obsidian.
    files: ['src/cli/**'],
    rules: { 'obsidianmd/no-nodejs-modules': 'off', 'obsidianmd/hardcoded-config-path': 'off' },
  },
  {
    // The review skips these.
    files: ['scripts/**', 'test/**', '*.mjs'],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: { ...obsidianRulesOff, 'no-restricted-globals': 'off', 'no-console': 'off' },
  },
  { files: ['test/**', '*.mjs'], extends: [tseslint.configs.disableTypeChecked] },
);
