import { expect, it } from 'vitest';
import { forget } from '../../../engine/erasure/forget';
import { capture } from '../../../engine/sessions/capture';
import { clinic } from '../../../engine/sessions/clinic/clinic';
import { readLocator } from '../../../engine/sessions/clinic/evidence';
import { DIAGNOSIS_WORDS } from '../../../engine/sessions/clinic/wording';
import { DAY_MS } from '../../../engine/text/dates';
import { builtInChat, talkTo } from '../../support/chat.js';
import { episodesOf } from '../../support/conversations.js';
import { KEY } from '../../support/faulty-vault.js';
import { claudeRow, jsonLines, zstdFrame } from '../../support/logs.js';
import { calls } from '../../support/model-server.js';
import { folderWith, lemma, lemmaJson, NOW, open, vaultWith } from '../../support/vault.js';

const text = (words) => [{ type: 'text', text: words }];
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at)).flat();
const row = (type, data) => [{ type, data }];
const user = (words) => row('user/message', { content: text(words), source: { kind: 'user' } });
const reply = (outputTokens, inputTokens = 100) =>
  row('assistant/message', {
    message: { content: text('Use a coupling.') },
    usage: { inputTokens, outputTokens },
  });
const call = (name, given, output = 'ok', isError = false) => [
  ...row('tool/call', { callId: 'c', name, arguments: JSON.stringify(given) }),
  ...row('tool/result', { message: { content: [{ toolCallId: 'c', content: text(output), isError }] } }),
];
const tools = (...names) => row('request/header', { header: { tools: names.map((name) => ({ name })) } });
const skills = (...names) =>
  row('user/message', { source: { kind: 'skill-catalog', entries: names.map((name) => ({ name })) } });
const approval = (id, outcome) => [
  ...row('approval/asked', { id }),
  ...(outcome ? row('approval/decided', { id, outcome }) : []),
];

function logOf(path, rows) {
  const bytes = zstdFrame(jsonLines(rows));
  return { path, size: bytes.length, modified: NOW, read: async () => bytes };
}

/** One dsh log for each list of rows, a day apart. */
const dshLogs = (sessions, daysAgo = 40) =>
  sessions.map((rows, at) => {
    const time = NOW - (daysAgo - at) * DAY_MS;
    const header = { type: 'session', version: 0, id: `s${at}`, createdAt: time, origin: rows.origin };
    return logOf(`/logs/s${at}`, [header, ...rows.flat().map((event) => ({ ...event, time }))]);
  });

async function diagnosed(logs, more) {
  return clinic((await vaultWith()).vault, { logs, withSaved: false, ...more });
}
const figuresOf = ({ findings }, check) =>
  Object.fromEntries(
    findings.find((finding) => finding.check === check).figures.map(({ name, value }) => [name, value]),
  );

const QUESTION = 'Why does the lazy walk mix fast?';
/** With `past` 1, each count just reaches its threshold. With 0, it just falls short. */
const corpus = (past) => [
  [user(QUESTION), reply(100)],
  [user(past ? QUESTION.toUpperCase() : 'And something else entirely'), reply(250)],
  [
    user(past ? QUESTION : 'A third matter altogether'),
    times(10, () => reply(1999 + past)),
    times(2 + past, () => call('read', { path: KEY }, 'No', true)),
  ],
  [times(7, () => reply(175)), reply(175, 1000 + past)],
  [times(200 + past, (at) => user(`${at}`))],
  [
    times(2 + past, (at) => row(at ? 'compaction/summary' : 'compaction/prune', { shadowedTokenCount: 500 })),
    times(18 + past, () =>
      row('user/message', { content: text('x'.repeat(6000)), source: { kind: 'plugin' } }),
    ),
    times(10, (at) => call('fetch', { at }, 'x', at < 3 + past)),
    times(4 + past, (at) => call('grep', { at }, 'x'.repeat(8193))),
    times(2 + past, (at) => call('glob', at ? { a: 1, b: 2 } : { b: 2, a: 1 })),
    times(2 + past, (at) => call('bash', { command: `make ${at}` }, '[exit code: 2]')),
    call('bash', { command: past ? 'rm -rf build' : 'git push --force-with-lease' }),
    times(5 + past, (at) => call(at % 2 ? 'latex' : 'plot', { at })),
    ['allowed-once', 'rejected', 'revoked', undefined, 'disallowed']
      .slice(0, 4 + past)
      .flatMap((outcome, id) => approval(id, outcome)),
    times(2 + past, () => row('llm/retry', { delayMs: 500, failure: { code: 'RATE_LIMIT' } })),
    times(19 + past, () => row('session/title-llm-request', { maxTokens: 64 })),
    tools('mcp__maths__solve', 'a', 'b', 'c', 'd'),
    skills('proofread'),
    past ? [] : [...call('mcp__maths__solve', {}), ...call('skill', { name: 'proofread' })],
    row('todo/write', { todos: [{ status: 'pending' }] }),
    times(4 + past, (at) => call('edit', { at })),
  ],
  Object.assign([reply(past ? 100_000 : 10)], { origin: 'subagent' }),
];

it('triggers all 22 diagnostics at their thresholds, and none just below', async () => {
  const states = async (past) =>
    (await diagnosed(dshLogs(corpus(past)))).checks.map(({ check, state }) => `${check} ${state}`);
  const ids = Object.keys(DIAGNOSIS_WORDS);
  expect(ids).toHaveLength(22);
  expect(await states(1)).toEqual(ids.map((id) => `${id} found`));
  expect(await states(0)).toEqual(ids.map((id) => `${id} clear`));
});

it('leaves a session out of its own baseline', async () => {
  const result = await diagnosed(dshLogs(corpus(1).slice(0, 3)));
  expect(figuresOf(result, 'C1')).toEqual({ perRequest: 2000, baseline: 175, ratio: 11.4 });
});

it('counts an unknown outcome apart from a denial, labels estimates, and deals second remedies their share', async () => {
  const result = await diagnosed(dshLogs(corpus(1)));
  expect(figuresOf(result, 'N3')).toEqual({ allowed: 1, denied: 2, unrecognised: 1, unanswered: 1, slow: 0 });
  expect(result.findings.find(({ check }) => check === 'C7').message).toContain(
    '114000 characters · Estimated: 28500 tokens',
  );
  const isSecond = ({ id, check }) =>
    result.findings.find((finding) => finding.check === check).remedies[1] === id;
  expect(result.prescriptions.map(isSecond)).toEqual([...times(4, () => false), ...times(4, () => true)]);
  expect(result.prescriptionsOmitted).toBeGreaterThan(0);
  expect(JSON.stringify(result)).not.toContain(KEY);
});

it('says what a check lacks, and takes other thresholds', async () => {
  const logs = dshLogs([[skills('proofread'), times(2, () => call('read', {}, 'No', true))]], 12);
  const { checks, findings } = await diagnosed(logs, { overrides: ['E1.failures=2'] });
  expect(checks).toContainEqual(
    expect.objectContaining({ check: 'A2', state: 'no-data', reason: 'It can tell in 18 more days.' }),
  );
  expect(findings.map(({ check }) => check)).toEqual(['E1']);
  await expect(diagnosed(logs, { overrides: ['E1.typo=2'] })).rejects.toMatchObject({ code: 'bad_request' });
});

it('knows a skill as used by its name, however long the arguments before it', async () => {
  const used = call('skill', { args: 'and so on '.repeat(50), skill: 'proofread' });
  const mentioned = call('skill', { skill: 'proofread', args: 'plot' });
  const idleAfter = async (calls) =>
    (await diagnosed(dshLogs([[skills('proofread', 'plot'), calls]]))).findings.map(({ subject }) => subject);
  expect([await idleAfter(used), await idleAfter(mentioned)]).toEqual([['plot'], ['plot']]);
});

it('opens the exact lines of a finding, masked and by the page, and no other outside file', async () => {
  const { vault } = await vaultWith();
  const logs = dshLogs(corpus(1));
  const [{ locator }] = (await clinic(vault, { logs, withSaved: false })).findings;
  const { lines } = await readLocator(vault, logs, locator);
  expect(lines.map((line) => JSON.parse(line.text).type)).toEqual(
    times(3, () => ['tool/call', 'tool/result']),
  );
  expect(lines[0].text).toContain('[secret masked]');
  expect(await readLocator(vault, logs, locator, 1, 2)).toMatchObject({
    lines: lines.slice(1, 3),
    omitted: 3,
  });
  await expect(
    readLocator(vault, logs, `${folderWith({ 'a.md': 'x' }).at('a.md')}#L1`),
  ).rejects.toMatchObject({ code: 'outside_vault' });
});

it('reads the tool traffic of Claude Code, Codex and dsh V4', async () => {
  const claude = times(3, (at) => [
    claudeRow('assistant', `a${at}`, [
      { type: 'tool_use', id: `t${at}`, name: 'Bash', input: { command: 'make', description: `Try ${at}` } },
    ]),
    claudeRow(
      'user',
      `u${at}`,
      [{ type: 'tool_result', tool_use_id: `t${at}`, content: 'No', is_error: true }],
      { toolUseResult: 'No' },
    ),
  ]);
  const codex = times(3, (at) =>
    [
      { type: 'function_call', call_id: at, name: 'shell', arguments: '{"command":["lake","build"]}' },
      { type: 'function_call_output', call_id: at, output: 'Exit code: 1\nOutput:' },
    ].map((payload) => ({ type: 'response_item', payload })),
  );
  const flat = times(3, () => [
    call('read', {})[0],
    ...row('tool/result', { message: { toolCallId: 'c', isError: true, content: text('No') } }),
  ]);
  const { findings } = await diagnosed([logOf('claude', claude), logOf('codex', codex), ...dshLogs([flat])]);
  expect(findings.flatMap(({ check, subject }) => (check === 'E1' ? subject : [])).sort()).toEqual([
    'Bash make',
    'read {}',
    'shell lake build',
  ]);
});

it('finds a failing loop in a sidebar chat', async () => {
  const { vault, model, ask } = await builtInChat({ 'Chains.md': '# Chains' });
  model.says(...times(3, () => calls('note_read', { path: 'Gone.md' })), 'It is not there.');
  await ask(QUESTION);
  expect((await clinic(vault, { logs: [], withSaved: true })).findings).toMatchObject([
    { check: 'E1', subject: 'note_read {"path":"Gone.md"}', path: expect.stringContaining('episodes/') },
  ]);
});

it('finds trouble after a reopened question in a later file of the same chat', async () => {
  const { folder, model, clock, responder, ask } = await builtInChat();
  await ask(QUESTION);
  const later = await open(folder, { now: () => NOW + DAY_MS });
  const again = talkTo(later, responder, clock);
  model.says(
    'Line.\n'.repeat(50),
    'and so on '.repeat(25_000).trim(),
    calls('note_read', { path: 'Gone.md' }),
    'No.',
  );
  for (const text of ['Hello', QUESTION, 'Read it']) await again.ask(text);
  const { findings } = await clinic(later, { logs: [], withSaved: true });
  expect(findings).toMatchObject([{ check: 'K2', places: { length: 3 } }]);
});

it('counts a saved conversation once, offers a card, and passes over what was erased', async () => {
  const { folder, vault } = await vaultWith();
  const logs = dshLogs(times(3, () => [[user(QUESTION), reply(5)]]));
  await capture(vault, logs);
  const before = folder.snapshot(null);
  const { sessions, findings } = await clinic(vault, { logs: logs.slice(0, 1), withSaved: true });
  expect([sessions, findings]).toMatchObject([
    3,
    [{ check: 'K1', card: { title: QUESTION, text: 'Use a coupling.' } }],
  ]);
  expect((await readLocator(vault, [], findings[0].locator)).lines[0].text).toMatch(/^## User/);
  expect(folder.snapshot(null)).toEqual(before);
  await forget(vault, { paths: episodesOf(folder).slice(0, 1), erase: true });
  expect(await clinic(vault, { logs, withSaved: true })).toMatchObject({ sessions: 2, findings: [] });
});

it("reads other folders' sessions only with --all, and names a damaged log", async () => {
  const header = { type: 'session', version: 0, id: 'a', createdAt: NOW, cwd: '/elsewhere' };
  const home = folderWith({
    'sessions/--elsewhere--/a/session.jsonl': jsonLines([
      header,
      ...times(3, () => call('read', {}, 'No', true)),
    ]),
    'sessions/--elsewhere--/b/session.jsonl': 'nonsense',
  });
  const [folder, args] = [folderWith(), ['clinic', '--dsh-home', home.root]];
  expect(await lemmaJson(folder, args)).toMatchObject({ code: 0, sessions: 0, findings: [] });
  const result = await lemmaJson(folder, [...args, '--all']);
  expect(result).toMatchObject({
    status: 'degraded',
    findings: [{ check: 'E1', severity: 'high' }],
    skipped: [{}],
  });
  expect(
    (await lemma([...args, '--vault', folder.root, '--show', result.findings[0].locator])).stdout,
  ).toMatch(/^2 .*tool\/call/);
}, 30_000);
