/** The client side of the Agent Client Protocol: sessions, prompts, updates and permission requests. */
import * as acp from '@agentclientprotocol/sdk';
import * as z from 'zod';
import { fenced } from '../briefing/fence';
import { lineDiff } from '../text/lines';
import type { Chat, ToolRun, Turn } from './chat';
import { ChatError } from './failure';
import { runTool } from './toolbox';
import { base64Of, type Usage } from './wire';

export const TOOL_SERVER_NAME = 'lemma';

export interface AcpOptions {
  name: string;
  cwd: string;
  /** Left out for an agent that has our tools already. */
  tools?: { url: string; authorization: string };
}

interface Session {
  id: string;
  system: string;
  /** The agent's history is ours only while the chat still ends with this reply, under these exclusions. */
  endsWith: string;
}

type Kind = 'text' | 'reasoning';

interface Running {
  turn: Turn;
  sessionId: string;
  /** Tokens from a side channel come early, and the protocol's own messages have the last word. */
  said: Record<'early' | 'final', Record<Kind, string> & { tools: number }>;
  calls: Map<string, { call: acp.ToolCallUpdate; run?: ToolRun }>;
}

/** Characters of an earlier transcript that a new session is given. */
const HISTORY_BUDGET = 24_000;
const OUR_TOOL = new RegExp(`^(?:mcp__)?${TOOL_SERVER_NAME}[_./]|\\(${TOOL_SERVER_NAME} MCP`);
const tokens = z.number().nonnegative();
/** A draft part of ACP, which the SDK's stable types leave out. */
const REPORTED_USAGE = z.object({
  usage: z.object({
    outputTokens: tokens,
    inputTokens: tokens,
    cachedReadTokens: tokens.nullish(),
    cachedWriteTokens: tokens.nullish(),
  }),
});

export class AcpClient {
  private readonly connection: acp.ClientConnection;
  private abilities: acp.AgentCapabilities = {};
  private session: Session | null = null;
  private running: Running | null = null;

  constructor(
    input: WritableStream<Uint8Array>,
    output: ReadableStream<Uint8Array>,
    private readonly options: AcpOptions,
  ) {
    this.connection = acp
      .client({ name: 'lemma-memory' })
      .onNotification('session/update', ({ params }) => this.update(params))
      .onRequest('session/request_permission', ({ params }) => this.askPermission(params))
      .connect(acp.ndJsonStream(input, output));
  }

  /** We offer neither files nor a terminal: the vault is reached through our tools. */
  async handshake(): Promise<void> {
    const { protocolVersion, agentCapabilities } = await this.connection.agent.request('initialize', {
      protocolVersion: acp.PROTOCOL_VERSION,
      clientCapabilities: {},
    });
    if (protocolVersion !== acp.PROTOCOL_VERSION)
      throw new ChatError(
        'agent_failed',
        `It speaks version ${protocolVersion} of ACP, not ${acp.PROTOCOL_VERSION}.`,
      );
    this.abilities = agentCapabilities ?? {};
  }

  async respond(turn: Turn): Promise<void> {
    const { chat, exchange, reply, signal } = turn;
    const { agent } = this.connection;
    if (exchange.images.length > 0 && !this.abilities.promptCapabilities?.image)
      throw new ChatError('no_images');
    const isContinued = this.session?.endsWith === `${chat.exchanges.at(-2)?.reply.id} ${reply.visibility}`;
    const session = isContinued ? this.session! : await this.newSession(turn);
    signal.throwIfAborted();
    const prompt = [
      session.system !== turn.system && turn.system,
      !isContinued && historyOf(chat),
      reply.context,
      exchange.text,
    ]
      .filter(Boolean)
      .join('\n\n');
    this.session = Object.assign(session, { system: turn.system, endsWith: '' });
    reply.sent = { to: this.options.name, model: '', from: 0, prompt };
    if (this.options.tools && !this.abilities.mcpCapabilities?.http) reply.notice = 'no_tools';

    const sessionId = session.id;
    const nothing = { text: '', reasoning: '', tools: 0 };
    const running: Running = {
      turn,
      sessionId,
      said: { early: { ...nothing }, final: { ...nothing } },
      calls: new Map(),
    };
    this.running = running;
    const cancel = (): void => void agent.notify('session/cancel', { sessionId }).catch(() => undefined);
    signal.addEventListener('abort', cancel);
    try {
      const images = exchange.images.map((image) => ({
        type: 'image' as const,
        mimeType: image.mediaType,
        data: base64Of(image),
      }));
      const request: acp.PromptRequest = { sessionId, prompt: [{ type: 'text', text: prompt }, ...images] };
      const response = await agent.request('session/prompt', request);
      const { stopReason } = response;
      signal.throwIfAborted();
      reply.usage = usageIn(response);
      reply.text = running.said.final.text || reply.text;
      if (stopReason === 'max_turn_requests') throw new ChatError('step_limit');
      if (stopReason === 'refusal' || stopReason === 'cancelled')
        throw new ChatError('agent_failed', stopReason);
      if (stopReason === 'max_tokens') reply.notice = 'cut_short';
      session.endsWith = `${reply.id} ${reply.visibility}`;
    } finally {
      signal.removeEventListener('abort', cancel);
      if (this.running === running) this.running = null;
    }
  }

  /** Our tools answer only while a reply is being written. */
  async callTool(name: string, input: unknown): Promise<{ text: string; isError: boolean }> {
    const turn = this.running?.turn;
    if (!turn || turn.signal.aborted) return { text: 'No message is being answered.', isError: true };
    const result = await runTool(turn, name, input);
    turn.reply.steps.push({ role: 'tool', tool_call_id: name, content: result.text });
    return result;
  }

  hear(sessionId: string, channel: 'early' | 'final', kind: Kind, piece: string): void {
    const running = this.runningIn(sessionId);
    if (!running || piece === '') return;
    const { reply, changed } = running.turn;
    const said = running.said[channel];
    if (kind === 'text') {
      if (said.text !== '' && said.tools < reply.tools.length) said.text += '\n\n';
      said.tools = reply.tools.length;
    }
    said[kind] += piece;
    if (said[kind].length > reply[kind].length) reply[kind] = said[kind];
    changed();
  }

  private runningIn(sessionId: string): Running | null {
    return this.running?.sessionId === sessionId && !this.running.turn.signal.aborted ? this.running : null;
  }

  private async newSession({ vault }: Turn): Promise<Session> {
    const { cwd, tools } = this.options;
    const mcpServers: acp.McpServer[] =
      tools && this.abilities.mcpCapabilities?.http
        ? [
            {
              type: 'http',
              name: TOOL_SERVER_NAME,
              url: tools.url,
              headers: [{ name: 'Authorization', value: tools.authorization }],
            },
          ]
        : [];
    const { sessionId } = await this.connection.agent.request('session/new', { cwd, mcpServers });
    // For a temporary chat too, or capture would save it from the agent's log.
    await vault.store.transact((draft) => vault.log.append(draft, 'in-sidebar', sessionId, { once: '' }));
    return { id: sessionId, system: '', endsWith: '' };
  }

  private update({ sessionId, update }: acp.SessionNotification): void {
    const running = this.runningIn(sessionId);
    if (!running) return;
    const { reply, changed } = running.turn;
    if (update.sessionUpdate === 'agent_message_chunk' || update.sessionUpdate === 'agent_thought_chunk') {
      const kind = update.sessionUpdate === 'agent_message_chunk' ? 'text' : 'reasoning';
      if (update.content.type === 'text') this.hear(sessionId, 'final', kind, update.content.text);
    } else if (update.sessionUpdate === 'tool_call' || update.sessionUpdate === 'tool_call_update') {
      const known = running.calls.get(update.toolCallId);
      const call = { ...known?.call, ...update };
      let run = known?.run;
      // Calls to our own tools are recorded where they run.
      if (!run && call.title && !OUR_TOOL.test(call.title))
        reply.tools.push((run = { name: call.title, subject: '', state: 'running' }));
      if (run && (call.status === 'completed' || call.status === 'failed'))
        run.state = call.status === 'completed' ? 'done' : 'failed';
      running.calls.set(update.toolCallId, { call, run });
    } else if (update.sessionUpdate === 'usage_update')
      reply.window = { used: update.used, size: update.size };
    changed();
  }

  private async askPermission({
    sessionId,
    toolCall,
    options,
  }: acp.RequestPermissionRequest): Promise<acp.RequestPermissionResponse> {
    const running = this.runningIn(sessionId);
    // dsh names only the id of a call that it announced before.
    const { title, content, rawInput, toolCallId } = {
      ...running?.calls.get(toolCall.toolCallId)?.call,
      ...toolCall,
    };
    const diff = (content ?? [])
      .flatMap((part) =>
        part.type === 'diff' ? `${part.path}\n${lineDiff(part.oldText ?? '', part.newText)}` : [],
      )
      .join('\n');
    const optionId = await running?.turn.ask({
      title: title ?? toolCallId,
      diff,
      detail: diff === '' && rawInput ? JSON.stringify(rawInput, null, 2) : undefined,
      options: options.map(({ optionId: id, name, kind }) => ({
        id,
        label: name,
        allows: kind.startsWith('allow'),
      })),
    });
    return { outcome: optionId ? { outcome: 'selected', optionId } : { outcome: 'cancelled' } };
  }
}

/** ACP counts cached tokens beside the input, and we count them within it. */
function usageIn(response: unknown): Usage | undefined {
  const usage = REPORTED_USAGE.safeParse(response).data?.usage;
  if (!usage) return undefined;
  const cached = usage.cachedReadTokens ?? 0;
  return {
    input: usage.inputTokens + cached + (usage.cachedWriteTokens ?? 0),
    output: usage.outputTokens,
    cached,
  };
}

/** Our transcript is the record, so a restarted agent needs no session of its own to go on. */
function historyOf({ exchanges }: Chat): string {
  const whole = exchanges
    .slice(0, -1)
    .map(({ text, reply }) => `User: ${text}\n\nAssistant: ${reply.text}`)
    .join('\n\n');
  const cut =
    whole.length > HISTORY_BUDGET
      ? ` [Cut: ${whole.length - HISTORY_BUDGET} earlier characters. Recall them.]`
      : '';
  return whole && fenced(`This chat so far:${cut}\n\n${whole.slice(-HISTORY_BUDGET)}`);
}
