import { describe, expect, it } from 'vitest';
import { copilotNote, read, START, textsOf } from '../../support/logs';

const said = (turns) => textsOf(read(copilotNote({ turns })));

describe('a chat saved by Copilot', () => {
  it('has a title and times, and keeps its ids when renamed', () => {
    const turns = [{ text: 'Why?', context: 'Notes: Groups.md' }, 'Because.'];
    const [session] = read(copilotNote({ turns, title: '群论' }), 'a.md').sessions;
    expect(session).toMatchObject({ title: '群论', startedAt: START });
    expect(session.turns).toMatchObject([{ text: 'Why?', time: START + 1000 }, { time: START + 2000 }]);
    expect(read(copilotNote({ turns }), 'b.md').sessions).toMatchObject([
      { id: session.id, turns: session.turns },
    ]);
  });

  it.each([
    'Like this:\n```\n**user**: hello\n[Timestamp: 2030/01/01 10:00:00]\n\n**ai**: hi\n```\nSee?',
    '~~~md\n[Timestamp: Unknown time]\n**user**: hello\n~~~',
    'A dialogue:\n\n**user**: hello\n\n**ai**: hi',
    '```json\n{"speaker":"user","text":"quoted"}\n```',
  ])('keeps %j as one message', (reply) => {
    expect(said(['Show me', reply, 'Thanks'])).toEqual(['Show me', reply, 'Thanks']);
  });

  it.each(['```js\nx\n```', 'Again:\n```\nx\n```'])('ends a fence left open, though %j follows', (later) => {
    const turns = ['Code?', 'Here:\n```js\nconst', 'Go on', later];
    expect(said(turns)).toEqual(turns);
  });

  it('leaves out reasoning and tool calls', () => {
    const reply =
      '<!--AGENT_REASONING:complete:3:["Looking"]--><think>Hmm</think>\n' +
      '<!--TOOL_CALL_START:1:search:Search:x::false-->Searching<!--TOOL_CALL_END:1:Found-->\nAnswer';
    expect(said(['Why?', reply])).toEqual(['Why?', 'Answer']);
  });

  it('is read without front matter or timestamps, as early versions saved it', () => {
    const note = '**user**: Why?\n\n**ai**: So:\n```\n**user**: quoted\n```';
    expect(textsOf(read(note))).toEqual(['Why?', 'So:\n```\n**user**: quoted\n```']);
  });

  it('keeps a message whose time cannot be read, and names the line', () => {
    const result = read(`---\nepoch: ${START}\n---\n**user**: Why?\n[Timestamp: 03/04/2023]`);
    expect(result.sessions[0].turns).toMatchObject([{ text: 'Why?', time: START }]);
    expect(result.problems).toMatchObject([{ line: 5, message: expect.stringContaining('ambiguous') }]);
  });
});
