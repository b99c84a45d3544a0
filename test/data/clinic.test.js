import { join } from 'node:path';
import { expect, it } from 'vitest';
import { folderWith, lemmaJson, PROJECT } from '../support/vault.js';

const DATA = process.env.LEMMA_DATA ?? join(PROJECT, '../shared/data');

it.each(['dsh-home', 'dsh-home-v3'])(
  'shows the failing loop in %s, and opens it',
  async (home) => {
    const run = (...more) =>
      lemmaJson(folderWith(), ['clinic', '--all', '--dsh-home', join(DATA, 'sessions', home), ...more]);
    const { status, findings } = await run();
    const [loop] = findings;
    expect(status).toBe('ok');
    expect(loop).toMatchObject({
      check: 'E1',
      subject: 'read {"file_path":"Rye.md"}',
      figures: [{ value: 4 }],
    });
    const { lines } = await run('--show', loop.locator);
    expect([lines[0].text, lines.at(-1).text]).toEqual([
      expect.stringContaining('tool/call'),
      expect.stringContaining('FS_NOT_FOUND'),
    ]);
  },
  30_000,
);
