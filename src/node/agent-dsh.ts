/** Starts dsh with nothing but our tools, so that exclusions and the capture policy bind it. */
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { pathToFileURL } from 'node:url';
import { TOOL_SERVER_NAME, type AcpClient } from '../../engine/chat/acp';
import { parseObject } from '../../engine/text/json';
import type { ServedTools } from './agent-tools';

export const DSH_ENVIRONMENT = { DSH_TELEMETRY_DISABLED: '1', DSH_PERMISSION_MODE: 'read-only' };

/** Naming a row that a version lacks is harmless. */
const ROWS_OFF = [
  ...[
    'bash',
    'pwsh',
    'jobs',
    'fs',
    'fs-search',
    'str-replace-editor',
    'web',
    'skill',
    'workflow',
    'todo',
    'goal',
    'ralph',
  ].map((tool) => `tool-${tool}`),
  ...['', '-control', '-list-agents', '-fork', '-report'].map((part) => `tool-subagent${part}`),
  ...['web-search-deepseek', 'plan-mode', 'agent-instructions', 'skill-filesystem', 'spill-policy', 'hmr'],
  ...['session-title-llm', 'session-log-deepseek', 'session-telemetry-otel'],
];
/** A new note waits for the user's answer. */
const TOOL_WAIT_MS = 3_600_000;

/**
 * A dsh plugin. Its guard also denies tools that a later version or the user's profile adds. Over a fourth pipe it
 * says that the guard stands, and forwards the tokens that ACP holds back. It ends dsh if the app goes away.
 */
const BRIDGE = `import { Socket } from 'node:net';
export const name = 'lemma-memory';
export const inject = ['tools'];
export function apply(ctx) {
  const isOurs = ({ name }) => name.startsWith('mcp__${TOOL_SERVER_NAME}__');
  ctx.tools.guard((call) => (isOurs(call) ? undefined : 'Only the memory tools may be used here.'));
  const app = new Socket({ fd: 3 }).on('error', () => {}).on('close', () => process.exit()).resume();
  const send = (message) => app.write(JSON.stringify(message) + '\\n');
  const forward = (session, chunk) => {
    const kind = { 'text-delta': 'text', 'reasoning-delta': 'reasoning' }[chunk?.type];
    if (kind) send({ session: session?.id, kind, text: chunk.text });
  };
  ctx.on('session/event', (session, { type, data }) => void (type === 'assistant/chunk' && forward(session, data.chunk)));
  ctx.on('agent/assistant-stream', ({ agent, frame }) => void forward(agent.session, frame.chunk));
  const waiting = setInterval(() => {
    if (!ctx.tools.schemas().some(isOurs)) return;
    clearInterval(waiting);
    send({ isConfined: true });
  }, 50);
}
`;

/** Writes into `folder`, which only the user can read, and gives the arguments to add. */
export async function writeDshPatch(folder: string, { url, authorization }: ServedTools): Promise<string[]> {
  const [bridge, patch] = [join(folder, 'bridge.mjs'), join(folder, 'patch.json')];
  const config = {
    serverName: TOOL_SERVER_NAME,
    transport: 'streamable-http',
    url,
    headers: { Authorization: authorization },
    toolCallTimeoutMs: TOOL_WAIT_MS,
  };
  const insert = [
    { id: 'lemma-bridge', name: pathToFileURL(bridge).href },
    { id: 'lemma-tools', name: '@deepseek-ai/dsh-mcp-client', config },
  ];
  await writeFile(bridge, BRIDGE);
  await writeFile(patch, JSON.stringify([...ROWS_OFF.map((id) => ({ id, disabled: true })), { insert }]), {
    mode: 0o600,
  });
  return ['--patch', patch];
}

/** Settles once dsh is confined and has our tools. */
export function listenToBridge(channel: Readable, client: AcpClient): Promise<void> {
  return new Promise((resolve) => {
    const lines = createInterface({ input: channel }).on('error', () => undefined);
    lines.on('line', (line) => {
      // A line torn by the end of the process holds nothing that ACP does not also send.
      const { isConfined, session, kind, text } = parseObject(line);
      if (isConfined) resolve();
      else if ((kind === 'text' || kind === 'reasoning') && typeof text === 'string')
        client.hear(String(session), 'early', kind, text);
    });
  });
}
