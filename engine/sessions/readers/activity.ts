/** What the agents' records of tool traffic have in common. */

import type { Activity, SessionEvent } from '../model';
import { joinBlocks, textBlocks } from './content';
import { asLabel, asNumber, asRows } from './rows';

const EXIT_CODE =
  /\[exit code: (\d+)\]|^(?:Exit code:?|Process exited with code) (\d+)|"exit_code":\s*(\d+)/m;

export const count = (value: unknown): number => asNumber(value) ?? 0;

export const sizeOf = (content: unknown): number => joinBlocks(textBlocks(content)).length;

export const namesIn = (list: unknown): string[] => asRows(list).flatMap(({ name }) => asLabel(name) ?? []);

export function eventsAt(activities: Activity[], line: number, time: number): SessionEvent[] {
  return activities.map((activity) => Object.assign(activity, { line, time }));
}

export function toolCall(id: unknown, name: unknown, given: unknown): Activity {
  const text = typeof given === 'string' ? given : JSON.stringify(given ?? {});
  return { type: 'call', id: asLabel(id) ?? '', name: asLabel(name) ?? '?', arguments: text };
}

export function toolResult(id: unknown, content: unknown, isError: unknown): Activity {
  const text = joinBlocks(textBlocks(content));
  const code = EXIT_CODE.exec(text)?.slice(1).find(Boolean);
  const exitCode = code === undefined ? undefined : Number(code);
  return { type: 'result', id: asLabel(id) ?? '', size: text.length, isError: isError === true, exitCode };
}

export function plan(list: unknown): Activity {
  const items = asRows(list);
  return {
    type: 'plan',
    items: items.length,
    done: items.filter(({ status }) => status === 'completed').length,
  };
}
