/** The plain transcript: JSON Lines of `{id, session, date, speaker, text}`, as people write or export it. */

import { digest } from '../../files/text-file';
import type { Role, Session } from '../model';
import { withoutInjected } from './injected';
import { type LogText, logStem } from './reader';
import { asLabel, type Row, rowsOf } from './rows';
import { readTime } from '../../text/written-time';
import { TurnList } from './turn-list';

const ROLES = new Map<string, Role>([
  ...['user', 'human', '用户', '我'].map((name) => [name, 'user'] as const),
  ...['assistant', 'ai', '助手'].map((name) => [name, 'assistant'] as const),
]);

function withPlainKeys(row: Row): Row {
  const folded = Object.entries(row).map(([key, value]) => [key.trim().toLowerCase(), value] as const);
  return { ...Object.fromEntries(folded), ...row };
}

export function isTranscriptRow(row: Row): boolean {
  const fields = withPlainKeys(row);
  return 'speaker' in fields && 'text' in fields;
}

export function readTranscript(log: LogText): Session[] {
  const lists = new Map<string, TurnList>();
  let session: string | undefined;

  for (const { row, line } of rowsOf(log)) {
    const fields = withPlainKeys(row);
    if (Object.values(fields).every((value) => value === null || value === '')) continue;
    // A row that names no session continues the one above, even if that row was unusable.
    session = asLabel(fields.session) ?? session;

    const name = asLabel(fields.speaker);
    const hasDate =
      typeof fields.date === 'string' ? fields.date.trim() !== '' : (fields.date ?? null) !== null;
    const date = hasDate ? readTime(fields.date) : undefined;
    const refuse = (why: string): void =>
      void log.problems.push({ line, message: `${why} The row was left out.` });
    if (typeof fields.text !== 'string' && typeof fields.text !== 'number')
      refuse('"text" is missing or is not a string.');
    else if (!name) refuse('"speaker" is missing or is not a name.');
    else if (date && 'problem' in date) refuse(date.problem);
    else {
      const text = withoutInjected(String(fields.text));
      // The opening words tell apart two files of the same name.
      session ??= `${logStem(log.file)}-${digest(text).slice(0, 8)}`;
      const list = lists.get(session) ?? new TurnList();
      lists.set(session, list);
      const role = ROLES.get(
        name
          .normalize('NFKC')
          .toLowerCase()
          .replace(/[:.。]$/, ''),
      );
      list.add({
        id: asLabel(fields.id),
        ...(role ? { role } : { role: 'other', speaker: name }),
        time: date?.time ?? list.last?.time ?? log.file.modified,
        text,
      });
    }
  }

  return [...lists].map(([id, { turns }]) => ({
    source: 'transcript',
    id,
    startedAt: turns[0]?.time ?? log.file.modified,
    subagent: false,
    turns,
  }));
}
