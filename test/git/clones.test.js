import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { talk } from '../support/conversations.js';
import { jsonLines } from '../support/logs.js';
import { connect } from '../support/mcp.js';
import { folderWith, lemmaJson, RECORDS, sampleFolder } from '../support/vault.js';

const GAP = `${RECORDS}/rec-spectral-gap.md`;

it('merges two git clones with no conflict and nothing lost', async () => {
  const git = ({ root }, ...args) =>
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.org', ...args], {
      cwd: root,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  const [first, second, shelf] = [sampleFolder(), folderWith(), folderWith()];
  git(first, 'init', '-b', 'main');
  git(first, 'add', '-A');
  git(first, 'commit', '-m', 'start');
  git(second, 'clone', first.root, '.');
  for (const [clone, card, word] of [
    [first, GAP, 'zebra'],
    [second, `${RECORDS}/rec-dominated.md`, 'horse'],
  ]) {
    shelf.write(word, jsonLines(talk(word, '2027-01-01', `a ${word}`)));
    await (await connect(clone)).call('note_read', { path: GAP });
    await lemmaJson(clone, ['feedback', card, 'wrong']);
    await lemmaJson(clone, ['capture', '--from', shelf.at(word)]);
    await lemmaJson(clone, ['remember', '--title', word, '--text', `the ${word}`]);
    git(clone, 'add', '-A');
    git(clone, 'commit', '-m', word);
  }
  git(second, 'pull', '--no-rebase', '--no-edit');
  expect(
    (await lemmaJson(second, ['recall', 'zebra horse', '--kind', 'record,episode'])).matches,
  ).toHaveLength(4);
  expect((await lemmaJson(second, ['show', GAP])).trust).toMatchObject({ uses: 4, needsReview: true });
  expect(second.read(`${RECORDS}/index.md`)).toMatch(/^(?=[^]*zebra)(?=[^]*horse)/);
  expect(git(second, 'ls-files')).not.toMatch(/cache|journal|lock/);
});
