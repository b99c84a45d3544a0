import { messageOf } from '../errors';
import { scrub } from '../text/secrets';

export type FailureCode =
  | 'bad_key'
  | 'no_credit'
  | 'rate_limited'
  | 'server'
  | 'refused'
  | 'unreachable'
  | 'dropped'
  | 'empty'
  | 'silent'
  | 'bad_arguments'
  | 'step_limit'
  | 'interrupted'
  | 'agent_missing'
  | 'node_missing'
  | 'agent_died'
  | 'agent_failed'
  | 'unconfined'
  | 'no_images'
  | 'other';

export interface Failure {
  code: FailureCode;
  /** The other side's own words. */
  detail: string;
}

const LONGEST_DETAIL = 2000;

export class ChatError extends Error {
  constructor(
    readonly code: FailureCode,
    detail = '',
    readonly retryAfterMs?: number,
  ) {
    super(detail);
  }
}

export function failureOf(error: unknown): Failure {
  const code = error instanceof ChatError ? error.code : 'other';
  return { code, detail: scrub(messageOf(error)).trim().slice(-LONGEST_DETAIL) };
}

/** Servers and agents quote a bad key back, and not every key has a shape that masking knows. */
export function withoutKey(text: string, key: string): string {
  return key === '' ? text : text.replaceAll(key, '[key]');
}

/** Settles when the signal fires, whether or not the work ever does. */
export function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason as Error);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}
