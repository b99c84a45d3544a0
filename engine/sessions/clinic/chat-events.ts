/** The events of a sidebar chat, from the replay data on the device where it ran. */
import type { Exchange, Reply } from '../../chat/chat';
import { readReplay } from '../../chat/replay';
import type { Vault } from '../../vault';
import type { Activity, SessionEvent, Turn } from '../model';
import { eventsAt, toolCall } from '../readers/activity';

function activityIn({ context, steps, tools, usage }: Reply): Activity[] {
  // An agent keeps its own steps, so of its calls only the name and subject are known.
  const calls = steps.flatMap((step) => (step.role === 'assistant' ? (step.tool_calls ?? []) : []));
  const runs = calls.length > 0 ? tools.slice(-calls.length) : tools;
  const activities = runs.flatMap(({ name, subject, state }, at): Activity[] => {
    const call = calls.length === runs.length ? calls[at] : undefined;
    const result = steps.find((step) => step.role === 'tool' && step.tool_call_id === call?.id);
    return [
      toolCall(at, name, call?.function.arguments ?? subject),
      { type: 'result', id: String(at), size: result?.content.length ?? 0, isError: state === 'failed' },
    ];
  });
  if (context !== '') activities.push({ type: 'injected', size: context.length });
  // A reply with calls holds the sum over several requests, which says nothing of any one.
  if (usage && runs.length === 0)
    activities.push({ type: 'usage', ...usage, input: usage.input - usage.cached });
  return activities;
}

export async function chatEvents(vault: Vault, id: string, turns: readonly Turn[]): Promise<SessionEvent[]> {
  const replay = await readReplay(vault, id);
  return turns.flatMap(({ id: question, line = 1, time }) => {
    const json = replay.get(question);
    return typeof json === 'string'
      ? eventsAt(activityIn((JSON.parse(json) as Exchange).reply), line + 1, time)
      : [];
  });
}
