import { readFileSync } from 'node:fs';
import { defineConfig } from 'vitest/config';

const markdownAsText = {
  name: 'markdown-as-text',
  load: (id) => (id.endsWith('.md') ? `export default ${JSON.stringify(readFileSync(id, 'utf8'))}` : null),
};

export default defineConfig({
  plugins: [markdownAsText],
  test: {
    testTimeout: 60_000,
    hookTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: {
          name: 'node',
          include: ['test/**/*.test.js'],
          exclude: ['test/browser/**', 'test/data/**', 'test/dsh/**', 'test/git/**'],
        },
      },
      { extends: true, test: { name: 'browser', include: ['test/browser/**/*.test.js'] } },
      { extends: true, test: { name: 'git', include: ['test/git/**/*.test.js'] } },
      { extends: true, test: { name: 'dsh', include: ['test/dsh/**/*.test.js'] } },
      { extends: true, test: { name: 'data', include: ['test/data/**/*.test.js'] } },
    ],
  },
});
