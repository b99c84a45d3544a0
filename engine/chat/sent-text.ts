import type { Chat } from './chat';
import { requestMessages, type Message } from './wire';

/** Everything that left the vault for one reply, for the user to read. */
export function sentText(chat: Chat, at: number): string {
  const { sent, steps } = chat.exchanges[at]!.reply;
  if (!sent) return '';
  const messages: Message[] =
    sent.prompt === undefined
      ? requestMessages(chat, at)
      : [{ role: 'user', content: sent.prompt }, ...steps];
  return [`→ ${sent.to} ${sent.model}`, ...messages.map(inWords)].join('\n\n');
}

function inWords(message: Message): string {
  const { role, content } = message;
  const parts =
    typeof content === 'string'
      ? [content]
      : content.map((part) => (part.type === 'text' ? part.text : '[image]'));
  const { reasoning_content: reasoning, tool_calls: calls = [] } =
    message.role === 'assistant' ? message : {};
  const called = calls.map(({ function: call }) => `${call.name}(${call.arguments})`);
  return [`── ${role} ──`, reasoning, ...parts, ...called].filter(Boolean).join('\n');
}
