/** Obsidian Copilot's saved chats: `**user**: …` or `**ai**: …`, a context line, then a timestamp line. */

import { readFrontMatter } from '../../cards/frontmatter';
import { digest } from '../../files/text-file';
import { lineNumber } from '../../text/scanner';
import type { Session } from '../model';
import { blockRemover, withoutInjected } from './injected';
import { type LogText, logStem } from './reader';
import { asLabel } from './rows';
import { readTime, timeOr } from '../../text/written-time';
import { TurnList } from './turn-list';
import { field } from '../../cards/field-value';

const MARKER = /^\*\*(user|ai)\*\*:/im;
const TIMESTAMP = /^\[Timestamp: (.*)\][ \t]*$/m;
const CONTEXT = /^\[Context: .*\][ \t]*$/;
const FENCE = /^[ \t]*(`{3,}|~{3,})([^`]*)$/;
/** An agent's tool calls and reasoning are saved as comments. */
const TOOL_MARKS =
  /<!--(?:TOOL_CALL_START:.*?(?:<!--TOOL_CALL_END:.*?-->|$)|AGENT_REASONING:.*?(?:\]-->|$))/gs;
const replyText = blockRemover(['think', 'use_tool', 'writeToFile', 'writeFile', 'errorChunk']);

export function isCopilotNote(text: string): boolean {
  if (!MARKER.test(text)) return false;
  const { fields, bodyStart } = readFrontMatter(text);
  return (
    field(fields, 'epoch') !== null ||
    TIMESTAMP.test(text) ||
    text.slice(bodyStart).trimStart().search(MARKER) === 0
  );
}

export function readCopilot({ text, file, problems, withEvents }: LogText): Session[] {
  const { fields, bodyStart } = readFrontMatter(text);
  const firstLine = lineNumber(text, bodyStart);
  const lines = text.slice(bodyStart).split('\n');
  const epoch = timeOr(field(fields, 'epoch'), 0);
  const list = new TurnList();

  const starts = messageStarts(lines);
  for (const [index, start] of starts.entries()) {
    const own = lines.slice(start, starts[index + 1]);
    const [marker, sender] = MARKER.exec(own[0]!)!;
    own[0] = own[0]!.slice(marker.length);

    let time = list.last?.time ?? (epoch || file.modified);
    const stamp = takeLast(own, TIMESTAMP)?.[1];
    if (stamp !== undefined && stamp !== 'Unknown time') {
      const reading = readTime(stamp);
      if ('time' in reading) time = reading.time;
      else problems.push({ line: firstLine + start + own.length, message: reading.problem });
    }
    takeLast(own, CONTEXT);

    const said = own.join('\n');
    const where = withEvents ? { time, line: firstLine + start } : { time };
    if (sender!.toLowerCase() === 'user') list.add({ role: 'user', ...where, text: withoutInjected(said) });
    else list.add({ role: 'assistant', ...where, text: replyText(said.replace(TOOL_MARKS, '')) });
  }

  // Copilot itself knows a chat by its epoch, which outlives a new title and file name.
  const id = `copilot-${epoch || digest(`${logStem(file)}\n${list.turns[0]?.text ?? ''}`)}`;
  const startedAt = epoch || (list.turns[0]?.time ?? file.modified);
  return [
    {
      source: 'copilot',
      id,
      title: asLabel(field(fields, 'topic')),
      startedAt,
      subagent: false,
      turns: list.turns,
    },
  ];
}

/** Removes the last filled line if it matches. */
function takeLast(lines: string[], pattern: RegExp): RegExpExecArray | null {
  while (lines.at(-1)?.trim() === '') lines.pop();
  const match = pattern.exec(lines.at(-1) ?? '');
  if (match) lines.pop();
  return match;
}

/** Where messages end in timestamps, a marker that follows none is part of what was said. */
function messageStarts(lines: readonly string[]): number[] {
  const markers: { at: number; afterTimestamp: boolean }[] = [];
  const unclosedUpTo = new Map<string, number>();
  let stamped = false;
  let afterTimestamp = true;
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at]!;
    if (line.trim() === '') continue;
    if (MARKER.test(line)) markers.push({ at, afterTimestamp: afterTimestamp || markers.length === 0 });
    afterTimestamp = TIMESTAMP.test(line);
    stamped ||= afterTimestamp;
    at = fenceEnd(lines, at, unclosedUpTo);
  }
  return markers.filter((marker) => marker.afterTimestamp || !stamped).map(({ at }) => at);
}

const fenceOn = (line: string): RegExpExecArray | null => FENCE.exec(line.replace(MARKER, ''));

/**
 * The line that closes a fence opened at `start`, or `start` itself. A reply that was stopped leaves its
 * fence open, and that must not pair up with a fence in a later message.
 */
function fenceEnd(lines: readonly string[], start: number, unclosedUpTo: Map<string, number>): number {
  const mark = fenceOn(lines[start]!)?.[1];
  if (!mark || start < (unclosedUpTo.get(mark) ?? 0)) return start;
  let crossedTimestamp = false;
  let at = start + 1;
  for (; at < lines.length; at++) {
    crossedTimestamp ||= TIMESTAMP.test(lines[at]!);
    const fence = fenceOn(lines[at]!);
    if (!fence?.[1]!.startsWith(mark)) continue;
    const isBare = lines[at]!.trim() === fence[1];
    if (isBare && (!crossedTimestamp || fencesPairUp(lines, at + 1, mark))) return at;
    if (crossedTimestamp) break;
  }
  unclosedUpTo.set(mark, at);
  return start;
}

/** Whether the rest of a message has an even number of fence lines. */
function fencesPairUp(lines: readonly string[], from: number, mark: string): boolean {
  let even = true;
  for (let at = from; at < lines.length && !TIMESTAMP.test(lines[at]!); at++) {
    if (fenceOn(lines[at]!)?.[1]!.startsWith(mark)) even = !even;
  }
  return even;
}
