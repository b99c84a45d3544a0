/** Reads one answer of a chat-completions endpoint, streamed or whole. */
import { createParser } from 'eventsource-parser';
import * as z from 'zod';
import { randomId } from '../files/text-file';
import { ChatError } from './failure';
import type { AssistantMessage, ToolCall, Usage } from './wire';

export interface Completion {
  message: AssistantMessage;
  usage?: Usage;
  finish?: string;
}

/** Both are empty for a sign of life that shows nothing. */
export type OnDelta = (text: string, reasoning: string) => void;

const [words, count] = [z.string().nullish(), z.number().nullish()];
const Delta = z.object({
  content: words,
  reasoning_content: words,
  reasoning: words,
  tool_calls: z
    .array(
      z.object({ index: count, id: words, function: z.object({ name: words, arguments: words }).nullish() }),
    )
    .nullish(),
});
const Chunk = z.object({
  choices: z
    .array(z.object({ delta: Delta.nullish(), message: Delta.nullish(), finish_reason: words }))
    .nullish(),
  usage: z
    .object({
      prompt_tokens: count,
      completion_tokens: count,
      prompt_cache_hit_tokens: count,
      prompt_tokens_details: z.object({ cached_tokens: count }).nullish(),
    })
    .nullish(),
  error: z.union([z.string(), z.object({ message: words })]).nullish(),
});

function parseChunk(json: string): z.infer<typeof Chunk> | null {
  try {
    return Chunk.parse(JSON.parse(json));
  } catch {
    return null;
  }
}

/** The message in an error body, or the start of the body. */
export function errorIn(body: string): string {
  const error = parseChunk(body)?.error;
  return (typeof error === 'string' ? error : error?.message) ?? body.slice(0, 300);
}

export async function readCompletion(response: Response, onDelta: OnDelta): Promise<Completion> {
  const message = { role: 'assistant' as const, content: '', reasoning_content: '' };
  const result: Completion = { message };
  const calls = new Map<number | string, ToolCall>();
  let isDone = false;

  const take = (json: string): void => {
    if (json.trim() === '[DONE]') return void (isDone = true);
    const chunk = parseChunk(json);
    if (!chunk || chunk.error) throw new ChatError(chunk ? 'server' : 'refused', errorIn(json));
    const { usage, choices } = chunk;
    if (usage)
      result.usage = {
        input: usage.prompt_tokens ?? 0,
        output: usage.completion_tokens ?? 0,
        cached: usage.prompt_cache_hit_tokens ?? usage.prompt_tokens_details?.cached_tokens ?? 0,
      };
    const [choice] = choices ?? [];
    const delta = choice?.delta ?? choice?.message;
    result.finish = choice?.finish_reason || result.finish;
    for (const piece of delta?.tool_calls ?? []) {
      const key = (choice?.delta && piece.index) ?? piece.id ?? calls.size;
      const call = calls.get(key) ?? {
        id: piece.id || `call_${randomId(6)}`,
        type: 'function',
        function: { name: '', arguments: '' },
      };
      call.function.name ||= piece.function?.name ?? '';
      call.function.arguments += piece.function?.arguments ?? '';
      calls.set(key, call);
    }
    const [text, reasoning] = [delta?.content ?? '', delta?.reasoning_content ?? delta?.reasoning ?? ''];
    message.content += text;
    message.reasoning_content += reasoning;
    onDelta(text, reasoning);
  };

  if (response.body && response.headers.get('content-type')?.includes('text/event-stream')) {
    const parser = createParser({ onEvent: ({ data }) => data !== '' && take(data) });
    const reader = response.body.getReader();
    const decoder = new TextDecoder();
    try {
      while (!isDone) {
        const piece = await reader.read().catch(() => null);
        if (!piece || piece.done) break;
        parser.feed(decoder.decode(piece.value, { stream: true }));
      }
    } finally {
      void reader.cancel().catch(() => undefined);
    }
    if (!isDone && !result.finish) throw new ChatError('dropped');
  } else take(await response.text());
  if (calls.size > 0) result.message.tool_calls = [...calls.values()];
  return result;
}
