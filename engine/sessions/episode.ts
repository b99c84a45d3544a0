/** The Markdown file that holds a conversation, or one device's part of it. */
import { asText, field, type Fields } from '../cards/field-value';
import { setFields, type FieldEdit } from '../cards/frontmatter-edit';
import { digest } from '../files/text-file';
import { localDay } from '../text/dates';
import { excerpt } from '../text/excerpt';
import { scrub } from '../text/secrets';
import type { Session } from './model';
import { prefixedSessionId } from './turn-format';

const TITLE_WIDTH = 60;

/** Names a conversation across its parts, its devices and the versions of its log. */
export function sessionKey({ source, id }: Pick<Session, 'source' | 'id'>): string {
  return `${source}:${scrub(id).replace(/\s+/g, ' ').trim()}`;
}

/** `undefined` for an episode that a model or a person wrote. */
export function sessionOfEpisode(fields: Fields, text: string): string | undefined {
  const prefixed = prefixedSessionId(text);
  return asText(field(fields, 'session')) || (prefixed && sessionKey({ source: 'dsh', id: prefixed }));
}

/** The name says nothing of the content, and two devices never choose the same one. */
export function episodeStem(session: Session, device: string): string {
  return `${localDay(session.startedAt)}-${session.source}-${digest(`${sessionKey(session)}\n${device}`).slice(0, 8)}`;
}

export function titleOf({ title, turns }: Session): string {
  const opening = turns.find((turn) => turn.role !== 'assistant' && turn.text.trim() !== '') ?? turns[0];
  const said = opening?.text.trim() ?? '';
  // With no model to name it, dsh titles a session by its first few words.
  const source = title?.trim() && !said.startsWith(title.trim()) ? title : said;
  return titleFrom(source);
}

export function titleFrom(text: string): string {
  return excerpt(scrub(text).slice(0, 2000), 0, TITLE_WIDTH) || 'Conversation';
}

export function episodeHead(session: Session, more: Record<string, string | undefined>): string {
  const values = { type: 'episode', session: sessionKey(session), ...more };
  const edits = Object.entries(values).flatMap(([key, value]): FieldEdit[] =>
    value ? [[[key], value]] : [],
  );
  return setFields(`\n# ${titleOf(session)}\n`, edits, 'episode');
}
