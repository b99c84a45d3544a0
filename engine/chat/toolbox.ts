/** Runs the tool table for a turn, and keeps our own record of what the model saw and changed. */
import { faultOf, LemmaError } from '../errors';
import type { Receipt } from '../store/store';
import { lineDiff } from '../text/lines';
import { TOOLS } from '../tools/table';
import type { Tool, ToolResult } from '../tools/tool';
import type { Chat, Reply, ToolRun, Turn } from './chat';
import { noteUse, pathsIn } from './used-files';

export function toolsFor({ isTemporary }: Chat): Tool[] {
  return TOOLS.filter(({ writes }) => !(writes && isTemporary));
}

/** A refusal is an answer too: the model may do better at its next step. */
export async function runTool(
  turn: Turn,
  name: string,
  input: unknown,
): Promise<{ text: string; isError: boolean }> {
  const { vault, chat, reply, signal } = turn;
  signal.throwIfAborted();
  const given = (input ?? {}) as Record<string, unknown>;
  const subject =
    [given.query, given.title, given.path, given.concept].find((value) => typeof value === 'string') ?? '';
  const run: ToolRun = { name, subject, state: 'running' };
  reply.tools.push(run);
  turn.changed();
  try {
    const tool = TOOLS.find((candidate) => candidate.name === name);
    if (!tool) throw new LemmaError('bad_request', `There is no tool ${name}.`);
    // In JSON, \frac and \beta are valid: a control character, and then "rac" or "eta".
    if (Object.values(given).some((value) => typeof value === 'string' && /[\f\b]/.test(value)))
      throw new LemmaError(
        'bad_request',
        'A LaTeX backslash became a control character. Double every backslash.',
      );
    if (name === 'note_create' && !chat.isTemporary) await approveNote(turn, given);
    const context = { vault, session: chat.id, readOnly: chat.isTemporary, mayEditNotes: false };
    const result = await tool.run(context, input);
    record(reply, tool, result);
    run.state = 'done';
    return { text: result.text, isError: false };
  } catch (error) {
    // A reason is worded for a person who typed the input.
    const fault = { ...faultOf(error), reason: undefined };
    Object.assign(run, { state: 'failed', fault });
    return { text: `${fault.code}: ${fault.message}`, isError: true };
  } finally {
    turn.changed();
  }
}

/** An edit waits in the inbox as a proposal. A new note has no such form, so it is asked about at once. */
async function approveNote({ ask }: Turn, { path, content }: Record<string, unknown>): Promise<void> {
  if (typeof path !== 'string' || typeof content !== 'string') return; // The tool itself refuses these.
  const options = [
    { id: 'accept', allows: true },
    { id: 'reject', allows: false },
  ];
  if ((await ask({ title: path, tool: 'note_create', diff: lineDiff('', content), options })) !== 'accept')
    throw new LemmaError('rejected', 'The user did not accept this note.');
}

function record(reply: Reply, { name, writes }: Tool, { data }: ToolResult): void {
  if (!writes) {
    for (const path of pathsIn(data)) noteUse(reply, path, name === 'note_read' ? 'read' : 'offered');
    return;
  }
  const { proposal, id, action, path, revision, message } = data as Receipt & { proposal?: string };
  if (proposal) reply.proposals.push(proposal);
  else reply.receipts.push({ id, action, path, revision, message });
}
