/** An event as it stands in a log: one list item of JSON. */
import { parseObject } from '../text/json';

export interface LogEvent {
  id: string;
  /**
   * `carried` is a count that dsh-math-memory had not yet written onto the card; `deleted` is an episode of its that
   * the user removed; `in-sidebar` is an agent's session that capture skips.
   */
  type:
    | 'used'
    | 'attempted'
    | 'written-by-model'
    | 'carried'
    | 'deleted'
    | 'in-sidebar'
    | 'dismissed'
    | 'rejected'
    | 'erased'
    | 'allowed'
    | 'undone'
    | 'redone';
  at: string;
  /** The salt of `subject`. */
  device: string;
  /** The change that added the event, which can be undone. */
  change: string;
  subject: string;
  count?: number;
  /** What else this type of event says: fixed words, numbers and seals. */
  data?: unknown;
}

export function readEvents(log: string): LogEvent[] {
  return (log.match(/\{.*/g) ?? [])
    .map((line) => parseObject(line.slice(0, line.lastIndexOf('}') + 1)))
    .filter((event) =>
      ['id', 'type', 'device', 'change', 'subject'].every((key) => typeof event[key] === 'string'),
    )
    .map((event) => event as unknown as LogEvent);
}

export const eventLines = (events: readonly LogEvent[]): string =>
  events.map((event) => `- ${JSON.stringify(event)}\n`).join('');
