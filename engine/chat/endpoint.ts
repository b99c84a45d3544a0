/** An OpenAI-compatible endpoint: its errors, back-off, and the way round a gateway that refuses CORS. */
import { messageOf } from '../errors';
import type { Sleep } from './chat';
import type { Completion, OnDelta } from './completion';
import { ChatError, withoutKey, type FailureCode } from './failure';

export interface Post {
  url: string;
  headers: Record<string, string>;
  body: string;
}

export interface Network {
  stream: (post: Post, signal: AbortSignal) => Promise<Response>;
  /** Not subject to CORS, but it can neither stream nor be stopped. */
  buffered: (post: Post) => Promise<Response>;
  sleep: Sleep;
}

export interface EndpointSettings {
  baseUrl: string;
  model: string;
  key: string;
  contextTokens: number;
}

const BACK_OFF_MS = [1000, 3000, 9000];
const LONGEST_WAIT_MS = 30_000;
const BY_STATUS: Record<number, FailureCode> = {
  401: 'bad_key',
  402: 'no_credit',
  408: 'server',
  429: 'rate_limited',
};

/** `null` unless it is a web address. */
export function originOf(baseUrl: string): string | null {
  try {
    const { protocol, origin } = new URL(baseUrl.trim());
    return /^https?:$/.test(protocol) ? origin : null;
  } catch {
    return null;
  }
}

export function isLoopback(origin: string): boolean {
  return /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(new URL(origin).hostname);
}

export class Endpoint {
  /** Set once a buffered request has got through where a streamed one could not. */
  isBuffered = false;

  constructor(
    readonly settings: EndpointSettings,
    private readonly network: Network,
  ) {}

  /** Tries again while nothing has been shown, and the fault may pass. */
  async complete(request: object, signal: AbortSignal, onDelta: OnDelta): Promise<Completion> {
    for (let attempt = 0; ; attempt++) {
      let hasShown = false;
      try {
        return await this.once(request, signal, (text, reasoning) => {
          signal.throwIfAborted();
          hasShown ||= text + reasoning !== '';
          onDelta(text, reasoning);
        });
      } catch (error) {
        if (!(error instanceof ChatError) || hasShown || attempt === BACK_OFF_MS.length) throw error;
        const wait = error.retryAfterMs ?? BACK_OFF_MS[attempt]!;
        if (!['rate_limited', 'server', 'dropped'].includes(error.code) || wait > LONGEST_WAIT_MS)
          throw error;
        await this.network.sleep(wait, signal);
      }
    }
  }

  /** The smallest request that proves the address, the key and the model's name. It holds nothing from the vault. */
  async check(signal: AbortSignal): Promise<void> {
    await this.once({ messages: [{ role: 'user', content: 'Say OK.' }] }, signal, () => undefined);
  }

  private async once(request: object, signal: AbortSignal, onDelta: OnDelta): Promise<Completion> {
    // Its schemas are built at the first request, and not while Obsidian starts.
    const { errorIn, readCompletion } = await import('./completion');
    try {
      const response = await this.post(request, signal);
      if (response.ok) return await readCompletion(response, onDelta);
      const { status, headers } = response;
      throw new ChatError(
        BY_STATUS[status] ?? (status >= 500 ? 'server' : 'refused'),
        `${status}: ${errorIn(await response.text())}`,
        Number(headers.get('retry-after')) * 1000 || undefined,
      );
    } catch (error) {
      signal.throwIfAborted();
      const known = error instanceof ChatError ? error : new ChatError('unreachable', messageOf(error));
      throw new ChatError(known.code, withoutKey(known.message, this.settings.key), known.retryAfterMs);
    }
  }

  private async post(request: object, signal: AbortSignal): Promise<Response> {
    const { baseUrl, model, key } = this.settings;
    const postOf = (options: object): Post => ({
      url: `${baseUrl.trim().replace(/(?:\/chat\/completions)?\/*$/, '')}/chat/completions`,
      headers: { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) },
      body: JSON.stringify({ model, ...request, ...options }),
    });
    signal.throwIfAborted();
    if (!this.isBuffered) {
      const streamed = postOf({ stream: true, stream_options: { include_usage: true } });
      // A page cannot tell a CORS refusal from a dead network. The second way can.
      const response = await this.network.stream(streamed, signal).catch(() => null);
      if (response) return response;
      signal.throwIfAborted();
    }
    const response = await this.network.buffered(postOf({ stream: false }));
    this.isBuffered ||= response.ok;
    return response;
  }
}
