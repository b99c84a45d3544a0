import { symlinkSync } from 'node:fs';
import fc from 'fast-check';
import matter from 'gray-matter';
import { expect, it } from 'vitest';
import { brief } from '../../engine/briefing/brief';
import { recall } from '../../engine/recall/recall';
import { readTurns, turnText } from '../../engine/sessions/turn-format';
import { giveFeedback } from '../../engine/store/feedback';
import { captureRows, EPISODES, episodesOf, talk } from '../support/conversations.js';
import {
  claudeRow,
  jsonLines,
  PNG,
  PNG_BASE64,
  writeClaudeLog,
  writeCodexLog,
  writeDshLog,
} from '../support/logs.js';
import { card, folderWith, lemmaJson, open, pathsFor, RECORDS, vaultWith } from '../support/vault.js';

const textsIn = (folder) =>
  episodesOf(folder)
    .map(folder.read)
    .flatMap((text) => readTurns(text).map((turn) => turnText(text, turn)));

it('saves this vault’s sessions from every agent, names a broken log, and writes to no log', async () => {
  const [outer, home] = [folderWith({ '数学 笔记/a.md': '' }), folderWith()];
  const cwd = outer.at('数学 笔记');
  writeDshLog(home.at('.dsh'), { cwd, turns: ['dsh zebra', 'yes'] });
  writeDshLog(home.at('.dsh'), {
    cwd,
    id: 'sub',
    header: { origin: 'subagent', delegationDepth: 1 },
    turns: ['sub zebra'],
  });
  writeClaudeLog(home.at('.claude'), { cwd, turns: ['claude zebra'] });
  writeCodexLog(home.at('.codex'), { cwd, turns: ['codex zebra'] });
  writeCodexLog(home.at('.codex'), { cwd: `${cwd}2`, id: 'other', turns: ['other zebra'] });
  const broken = writeDshLog(home.at('.dsh'), { cwd, id: 'broken', turns: [] });
  home.write(broken.slice(home.root.length), 'garbage');
  const run = (...args) => lemmaJson({ root: cwd }, args, { env: { HOME: home.root } });
  const logs = home.snapshot(/lemma/);

  expect((await run('resume')).status).toBe('none');
  expect(await run('capture')).toMatchObject({
    code: 0,
    sessions: 3,
    messages: 4,
    skipped: [{ path: broken }],
  });
  const { matches } = await run('recall', 'zebra');
  expect(matches.map((match) => match.snippet).sort()).toEqual([
    'claude zebra',
    'codex zebra',
    'dsh zebra',
    'yes',
  ]);
  expect(home.snapshot(/lemma/)).toEqual(logs);
});

it('adds only what is new, after the cache is deleted and the log is upgraded', async () => {
  const [folder, home] = [folderWith(), folderWith()];
  const run = () => lemmaJson(folder, ['capture', '--dsh-home', home.root], { env: { HOME: home.root } });
  writeDshLog(home.root, { cwd: folder.root, turns: ['OK', 'two'] });
  expect([(await run()).messages, (await run()).messages]).toEqual([2, 0]);
  folder.remove('.deepseek/cache');
  writeDshLog(home.root, { cwd: folder.root, version: 3, turns: ['OK', 'two', 'OK'] });
  expect((await run()).messages).toBe(1);
  expect([episodesOf(folder).length, textsIn(folder)]).toEqual([1, ['OK', 'two', 'OK']]);
});

it('keeps who spoke and where, leaves out a briefing that came back, and changes no byte on a repeat', async () => {
  const { folder, vault } = await vaultWith({
    [`${RECORDS}/a.md`]: card('Gap', 'The canary bounds the mixing time.'),
  });
  const { text: briefing } = await brief(vault, { query: 'mixing time' });
  expect(briefing).toContain('canary');
  const rows = [
    ...talk('seminar', '2026-03-01', `${briefing}\n\nIs it sharp?`, `Nearly.\n\n${briefing}`, briefing),
    { id: 'last', session: 'seminar', date: '2026-03-01', speaker: '王老师', text: '不是。' },
  ];
  expect((await captureRows(vault, rows)).messages).toBe(3);
  const [episode] = episodesOf(folder);
  expect(readTurns(folder.read(episode))).toMatchObject([
    { id: 'seminar/1', role: 'user' },
    { id: 'seminar/2', role: 'assistant' },
    { id: 'last', role: 'other', speaker: '王老师' },
  ]);
  expect(matter(folder.read(episode), {}).data.session).toBe('transcript:seminar');
  expect(textsIn(folder)).toEqual(['Is it sharp?', 'Nearly.', '不是。']);
  expect(await pathsFor(vault, 'canary')).toEqual([`${RECORDS}/a.md`]);
  const before = folder.snapshot(/\/cache\//);
  for (const on of [vault, await open(folder, { device: 'phone' })])
    expect((await captureRows(on, rows)).messages).toBe(0);
  expect(folder.snapshot(/\/cache\//)).toEqual(before);
});

it('continues a session that dsh-math-memory captured, and leaves a deleted one deleted', async () => {
  const old = `# T\n\n> sessionId: kept · 自动保存对话 · 2026-09-01\n## 对话（不含思考）\n用户：one\nline two\n助手：${'x'.repeat(4000)}…\n`;
  const marker = { schemaVersion: 1, sessions: { kept: { lastSeq: 9 }, deleted: { lastSeq: 9999 } } };
  const folder = folderWith({
    [`${EPISODES}/2026-09-01-kept.md`]: old,
    '.deepseek/cache/captured-sessions.json': JSON.stringify(marker),
  });
  const home = folderWith();
  writeDshLog(home.root, {
    id: 'kept',
    cwd: folder.root,
    turns: ['one\nline two', 'x'.repeat(5000), 'three'],
  });
  writeDshLog(home.root, { id: 'deleted', cwd: folder.root, turns: ['private'] });
  expect((await lemmaJson(folder, ['capture', '--dsh-home', home.root])).messages).toBe(1);
  folder.remove('.deepseek/cache');
  expect((await lemmaJson(folder, ['capture', '--dsh-home', home.root])).messages).toBe(0);
  expect(folder.read(`${EPISODES}/2026-09-01-kept.md`)).toBe(old);
  expect(episodesOf(folder).map((path) => matter(folder.read(path), {}).data.continues)).toContain(
    '[[2026-09-01-kept]]',
  );
});

it('keeps any text whole, as one turn, whatever it imitates', async () => {
  const marker = '## User · 2026-01-01 10:00 <!-- turn {"id":"x","role":"user","at":"2026-01-01"} -->';
  const piece = fc.constantFrom(
    marker,
    '<\\!-- turn ',
    '\n',
    '```',
    '$$',
    '<!--',
    'a<b and c>d',
    '\n用户：hi',
    '\n---\n',
    '\n> sessionId: x\n',
    '收敛',
  );
  const text = fc.array(piece, { maxLength: 6 }).map((pieces) => `${pieces.join('')} end`.trim());
  await fc.assert(
    fc.asyncProperty(fc.array(text, { minLength: 1, maxLength: 4 }), async (texts) => {
      const { folder, vault } = await vaultWith();
      const rows = talk('a --> "b"', '2026-03-01', ...texts, 'zebra');
      await captureRows(vault, rows);
      expect(textsIn(folder)).toEqual([...texts, 'zebra']);
      expect((await captureRows(vault, rows)).messages).toBe(0);
      expect((await recall(vault, { query: 'zebra' })).matches[0].turn).toBe(rows.at(-1).id);
    }),
    { seed: 5, numRuns: 40 },
  );
});

it('clips nothing from a very long message, and masks keys in text and title', async () => {
  const { folder, vault } = await vaultWith();
  const key = `sk-${'0123456789abcdef'.repeat(2)}`;
  await captureRows(vault, talk('s', '2026-03-01', `用${key}登录`, `${'word '.repeat(200_000)}zebra`));
  expect((await recall(vault, { query: 'zebra' })).matches[0].turn).toBe('s/2');
  expect(textsIn(folder).join('').match(/word/g)).toHaveLength(200_000);
  await vault.catalog.save();
  expect(JSON.stringify(folder.snapshot(null))).not.toContain('0123456789abcdef');
});

it('loses no turn of another transcript that uses the same ids, and recaptures no archived one', async () => {
  const { folder, vault } = await vaultWith();
  await captureRows(vault, talk('1', '2026-03-01', 'first file'));
  await giveFeedback(vault, episodesOf(folder)[0], 'archive');
  expect((await captureRows(vault, talk('1', '2026-03-01', 'first file'))).messages).toBe(0);
  expect((await captureRows(vault, talk('1', '2026-03-01', 'second file'))).messages).toBe(1);
});

it('continues on another device in a linked part, and recalls a turn that both captured once', async () => {
  const [folder, other] = [folderWith(), folderWith()];
  await captureRows(await open(folder), talk('s', '2026-03-01', 'zebra'));
  await captureRows(await open(other, { device: 'tablet' }), talk('s', '2026-03-01', 'zebra'));
  folder.write(episodesOf(other)[0], other.read(episodesOf(other)[0]));
  const phone = await open(folder, { device: 'phone' });
  await captureRows(phone, talk('s', '2026-03-01', 'zebra', 'horse'));
  expect(episodesOf(folder)).toHaveLength(3);
  expect(
    (await recall(phone, { query: 'zebra' })).matches.filter((match) => match.turn === 's/1'),
  ).toHaveLength(1);
});

it('copies a picture beside the episode, found and erased by the words around it', async () => {
  const content = [
    { type: 'text', text: 'my zebra diagram' },
    { type: 'image', source: { type: 'base64', media_type: 'image/png', data: PNG_BASE64 } },
  ];
  const folder = folderWith({ 'log.jsonl': jsonLines([claudeRow('user', 'u1', content)]) });
  await lemmaJson(folder, ['capture', '--from', folder.at('log.jsonl')]);
  const [{ images }] = (await lemmaJson(folder, ['recall', 'zebra'])).matches;
  expect(folder.snapshot()[images[0]]).toBe(Buffer.from(PNG).toString('latin1'));
  await lemmaJson(folder, ['forget', '--query', 'zebra', '--erase', '--yes']);
  expect(folder.snapshot()[images[0]]).toBeUndefined();
});

it('refuses a named file that holds no conversation', async () => {
  const folder = folderWith({ 'x.txt': 'hello' });
  expect(await lemmaJson(folder, ['capture', '--from', folder.at('x.txt')])).toMatchObject({
    code: 1,
    error: { code: 'unreadable' },
  });
});

it('leaves out a session that ran in an excluded folder, however the vault is reached', async () => {
  const outer = folderWith({
    'café/.deepseek/config.md': '---\nexclude: [Diary]\n---\n',
    'café/Diary/a.md': '',
  });
  const home = folderWith();
  symlinkSync(outer.at('café'), outer.at('link'), 'junction');
  for (const [id, vault] of ['café', 'link', 'café'.normalize('NFD')].entries()) {
    writeCodexLog(home.at('.codex'), { cwd: outer.at(`${vault}/Diary`), id: `p${id}`, turns: ['private'] });
  }
  writeCodexLog(home.at('.codex'), { cwd: outer.at('café'), id: 'open', turns: ['open zebra'] });
  const run = (vault) => lemmaJson({ root: outer.at(vault) }, ['capture'], { env: { HOME: home.root } });
  expect(await run('link')).toMatchObject({ sessions: 1, messages: 1 });
  expect(await run('café')).toMatchObject({ code: 0, messages: 0 });
});
