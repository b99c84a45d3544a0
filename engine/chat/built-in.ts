/** The built-in responder: a tool loop over a chat-completions endpoint. */
import * as z from 'zod';
import type { Responder, Turn } from './chat';
import { originOf, type Endpoint } from './endpoint';
import { ChatError } from './failure';
import { runTool, toolsFor } from './toolbox';
import { estimateTokens, windowStart } from './window';
import { requestMessages, systemAt, type Message, type ToolCall } from './wire';

export const STEP_LIMIT = 12;
const MOST_MALFORMED = 3;

function toolSchemas({ chat }: Turn): object[] {
  return toolsFor(chat).map(({ name, description, schema }) => ({
    type: 'function',
    function: {
      name,
      description,
      parameters: { ...z.toJSONSchema(schema, { io: 'input' }), $schema: undefined },
    },
  }));
}

export function builtIn(endpoint: Endpoint): Responder {
  const { baseUrl, model, contextTokens } = endpoint.settings;
  const startOf = (turn: Turn, tools = toolSchemas(turn)): number =>
    windowStart(turn, contextTokens, estimateTokens(JSON.stringify(tools)));

  async function respond(turn: Turn): Promise<void> {
    const { chat, reply, signal } = turn;
    const at = chat.exchanges.length - 1;
    const tools = toolSchemas(turn);
    const system = turn.system === systemAt(chat, at) ? undefined : turn.system;
    let malformed = 0;
    for (let step = 1; ; step++) {
      signal.throwIfAborted();
      reply.sent = { to: originOf(baseUrl) ?? '', model, system, from: startOf(turn, tools) };
      const request = {
        messages: requestMessages(chat, at),
        tools,
        ...(step === STEP_LIMIT && { tool_choice: 'none' }),
      };
      let gap = reply.text === '' ? '' : '\n\n';
      const { message, usage, finish } = await endpoint.complete(request, signal, (text, reasoning) => {
        if (text !== '') [reply.text, gap] = [reply.text + gap + text, ''];
        reply.reasoning += reasoning;
        turn.changed();
      });
      if (endpoint.isBuffered) reply.notice = 'buffered';
      if (usage) {
        const { input = 0, output = 0, cached = 0 } = reply.usage ?? {};
        reply.usage = {
          input: input + usage.input,
          output: output + usage.output,
          cached: cached + usage.cached,
        };
      }
      if (!message.tool_calls) {
        if (finish === 'length') reply.notice = 'cut_short';
        if (message.content !== '') reply.steps.push(message);
        return;
      }
      if (step === STEP_LIMIT) throw new ChatError('step_limit');
      const results: Message[] = [];
      for (const call of message.tool_calls) {
        const { content, isMalformed } = await answer(turn, call);
        if (isMalformed && ++malformed === MOST_MALFORMED) throw new ChatError('bad_arguments');
        results.push({ role: 'tool', tool_call_id: call.id, content });
      }
      signal.throwIfAborted();
      reply.steps.push(message, ...results);
      if (reply.reasoning !== '') reply.reasoning += '\n\n';
    }
  }
  return { windowStart: (turn) => startOf(turn), respond };
}

async function answer(
  turn: Turn,
  { function: call }: ToolCall,
): Promise<{ content: string; isMalformed?: true }> {
  let input: unknown;
  try {
    input = JSON.parse(call.arguments.trim() || '{}');
  } catch {
    const message = 'The arguments are not valid JSON. Double every backslash, and call again.';
    turn.reply.tools.push({
      name: call.name,
      subject: '',
      state: 'failed',
      fault: { code: 'bad_request', message },
    });
    // Some servers parse the history's arguments, and would refuse every later request.
    call.arguments = '{}';
    return { content: `bad_request: ${message}`, isMalformed: true };
  }
  return { content: (await runTool(turn, call.name, input)).text };
}
