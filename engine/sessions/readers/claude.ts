/** Claude Code transcripts. */

import type { Role, Session, TurnImage } from '../model';
import { eventsAt } from './activity';
import { claudeActivity } from './claude-activity';
import { base64Image, imageBlocks, joinBlocks, readableImages, textBlocks } from './content';
import { withoutInjected } from './injected';
import { type LogText, logStem } from './reader';
import { asLabel, asRow, asRows, type Row, rowsOf } from './rows';
import { timeOr } from '../../text/written-time';
import { TurnList } from './turn-list';

/** Text that the program files under the user's name: slash commands, shell mode, hooks and notices. */
const NOT_TYPED =
  /^\s*(?:<(?:(?:local-)?command-[a-z]+|bash-(?:input|stdout|stderr)|[a-z-]+-hook|(?:task|bash)-notification|teammate-message|tick|goal)[\s>]|\[Request interrupted by user|Caveat: The messages below were generated)/;
const NOT_DIALOGUE = ['isMeta', 'isCompactSummary', 'isVisibleInTranscriptOnly', 'isApiErrorMessage'];
/** Best first. */
const TITLE_KEYS = ['customTitle', 'aiTitle', 'summary'];

export function isClaudeRow(row: Row): boolean {
  if (row.type === 'user' || row.type === 'assistant') return 'content' in asRow(row.message);
  return typeof row.type === 'string' && ('sessionId' in row || 'leafUuid' in row || 'snapshot' in row);
}

export function readClaude(log: LogText): Session[] {
  const chats = new Map<string, { session: Session; list: TurnList; replyId?: string }>();
  const owners = new Map<unknown, string>();
  const titleRows: Row[] = [];
  let sessionId = logStem(log.file);
  let time = log.file.modified;
  const activityIn = claudeActivity();

  for (const { row, line } of rowsOf(log, {
    live: true,
    skip: (source) => !log.withEvents && source.includes('"toolUseResult":'),
  })) {
    sessionId = asLabel(row.sessionId) ?? sessionId;
    if (row.type === 'custom-title' || row.type === 'ai-title' || row.type === 'summary') titleRows.push(row);
    const isNotice = log.withEvents && row.type === 'system';
    if (row.type !== 'user' && row.type !== 'assistant' && row.type !== 'attachment' && !isNotice) continue;

    time = timeOr(row.timestamp, time);
    const subagent = row.isSidechain === true;
    const id = subagent ? `${sessionId}-agent-${asLabel(row.agentId) ?? 'inline'}` : sessionId;
    let chat = chats.get(id);
    if (!chat) {
      const list = new TurnList();
      chat = { list, session: { source: 'claude', id, startedAt: time, subagent, turns: list.turns } };
      chats.set(id, chat);
    }
    // Later rows follow the shell's `cd`; the first says where the session belongs.
    chat.session.cwd ??= asLabel(row.cwd);
    owners.set(row.uuid, id);
    if (log.withEvents) (chat.session.events ??= []).push(...eventsAt(activityIn(row), line, time));

    const said = dialogueIn(row);
    if (!said) continue;
    const blocks = textBlocks(said.content).filter((block) => said.role !== 'user' || !NOT_TYPED.test(block));
    const text = withoutInjected(joinBlocks(blocks));
    // A reply is written block by block. Each row of text is its own turn, since joining them would
    // change a turn that has already been captured.
    const replyId = asLabel(asRow(row.message).id);
    if (replyId && replyId === chat.replyId && text === chat.list.last?.text) continue;
    if (text) chat.replyId = replyId;
    const images = readableImages(imagesIn(said.content), log, line);
    chat.list.add({
      id: asLabel(row.uuid),
      role: said.role,
      time,
      text,
      images,
      ...(log.withEvents && { line }),
    });
  }

  return [...chats.values()].map(({ session }) => {
    // A summary may describe another file's conversation, so it counts only if its leaf is here.
    const own = titleRows.filter((row) => (row.sessionId ?? owners.get(row.leafUuid)) === session.id);
    const title = TITLE_KEYS.map((key) => asLabel(own.findLast((row) => key in row)?.[key])).find(Boolean);
    return { ...session, title: withoutInjected(title ?? '') || undefined };
  });
}

function dialogueIn(row: Row): { role: Role; content: unknown } | null {
  // A fork copies its parent's rows under new ids.
  if (row.forkedFrom || NOT_DIALOGUE.some((flag) => row[flag] === true)) return null;
  const { content, model } = asRow(row.message);
  if (row.type === 'assistant') return model === '<synthetic>' ? null : { role: 'assistant', content };
  if (row.type === 'user') {
    const isToolResult = asRows(content).some((block) => block.type === 'tool_result');
    return isFromPerson(row) && !isToolResult ? { role: 'user', content } : null;
  }
  // What the user types while the agent is working is logged only as an attachment.
  const queued = asRow(row.attachment);
  const isPrompt = queued.type === 'queued_command' && (queued.commandMode ?? 'prompt') === 'prompt';
  return isPrompt && isFromPerson(queued) ? { role: 'user', content: queued.prompt } : null;
}

function isFromPerson(row: Row): boolean {
  return row.isMeta !== true && (asRow(row.origin).kind ?? 'human') === 'human';
}

function imagesIn(content: unknown): (TurnImage | null)[] {
  return imageBlocks(content).map(({ source }) => base64Image(asRow(source).media_type, asRow(source).data));
}
