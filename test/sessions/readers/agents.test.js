import { describe, expect, it } from 'vitest';
import {
  claudeRow,
  claudeRows,
  codexRows,
  dshRows,
  PNG,
  PNG_BASE64,
  read,
  START,
  textsOf,
} from '../../support/logs';

const text = (value) => ({ type: 'text', text: value });
const only = (rows) => read(rows).sessions[0];
const IMAGE = { mediaType: 'image/png', bytes: PNG };

describe('dsh', () => {
  const turns = ['Old question', 'Old answer', 'New question'];

  it("carries the header and each message's id, time and seq", () => {
    expect(only(dshRows({ turns: ['Why?'], title: 'Mixing', cwd: '/tmp/数学' }))).toEqual({
      source: 'dsh',
      id: 'session-1',
      title: 'Mixing',
      cwd: '/tmp/数学',
      startedAt: START,
      subagent: false,
      turns: [{ id: 'm1', role: 'user', time: START + 1000, text: 'Why?', seq: 0 }],
    });
  });

  it.each([0, 1, 2, 3, 4])('gives the same ids in V%i', (version) => {
    expect(only(dshRows({ turns, version })).turns.map(({ id }) => id)).toEqual(['m1', 'm2', 'm3']);
  });

  it('reads a newer format with a warning', () => {
    const result = read(dshRows({ turns, version: 5 }));
    expect(textsOf(result)).toEqual(turns);
    expect(result.problems).toMatchObject([{ line: 1 }]);
  });

  it.each([{ origin: 'subagent' }, { delegationDepth: 1 }])('knows a sub-agent by %j', (header) => {
    expect(only(dshRows({ turns, header })).subagent).toBe(true);
  });

  it('leaves out what a fork inherited, but not what came before a resume', () => {
    const withMarker = (header, data) =>
      dshRows({ turns, version: 2, header }).toSpliced(-2, 0, { type: 'session/end-seed', data });
    expect(textsOf(read(withMarker({ isSeeded: true }, { inherited: true })))).toEqual(['New question']);
    expect(textsOf(read(withMarker({}, {})))).toEqual(turns);
    expect(textsOf(read(dshRows({ turns, header: { seedLength: 5 } })))).toEqual(['New question']);
    expect(textsOf(read(dshRows({ turns, version: 2, header: { isSeeded: true } })))).toEqual([]);
  });

  it('counts a repeated message once', () => {
    const rows = dshRows({ turns });
    expect(textsOf(read([...rows, ...rows.slice(1)]))).toEqual(turns);
  });

  it("points into the home's image store, and nowhere else", () => {
    const image = (attachmentId) => ({ type: 'image', attachment: { attachmentId, mediaType: 'image/png' } });
    const hash = 'ab'.repeat(32);
    const result = read(dshRows({ turns: [{ content: [image(`sha256:${hash}`), image('sha256:../x')] }] }));
    expect(result.sessions[0].turns[0].images).toEqual([
      { file: `../../../attachments/v1/objects/ab/${hash}` },
    ]);
    expect(result.problems).toMatchObject([{ line: 2 }]);
  });
});

describe('Claude Code', () => {
  it('keeps each text of a reply that spans rows, once', () => {
    const part = (uuid, said) =>
      claudeRow('assistant', uuid, null, { message: { id: 'r', content: [text(said)] } });
    expect(textsOf(read([part('a', 'First'), part('b', 'First'), part('c', 'Second')]))).toEqual([
      'First',
      'Second',
    ]);
  });

  it('leaves out what the program filed as dialogue', () => {
    const rows = [
      claudeRow('user', 'a', 'Skill text', { isMeta: true }),
      claudeRow('user', 'b', 'This session is being continued', { isCompactSummary: true }),
      claudeRow('user', 'c', '<command-name>/clear</command-name>'),
      claudeRow('user', 'd', '<local-command-stdout>Done</local-command-stdout>'),
      claudeRow('user', 'e', [text('[Request interrupted by user]')]),
      claudeRow('user', 'f', 'From another agent', { origin: { kind: 'peer' } }),
      claudeRow('user', 'g', 'Copied', { forkedFrom: { sessionId: 'parent' } }),
      claudeRow('assistant', 'h', [text('API Error')], { isApiErrorMessage: true }),
      claudeRow('user', 'i', [text('<system-reminder>Rules</system-reminder>'), text('Why?')]),
    ];
    expect(textsOf(read(rows))).toEqual(['Why?']);
  });

  it('keeps a prompt typed while the agent was working', () => {
    const queued = (commandMode) =>
      claudeRow('attachment', commandMode, null, {
        attachment: { type: 'queued_command', commandMode, prompt: commandMode },
      });
    expect(textsOf(read([queued('prompt'), queued('task-notification')]))).toEqual(['prompt']);
  });

  it('puts a sidechain in a sub-agent session, and keeps the first working folder', () => {
    const rows = [
      ...claudeRows({ turns: ['Main'] }),
      claudeRow('user', 's', 'Delegated', { isSidechain: true, agentId: 'a1' }),
      claudeRow('user', 't', 'More', { cwd: '/elsewhere' }),
    ];
    expect(read(rows).sessions).toMatchObject([
      { id: 'claude-1', cwd: '/tmp/vault', subagent: false, turns: [{ text: 'Main' }, { text: 'More' }] },
      { id: 'claude-1-agent-a1', subagent: true, turns: [{ text: 'Delegated' }] },
    ]);
  });

  it("prefers the user's title, and ignores another conversation's summary", () => {
    const titled = (...rows) => only([...rows, ...claudeRows({ turns: ['Hi'] })]).title;
    const summary = (leafUuid) => ({ type: 'summary', summary: 'Summary', leafUuid });
    expect(titled(summary('m1'))).toBe('Summary');
    expect(titled(summary('other'))).toBeUndefined();
    expect(titled({ type: 'custom-title', customTitle: 'Mine', sessionId: 'claude-1' }, summary('m1'))).toBe(
      'Mine',
    );
  });

  it('keeps images, and reports a damaged one', () => {
    const image = (data) => ({ type: 'image', source: { type: 'base64', media_type: 'image/png', data } });
    const result = read([claudeRow('user', 'a', [image(PNG_BASE64), image('%%')])]);
    expect(result.sessions[0].turns).toMatchObject([{ text: '', images: [IMAGE] }]);
    expect(result.problems).toMatchObject([{ line: 1 }]);
  });
});

describe('Codex', () => {
  const url = `data:image/png;base64,${PNG_BASE64}`;
  const row = (type, payload) => ({ timestamp: '2026-09-01T12:00:05Z', type, payload });
  const after = (...rows) => [...codexRows({ turns: [] }), ...rows];

  it.each(['items', 'events', 'bare'])('finds the id and working folder in a log of %s', (style) => {
    expect(only(codexRows({ turns: ['Hi'], style }))).toMatchObject({
      id: 'codex-1',
      cwd: '/tmp/vault',
      startedAt: START,
    });
  });

  it("falls back on the model's items when there are no events", () => {
    const rows = codexRows({ turns: ['Why?', 'Because.'] }).filter(({ type }) => type !== 'event_msg');
    expect(textsOf(read(rows))).toEqual(['Why?', 'Because.']);
  });

  it('counts a message in two forms once, and one said twice twice', () => {
    const event = row('event_msg', { type: 'user_message', message: 'Go' });
    const item = row('event_msg', {
      type: 'item_completed',
      item: { type: 'UserMessage', id: 'u', content: [text('Go')] },
    });
    expect(textsOf(read(after(item, event)))).toEqual(['Go']);
    expect(textsOf(read(after(event, event)))).toEqual(['Go', 'Go']);
  });

  it("drops the editor's context before a request", () => {
    const asked = '# Context from my IDE setup:\n\n## Open tabs:\n- a.md\n\n## My request for Codex:\nWhy?';
    expect(textsOf(read(codexRows({ turns: [asked] })))).toEqual(['Why?']);
  });

  it('knows a sub-agent, and is not misled by the header of its parent', () => {
    const rows = codexRows({ turns: ['Hi'], header: { source: { subagent: 'review' } } });
    expect(only([...rows, row('session_meta', { id: 'parent' })])).toMatchObject({
      id: 'codex-1',
      subagent: true,
    });
  });

  it('keeps images, preferring bytes in the log to a file on disk', () => {
    const imagesOf = (...rows) => only(after(...rows)).turns[0].images;
    const asked = (more) => row('event_msg', { type: 'user_message', message: 'See', ...more });
    const local = asked({ local_images: ['/tmp/paste.png'] });
    const copy = row('response_item', {
      type: 'message',
      role: 'user',
      content: [{ type: 'input_image', image_url: url }],
    });
    expect(imagesOf(asked({ images: [url] }))).toEqual([IMAGE]);
    expect(imagesOf(local)).toEqual([{ file: '/tmp/paste.png' }]);
    expect(imagesOf(copy, local)).toEqual([IMAGE]);
  });
});
