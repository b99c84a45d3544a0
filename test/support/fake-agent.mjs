#!/usr/bin/env node
// An ACP agent with no model. The last line of a prompt says what it does.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';

const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
let [tools, sessions, onAnswer] = [null, 0, null];

async function prompt({ sessionId, prompt: [{ text }] }) {
  const update = (fields) => send({ method: 'session/update', params: { sessionId, update: fields } });
  const say = (words) =>
    update({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text: words } });
  const [order, argument] = text.split('\n').at(-1).split(' ');
  if (order === 'die') process.stderr.write('Out of memory\n', () => process.exit(3));
  if (order === 'hang')
    say(`${process.pid} ${spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)']).pid}`);
  if (order === 'die' || order === 'hang') return new Promise(() => undefined);
  if (order === 'read') {
    update({ sessionUpdate: 'tool_call', toolCallId: 'r', title: 'mcp__lemma__note_read' });
    const params = { name: 'note_read', arguments: { path: argument } };
    const response = await fetch(tools.url, {
      method: 'POST',
      headers: {
        authorization: tools.headers[0].value,
        accept: 'application/json, text/event-stream',
        'content-type': 'application/json',
      },
      body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params }),
    });
    say(await response.text());
  } else if (order === 'arguments') {
    say(JSON.stringify(process.argv.slice(2)));
  } else if (order === 'permit') {
    const call = argument
      ? {
          title: 'Edit',
          content: [{ type: 'diff', path: argument, oldText: 'uniqe\n', newText: 'unique\n' }],
        }
      : { title: 'Shell', rawInput: { command: 'ls' } };
    update({ sessionUpdate: 'tool_call', toolCallId: 'p', ...call });
    const options = [
      { optionId: 'yes', name: 'Allow once', kind: 'allow_once' },
      { optionId: 'always', name: 'Always allow', kind: 'allow_always' },
      { optionId: 'no', name: 'Reject', kind: 'reject_once' },
    ];
    send({
      id: 'ask',
      method: 'session/request_permission',
      params: { sessionId, toolCall: { toolCallId: 'p' }, options },
    });
    const { outcome } = await new Promise((resolve) => (onAnswer = resolve));
    update({
      sessionUpdate: 'tool_call_update',
      toolCallId: 'p',
      status: outcome.optionId === 'yes' ? 'completed' : 'failed',
    });
    say(outcome.optionId ?? outcome.outcome);
  } else for (const piece of ['In ', sessionId]) say(piece);
  update({ sessionUpdate: 'usage_update', used: 1200, size: 200_000 });
  const usage = {
    inputTokens: 3,
    cachedReadTokens: 1000,
    cachedWriteTokens: 97,
    outputTokens: 100,
    totalTokens: 1200,
  };
  return { stopReason: 'end_turn', usage };
}

const methods = {
  initialize: () => ({ protocolVersion: 1, agentCapabilities: { mcpCapabilities: { http: true } } }),
  'session/new': ({ mcpServers }) => {
    [tools] = mcpServers;
    return { sessionId: `s${++sessions}` };
  },
  'session/prompt': prompt,
};

createInterface({ input: process.stdin }).on('line', async (line) => {
  const { id, method, params, result } = JSON.parse(line);
  if (!method) onAnswer(result);
  else if (id !== undefined) send({ id, result: await methods[method](params) });
});
