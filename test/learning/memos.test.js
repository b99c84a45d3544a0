import { expect, it } from 'vitest';
import { brief } from '../../engine/briefing/brief';
import { listMemos, moveMemo, reminders, remindOf } from '../../engine/learning/memos';
import { undo } from '../../engine/store/undo';
import { folderWith, lemmaJson, NOW, open, vaultWith } from '../support/vault.js';

const at = (name) => `.deepseek/inbox/${name}.md`;
const memo = (name, status, updated) => ({
  [at(name)]: `---\nstatus: ${status}\nupdated: ${updated}\n---\n\n# Idea ${name}\n\nText.\n`,
});
async function dueAfter(folder, days) {
  const vault = await open(folder, { now: () => NOW + days * 86_400_000 });
  await vault.sweep();
  return reminders(listMemos(vault)).map(({ title, due }) => `${title.slice(5)} ${due}`);
}

it('reminds after seven days in the inbox and three of polishing', async () => {
  const folder = folderWith({
    ...memo('a', 'inbox', '2027-03-04'),
    ...memo('b', 'Inbox', '2027/3/3'),
    ...memo('c', 'polishing', '2027-03-08'),
    ...memo('d', 'polishing', '2027-03-07'),
    ...memo('e', 'done', '2020-01-01'),
    ...memo('f', 'superseded', '2020-01-01'),
  });
  expect(await dueAfter(folder, 0)).toEqual(['b stale', 'd stale']);
  expect(await dueAfter(folder, 1)).toHaveLength(4);
  folder.write('.deepseek/config.md', '---\nreminders: false\n---\n');
  expect(await dueAfter(folder, 1)).toEqual([]);
});

it('keeps a snoozed memo out of the panel and the briefing until its day', async () => {
  const { folder, vault } = await vaultWith(memo('a', 'inbox', '2027-01-01'));
  expect((await brief(vault)).text).toContain('Memos to mention');
  expect((await remindOf(vault, at('a'), 3)).day).toBe('2027-03-13');
  expect((await brief(vault, { query: 'idea text' })).text).not.toContain('Memos to mention');
  expect([await dueAfter(folder, 2), await dueAfter(folder, 3)]).toEqual([[], ['a date']]);
  await remindOf(vault, 'a', '2027年3月10日');
  expect(await dueAfter(folder, 0)).toEqual(['a date']);
  await moveMemo(vault, at('a'), 'polishing');
  expect([await dueAfter(folder, 0), await dueAfter(folder, 3)]).toEqual([[], ['a stale']]);
  for (const when of ['2027-03-09', '03/04/2027', 20270315])
    await expect(remindOf(vault, at('a'), when)).rejects.toMatchObject({ code: 'bad_request' });
});

it('moves a memo with its line in a grouped index, and back on undo', async () => {
  const line = '- [[a|Idea a]] · markov\r\n  - my aside\r\n';
  const index = (inbox, polishing) =>
    `# 备忘\r\n\r\n## inbox\r\n${inbox}\r\n## 打磨中\r\n- [[b|Idea b]]\r\n${polishing}\r\n## done\r\n`;
  const { folder, vault } = await vaultWith({
    ...memo('a', 'inbox', '2027-01-01'),
    [at('index')]: index(line, ''),
  });
  const before = folder.snapshot();
  const { id } = await moveMemo(vault, at('a'), 'polishing');
  expect(folder.read(at('a'))).toBe(memo('a', 'polishing', '2027-03-10')[at('a')]);
  expect(folder.read(at('index'))).toBe(index('', line));
  await undo(vault, id);
  expect(folder.snapshot()).toEqual(before);
});

it('works from the command line', async () => {
  const folder = folderWith({ ...memo('a', 'inbox', '2020-01-01'), 'Note.md': 'Not a memo.' });
  const due = async () => (await lemmaJson(folder, ['ideas', '--due'])).memos.length;
  await lemmaJson(folder, ['ideas', 'remind', at('a'), '7']);
  expect(await due()).toBe(0);
  await lemmaJson(folder, ['ideas', 'remind', at('a'), 'none']);
  expect(await due()).toBe(1);
  await lemmaJson(folder, ['ideas', 'move', at('a'), 'done']);
  expect((await lemmaJson(folder, ['ideas'])).memos).toMatchObject([{ stage: 'done', due: null }]);
  expect(await lemmaJson(folder, ['ideas', 'move', 'Note.md', 'done'])).toMatchObject({ code: 1 });
});

it('knows a memo by the title that the list shows', async () => {
  const { vault } = await vaultWith({
    '.deepseek/inbox/a1.md': '---\nstatus: inbox\n---\n# Cutoff idea\n\nTry it.\n',
  });
  expect((await moveMemo(vault, 'cutoff IDEA', 'done')).path).toBe('.deepseek/inbox/a1.md');
});
