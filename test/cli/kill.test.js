import { existsSync, readdirSync, utimesSync } from 'node:fs';
import { expect, it } from 'vitest';
import { digest } from '../../engine/files/text-file';
import { makeBackup } from '../../engine/store/backup';
import { folderWith, lemma, open, RECORDS, sampleFolder } from '../support/vault.js';

const CARD = `${RECORDS}/rec-dominated.md`;
const NODE_OPTIONS = `--import ${new URL('../support/kill-at-step.js', import.meta.url)}`;

/** Windows has no signals, and gives a killed process an exit code. */
const KILLED = process.platform === 'win32' ? 1 : null;

const COMMANDS = {
  correct: () => ['correct', CARD, '--expect', digest(sampleFolder().read(CARD)), '--text=x', '--title=New'],
  forget: () => ['forget', CARD, '--yes'],
  'forget --erase': () => ['forget', CARD, '--yes', '--erase'],
  async restore() {
    const other = await open(sampleFolder({ [CARD]: 'other', [`${RECORDS}/new.md`]: 'new' }));
    return ['restore', folderWith({ 'a.zip': (await makeBackup(other)).bytes }).at('a.zip'), '--yes'];
  },
};

it.each(Object.keys(COMMANDS))(
  'leaves all or nothing when lemma %s is killed at any step',
  async (name) => {
    const args = await COMMANDS[name]();
    const before = sampleFolder().snapshot();
    const states = [];
    for (let code = KILLED; code === KILLED;) {
      const folder = sampleFolder();
      const ended = await lemma(args, {
        cwd: folder.root,
        env: { NODE_OPTIONS, KILL_AT: states.length + 1 },
      });
      ({ code } = ended);
      expect([KILLED, 0]).toContain(code);
      if (code === KILLED) expect(ended.stderr).toBe('');
      // As if the five seconds had passed after which a dead process's lock is taken over.
      if (existsSync(folder.at('.lemma-lock'))) utimesSync(folder.at('.lemma-lock'), 0, 0);
      const journal = readdirSync(folder.at('.deepseek/.journal')).find((file) => file.includes('.json'));
      await open(folder, { device: journal?.split('.')[0] ?? 'laptop' });
      states.push(folder.snapshot());
      // A journal holds whole cards, so none may be left lying.
      expect(readdirSync(folder.at('.deepseek/.journal')).filter((file) => file.includes('json'))).toEqual(
        [],
      );
    }
    const after = states.at(-1);
    expect([states.length > 5, states[0]]).toEqual([true, before]);
    expect(after).not.toEqual(before);
    for (const state of states) expect([before, after]).toContainEqual(state);
  },
  120_000,
);
