/** The shapes of the OpenAI chat-completions protocol, and the history in those shapes. */
import type { Chat, Exchange, Picture } from './chat';

export interface ToolCall {
  id: string;
  type: 'function';
  function: { name: string; arguments: string };
}

type Part = { type: 'text'; text: string } | { type: 'image_url'; image_url: { url: string } };

export interface AssistantMessage {
  role: 'assistant';
  content: string;
  reasoning_content?: string;
  tool_calls?: ToolCall[];
}

export type Message =
  | { role: 'system' | 'user'; content: string | Part[] }
  | AssistantMessage
  | { role: 'tool'; tool_call_id: string; content: string };

export interface Usage {
  input: number;
  output: number;
  /** The part of `input` that the provider had cached. */
  cached: number;
}

export function base64Of({ bytes }: Picture): string {
  const pieces: string[] = [];
  for (let at = 0; at < bytes.length; at += 8192)
    pieces.push(String.fromCharCode(...bytes.subarray(at, at + 8192)));
  return btoa(pieces.join(''));
}

function isDeepSeek(model: string): boolean {
  return /deepseek/i.test(model);
}

/** What was recalled under other exclusions, or before an erasure, is not sent again. */
export function messagesOf(
  { text, images, reply }: Exchange,
  visibility: string,
  isCurrent = false,
): Message[] {
  const mayReplay = reply.visibility === visibility;
  const said = [mayReplay && reply.context, text].filter(Boolean).join('\n\n');
  const pictures = images.map((image): Part => ({
    type: 'image_url',
    image_url: { url: `data:${image.mediaType};base64,${base64Of(image)}` },
  }));
  const content = pictures.length > 0 ? [{ type: 'text' as const, text: said }, ...pictures] : said;
  const question: Message[] = content === '' ? [] : [{ role: 'user', content }];
  if (isCurrent || (mayReplay && reply.state === 'done' && reply.steps.at(-1)?.role === 'assistant'))
    return [...question, ...reply.steps];
  return reply.text === '' ? question : [...question, { role: 'assistant', content: reply.text }];
}

export function systemAt({ exchanges }: Chat, at: number): string {
  return exchanges.slice(0, at + 1).findLast(({ reply }) => reply.sent?.system)?.reply.sent!.system ?? '';
}

/** The messages of the latest request for exchange `at`. Sending and "What was sent" both use this. */
export function requestMessages(chat: Chat, at: number): Message[] {
  const exchange = chat.exchanges[at]!;
  const { sent, visibility } = exchange.reply;
  const messages = [
    { role: 'system' as const, content: systemAt(chat, at) },
    ...chat.exchanges.slice(sent!.from, at).flatMap((earlier) => messagesOf(earlier, visibility)),
    ...messagesOf(exchange, visibility, true),
  ];
  if (messages.at(-1)!.role === 'assistant') messages.pop();
  // DeepSeek answers 400 when the field is missing, even if it would be empty.
  return messages.map((message) =>
    message.role === 'assistant'
      ? {
          ...message,
          reasoning_content:
            message.tool_calls || isDeepSeek(sent!.model) ? (message.reasoning_content ?? '') : undefined,
        }
      : message,
  );
}
