/** dsh session logs. The rows that hold dialogue have one shape from V0 to V4. */

import type { Session, TurnImage } from '../model';
import { eventsAt } from './activity';
import { imageBlocks, joinBlocks, readableImages, textBlocks } from './content';
import { dshActivity } from './dsh-activity';
import { withoutInjected } from './injected';
import type { LogText } from './reader';
import { asLabel, asNumber, asRow, type Row, rowsOf } from './rows';
import { timeOr } from '../../text/written-time';
import { TurnList } from './turn-list';

const NEWEST_VERSION = 4;
const OTHER_TYPE = /^\{"type":"(?!(?:session(?:\/title|\/end-seed)?|(?:user|assistant)\/message)")/;
const STREAMED = /^\{"type":"[\w/-]*chunks?"/;
/** From a log's own folder, sessions/<project>/<id>, to the image store of the same home. */
const IMAGE_STORE = '../../../attachments/v1/objects';

export function isDshRow(row: Row): boolean {
  return row.type === 'session' && 'id' in row && ('createdAt' in row || 'version' in row);
}

export function readDsh(log: LogText): Session[] {
  const logs: { header: Row; line: number; events: { row: Row; line: number }[] }[] = [];
  const unwanted = log.withEvents ? STREAMED : OTHER_TYPE;
  for (const { row, line } of rowsOf(log, { live: true, skip: (source) => unwanted.test(source) })) {
    if (isDshRow(row)) logs.push({ header: row, line, events: [] });
    else logs.at(-1)?.events.push({ row, line });
  }

  return logs.map(({ header, line: headerLine, events }) => {
    if ((asNumber(header.version) ?? 0) > NEWEST_VERSION) {
      const message = `This log is newer than dsh format V${NEWEST_VERSION}, so some turns may be missing.`;
      log.problems.push({ line: headerLine, message });
    }
    const startedAt = timeOr(header.createdAt, log.file.modified);
    const list = new TurnList();
    let title: string | undefined;
    const own = ownEvents(header, events);
    if (!own) {
      const message = "This fork does not mark where its parent's turns end, so none was read.";
      log.problems.push({ line: headerLine, message });
    }
    for (const { row, line } of own ?? []) {
      const data = asRow(row.data);
      if (row.type === 'session/title') title = withoutInjected(asLabel(data.title) ?? '') || title;
      const isUser = row.type === 'user/message' && asRow(data.source).kind === 'user';
      if (!isUser && row.type !== 'assistant/message') continue;
      const { id, content } = isUser ? data : asRow(data.message);
      list.add({
        id: asLabel(id),
        role: isUser ? 'user' : 'assistant',
        time: timeOr(row.time, list.last?.time ?? startedAt),
        text: withoutInjected(joinBlocks(textBlocks(content))),
        images: readableImages(imagesIn(content), log, line),
        seq: asNumber(row.seq),
        ...(log.withEvents && { line }),
      });
    }
    return {
      source: 'dsh',
      id: asLabel(header.id) ?? String(startedAt),
      title,
      cwd: asLabel(header.cwd),
      startedAt,
      subagent: header.origin === 'subagent' || (asNumber(header.delegationDepth) ?? 0) > 0,
      turns: list.turns,
      ...(log.withEvents && {
        events: (own ?? []).flatMap(({ row, line }) =>
          eventsAt(dshActivity(row), line, timeOr(row.time, startedAt)),
        ),
      }),
    };
  });
}

/** A fork starts with its parent's rows. Before V2 the header counts them; since then a marker ends them. */
function ownEvents<Event extends { row: Row }>(header: Row, events: Event[]): Event[] | null {
  const marker = events.findLastIndex(
    ({ row }) => row.type === 'session/end-seed' && asRow(row.data).inherited === true,
  );
  if (marker >= 0) return events.slice(marker + 1);
  if (header.isSeeded === true) return null;
  const seedLength = asNumber(header.seedLength) ?? 0;
  return events.filter(({ row }) => (asNumber(row.seq) ?? seedLength) >= seedLength);
}

function imagesIn(content: unknown): (TurnImage | null)[] {
  return imageBlocks(content).map((block) => {
    const { attachmentId } = asRow(block.attachment);
    const hash = /^sha256:([0-9a-f]{64})$/.exec(asLabel(attachmentId) ?? '')?.[1];
    return hash ? { file: `${IMAGE_STORE}/${hash.slice(0, 2)}/${hash}` } : null;
  });
}
