/** Which exchanges fit the model's window. The rest stay in the episode, where recall finds them. */
import type { Turn } from './chat';
import { messagesOf } from './wire';

/** The gap between the two keeps the start of the request, and so the provider's cache, steady for many turns. */
const ARCHIVE_AT = 0.6;
const ARCHIVE_TO = 0.5;
const TOKENS_PER_IMAGE = 1000;

/** On the high side: a token for each Chinese character, and one for three of anything else. */
export function estimateTokens(text: string): number {
  const narrow = text.replace(/[\u2e80-\uffff]+/g, '').length;
  return Math.ceil(narrow / 3) + text.length - narrow;
}

/** Whole exchanges go, oldest first: never the current one, and none that is not safely written. */
export function windowStart(
  { chat, reply, system }: Turn,
  contextTokens: number,
  toolTokens: number,
): number {
  const { exchanges } = chat;
  const current = exchanges.length - 1;
  const last = exchanges.findLast((exchange) => exchange.reply.sent)?.reply.sent;
  let from = Math.min(current, last?.from ?? 0);
  const sizes = exchanges.slice(from).map((exchange) => {
    const messages = messagesOf({ ...exchange, images: [] }, reply.visibility, exchange.reply === reply);
    return estimateTokens(JSON.stringify(messages)) + exchange.images.length * TOKENS_PER_IMAGE;
  });
  let total = sizes.reduce((sum, size) => sum + size, estimateTokens(system) + toolTokens);
  if (total < ARCHIVE_AT * contextTokens) return from;
  for (const size of sizes) {
    if (total < ARCHIVE_TO * contextTokens || from === current || !exchanges[from]!.isSaved) break;
    total -= size;
    from++;
  }
  return from;
}
