/**
 * Codex rollouts. Dialogue is in `item_completed` events, or before those in `user_message` and
 * `agent_message`. The oldest logs have only the model's own items, with context mixed in.
 */

import type { Role, Session, SessionEvent, TurnImage } from '../model';
import { eventsAt } from './activity';
import { codexActivity } from './codex-activity';
import { dataUrlImage, joinBlocks, readableImages, textBlocks } from './content';
import { withoutInjected } from './injected';
import { type LogText, logStem } from './reader';
import { asArray, asLabel, asNumber, asRow, asRows, type Row, rowsOf } from './rows';
import { timeOr } from '../../text/written-time';
import { TurnList } from './turn-list';

const TOOL_TRAFFIC = /^\{[^{]{0,200}\{"type":"(?:reasoning|token_count|\w+_call(?:_output)?)"/;
const CONTEXT_ITEM =
  /^\s*(?:<\/?(?:environment_context|\w+_instructions|user_shell_command|user_action|turn_aborted|subagent_notification|skill|image)[\s>]|# AGENTS\.md instructions)/;
/** The editor extension puts open tabs and the selection before this heading. */
const REQUEST_HEADING = /^## My request(?: for Codex)?:/m;

interface Message {
  form: 'item' | 'event' | 'model';
  id?: string;
  role: Role;
  text: string;
  images: (TurnImage | null)[];
}

function isBareHeader(row: Row): boolean {
  return 'id' in row && 'timestamp' in row && 'instructions' in row && !('type' in row);
}

export function isCodexRow(row: Row): boolean {
  const isEnvelope = row.type === 'session_meta' || row.type === 'event_msg' || row.type === 'response_item';
  return (isEnvelope && 'payload' in row) || row.record_type === 'state' || isBareHeader(row);
}

/** The oldest logs name their working folder only in the context that the model is given. */
export function folderInContext(text: string): string | undefined {
  const match = /<environment_context>\s*(?:<cwd>([^<]+)<|Current working directory: (.+))/.exec(text);
  return asLabel(match?.[1] ?? match?.[2]);
}

export function readCodex(log: LogText): Session[] {
  const list = new TurnList();
  let header: Row | undefined;
  let cwd: string | undefined;
  let time = log.file.modified;
  const events: SessionEvent[] = [];
  const activityIn = codexActivity();
  let hasEvents = false;
  let lastForm: Message['form'] | undefined;
  let unanswered: { message: Message; time: number; line: number }[] = [];

  const add = ({ form, images, ...said }: Message, at: number, line: number): void => {
    const text = withoutInjected(said.role === 'user' ? requestIn(said.text) : said.text);
    // Some builds log one message in two forms.
    if (form !== lastForm && said.role === list.last?.role && text === list.last.text) return;
    lastForm = form;
    const readable = readableImages(images, log, line);
    list.add({ ...said, time: at, text, images: readable, ...(log.withEvents && { line }) });
  };

  for (const { row, line } of rowsOf(log, {
    live: true,
    skip: (source) => !log.withEvents && TOOL_TRAFFIC.test(source),
  })) {
    const payload = 'payload' in row ? asRow(row.payload) : row;
    time = timeOr(row.timestamp, time);
    // A fork repeats its parent's header further down.
    if (!header && (row.type === 'session_meta' || (!row.type && 'id' in row))) {
      header = { timestamp: time, ...payload };
      cwd = asLabel(header.cwd);
    }
    if ((asNumber(row.ordinal) ?? Infinity) < (asNumber(header?.subagent_history_start_ordinal) ?? 0))
      continue;

    if (log.withEvents) events.push(...eventsAt(activityIn(row, payload), line, time));
    const event = row.type === 'event_msg' ? messageInEvent(payload) : null;
    if (event) {
      // A pasted image is named by a temporary file, but the model's copy just before holds its bytes.
      const copies = unanswered.at(-1)?.message.images;
      const hasCopies = event.role === 'user' && copies?.length === event.images.length;
      add(hasCopies ? { ...event, images: copies } : event, time, line);
      hasEvents = true;
      unanswered = [];
    } else if (payload.type === 'message' && (payload.role === 'user' || payload.role === 'assistant')) {
      cwd ??= folderInContext(joinBlocks(textBlocks(payload.content)));
      const message = modelMessage(payload.role, payload.content);
      unanswered.push({ message, time, line });
      // An answer with no event before it shows that this log has none.
      if (!hasEvents && (payload === row || payload.role === 'assistant')) {
        for (const waiting of unanswered.splice(0)) add(waiting.message, waiting.time, waiting.line);
      }
    }
  }

  const origin = asRow(header?.source);
  return [
    {
      source: 'codex',
      id: asLabel(header?.id) ?? logStem(log.file),
      cwd,
      startedAt: timeOr(header?.timestamp, list.turns[0]?.time ?? time),
      subagent: 'subagent' in origin || 'internal' in origin,
      turns: list.turns,
      ...(log.withEvents && { events }),
    },
  ];
}

function messageInEvent(event: Row): Message | null {
  if (event.type === 'agent_message') {
    return { form: 'event', role: 'assistant', text: asLabel(event.message) ?? '', images: [] };
  }
  if (event.type === 'user_message' && (event.kind ?? 'plain') === 'plain') {
    const images = [
      ...asArray(event.images).map(dataUrlImage),
      ...asArray(event.local_images).map(localImage),
    ];
    return { form: 'event', role: 'user', text: asLabel(event.message) ?? '', images };
  }
  const { type, id, content, text } = event.type === 'item_completed' ? asRow(event.item) : asRow(null);
  if (type !== 'UserMessage' && type !== 'AgentMessage' && type !== 'Plan') return null;
  return {
    form: 'item',
    id: asLabel(id),
    role: type === 'UserMessage' ? 'user' : 'assistant',
    text: textBlocks(content ?? text).join(''),
    images: imagesIn(content),
  };
}

function modelMessage(role: Role, content: unknown): Message {
  const blocks = textBlocks(content).filter((block) => role !== 'user' || !CONTEXT_ITEM.test(block));
  return { form: 'model', role, text: blocks.join(''), images: imagesIn(content) };
}

function requestIn(text: string): string {
  const heading = REQUEST_HEADING.exec(text);
  return heading ? text.slice(heading.index + heading[0].length) : text;
}

function imagesIn(content: unknown): (TurnImage | null)[] {
  return asRows(content).flatMap((block) => {
    if (block.type === 'local_image') return [localImage(block.path)];
    return block.type === 'image' || block.type === 'input_image' ? [dataUrlImage(block.image_url)] : [];
  });
}

function localImage(path: unknown): TurnImage | null {
  const file = asLabel(path);
  return file ? { file } : null;
}
