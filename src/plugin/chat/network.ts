import { requestUrl } from 'obsidian';
import type { Network } from '../../../engine/chat/endpoint';

export const network: Network = {
  // requestUrl can neither stream nor be stopped, so it is the second choice.
  stream: ({ url, headers, body }, signal) => window.fetch(url, { method: 'POST', headers, body, signal }),

  async buffered(post) {
    const { status, headers, text } = await requestUrl({ ...post, method: 'POST', throw: false });
    return new Response(text || null, { status, headers });
  },

  sleep: (ms, signal) =>
    new Promise((resolve) => {
      const end = (): void => {
        window.clearTimeout(timer);
        signal.removeEventListener('abort', end);
        resolve();
      };
      const timer = window.setTimeout(end, signal.aborted ? 0 : ms);
      signal.addEventListener('abort', end);
    }),
};
