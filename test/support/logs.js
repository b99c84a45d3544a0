/**
 * Synthetic conversation logs. Each `…Rows` builder takes `turns` of `{role, text, id?, time?}`, or plain
 * strings that alternate from the user, and surrounds them with the noise that the real program writes.
 */

import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readLog } from '../../engine/sessions/readers/read-log';

export const START = Date.UTC(2026, 8, 1, 12);
export const PNG = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10);
export const PNG_BASE64 = Buffer.from(PNG).toString('base64');

const iso = (time) => new Date(time).toISOString();
const textBlock = (text) => ({ type: 'text', text });

function fill(turns, start) {
  return turns.map((turn, index) => ({
    id: `m${index + 1}`,
    role: index % 2 ? 'assistant' : 'user',
    time: start + (index + 1) * 1000,
    ...(typeof turn === 'string' ? { text: turn } : turn),
  }));
}

export const jsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

/** Reads bytes, text or rows. */
export function read(content, name = 'log.jsonl') {
  const data = Array.isArray(content) ? jsonLines(content) : content;
  return readLog(typeof data === 'string' ? Buffer.from(data) : data, { name, modified: START });
}

export const textsOf = ({ sessions }) => sessions.flatMap(({ turns }) => turns.map(({ text }) => text));

/** One frame of raw blocks, with the 2 MB window that dsh declares. */
export function zstdFrame(content, blockSize = 128 * 1024) {
  const bytes = Buffer.from(content);
  const parts = [Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x58])];
  for (let at = 0; at === 0 || at < bytes.length; at += blockSize) {
    const block = bytes.subarray(at, at + blockSize);
    const header = Buffer.alloc(3);
    header.writeUIntLE((block.length << 3) | (at + blockSize >= bytes.length ? 1 : 0), 0, 3);
    parts.push(header, block);
  }
  return Buffer.concat(parts);
}

/** A frame for each row, as an agent appends them. */
export const zstdLines = (rows) => Buffer.concat(rows.map((row) => zstdFrame(jsonLines([row]))));

export function dshRows({
  id = 'session-1',
  cwd = '/tmp/vault',
  version = 0,
  start = START,
  title,
  header,
  turns,
}) {
  const events = [];
  const push = (type, time, data) => events.push({ type, seq: events.length, time, data });
  if (version >= 3) push('system/message', start, { message: { content: [textBlock('System prompt')] } });
  for (const turn of fill(turns, start)) {
    const content = turn.content ?? [textBlock(turn.text)];
    if (turn.role === 'user') {
      const source = version >= 4 ? { kind: 'runtime-context' } : { kind: 'plugin', plugin: 'context' };
      push('user/message', turn.time, { id: turn.id, role: 'user', content, source: { kind: 'user' } });
      push('user/message', turn.time, { id: `${turn.id}-context`, content: [textBlock('Injected')], source });
    } else {
      if (version < 2) push('assistant/chunk', turn.time, { chunk: { type: 'text-delta', text: turn.text } });
      const message = { id: turn.id, content: [{ type: 'reasoning', text: 'Reasoning' }, ...content] };
      push('assistant/message', turn.time, { message });
      push('tool/result', turn.time, { message: { content: [textBlock('Tool output')] } });
    }
  }
  if (title) push('session/title', start, { title });
  return [{ type: 'session', version, id, createdAt: start, cwd, delegationDepth: 0, ...header }, ...events];
}

export function claudeRow(type, uuid, content, more = {}) {
  const message = { role: type, content, ...(type === 'assistant' && { id: `reply-${uuid}` }) };
  const session = { isSidechain: false, cwd: '/tmp/vault', sessionId: 'claude-1' };
  return { ...session, type, message, uuid, timestamp: iso(START), ...more };
}

export function claudeRows({ id = 'claude-1', cwd = '/tmp/vault', start = START, turns }) {
  const rows = fill(turns, start).flatMap((turn) => {
    const more = { sessionId: id, cwd, timestamp: iso(turn.time) };
    if (turn.role === 'user') return [claudeRow('user', turn.id, turn.content ?? turn.text, more)];
    const part = (uuid, block) =>
      claudeRow('assistant', uuid, null, { ...more, message: { id: `reply-${turn.id}`, content: [block] } });
    return [
      part(`${turn.id}-thinking`, { type: 'thinking', thinking: 'Reasoning' }),
      part(turn.id, textBlock(turn.text)),
      part(`${turn.id}-call`, { type: 'tool_use', id: 'call', name: 'Read', input: {} }),
      claudeRow('user', `${turn.id}-result`, [{ type: 'tool_result', content: 'Tool output' }], more),
    ];
  });
  return [{ type: 'file-history-snapshot', messageId: 'm1', snapshot: {} }, ...rows];
}

/** `style` is `items` (newest), `events`, or `bare` (the oldest, with no envelope). */
export function codexRows({
  id = 'codex-1',
  cwd = '/tmp/vault',
  style = 'events',
  start = START,
  header,
  turns,
}) {
  const row = (type, payload, time = start) =>
    style === 'bare' ? payload : { timestamp: iso(time), type, payload };
  const item = (role, text, time) => {
    const content = [{ type: role === 'user' ? 'input_text' : 'output_text', text }];
    return row('response_item', { type: 'message', role, content }, time);
  };
  const event = ({ id: itemId, role, text }) => {
    if (style === 'events')
      return { type: role === 'user' ? 'user_message' : 'agent_message', message: text };
    const [type, block] = role === 'user' ? ['UserMessage', 'text'] : ['AgentMessage', 'Text'];
    return { type: 'item_completed', item: { type, id: itemId, content: [{ type: block, text }] } };
  };
  const meta = style === 'bare' ? { instructions: null } : { cwd, source: 'cli' };
  return [
    row('session_meta', { id, timestamp: iso(start), ...meta, ...header }),
    item('user', `<environment_context>\n  <cwd>${cwd}</cwd>\n</environment_context>`),
    ...fill(turns, start).flatMap((turn) => [
      item(turn.role, turn.text, turn.time),
      style === 'bare' ? { record_type: 'state' } : row('event_msg', event(turn), turn.time),
      row('response_item', { type: 'reasoning', summary: [{ text: 'Reasoning' }] }, turn.time),
    ]),
  ];
}

export function copilotNote({ start = START, title, turns }) {
  const messages = fill(turns, start).map(({ role, text, time, context }) => {
    const local = iso(time - new Date(time).getTimezoneOffset() * 60_000);
    const stamp = `${local.slice(0, 10).replaceAll('-', '/')} ${local.slice(11, 19)}`;
    const contextLine = context ? `\n[Context: ${context}]` : '';
    return `**${role === 'user' ? 'user' : 'ai'}**: ${text}${contextLine}\n[Timestamp: ${stamp}]`;
  });
  const fields = `epoch: ${start}\nmodelKey: deepseek-chat|deepseek\n${title ? `topic: "${title}"` : ''}`;
  return `---\n${fields}\n\n\ntags:\n  - copilot-conversation\n---\n\n${messages.join('\n\n')}`;
}

export function transcriptRows({ id = 'chat-1', start = START, turns }) {
  return fill(turns, start).map((turn) => ({
    id: turn.id,
    session: id,
    date: iso(turn.time),
    speaker: turn.speaker ?? turn.role,
    text: turn.text,
  }));
}

function write(file, content) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
  return file;
}

export function dshProjectKey(cwd) {
  const escape = (unit) => `~${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`;
  const key = cwd.replace(/[/\\:]+/g, '-').replace(/[^\w.-]/g, escape);
  return `--${key.replace(/^-+/, '').slice(0, 251)}--`;
}

/** The three writers put a log where its agent would, under that agent's home, and return its path. */
export function writeDshLog(dshHome, options) {
  const rows = dshRows(options);
  const { id, cwd, version } = rows[0];
  const name = `session${version ? `.v${version}` : ''}.jsonl.zstd`;
  return write(join(dshHome, 'sessions', dshProjectKey(cwd), id, name), zstdLines(rows));
}

export function writeClaudeLog(claudeHome, { id = 'claude-1', cwd = '/tmp/vault', ...options }) {
  const file = join(claudeHome, 'projects', cwd.replace(/[^a-z0-9]/gi, '-').slice(0, 200), `${id}.jsonl`);
  return write(file, jsonLines(claudeRows({ id, cwd, ...options })));
}

export function writeCodexLog(codexHome, { id = 'codex-1', compressed = false, ...options }) {
  const file = join(codexHome, 'sessions', '2026', '09', '01', `rollout-2026-09-01T12-00-00-${id}.jsonl`);
  const text = jsonLines(codexRows({ id, ...options }));
  return compressed ? write(`${file}.zst`, zstdFrame(text)) : write(file, text);
}
