/**
 * How a turn stands in an episode: a heading for people, with a comment for us.
 *
 *     ## User · 2026-09-01 13:56 <!-- turn {"id":"m1","role":"user","at":"2026-09-01T05:56:00.000Z"} -->
 */
import { localClock, localDay, parseDay } from '../text/dates';
import { parseObject } from '../text/json';
import type { Span } from '../text/scanner';
import type { Role, Turn } from './model';

/** A turn found in an episode. The span is what was said. */
export interface StoredTurn extends Span {
  id: string;
  role: Role;
  /** Empty unless the source named the speaker. */
  speaker: string;
  time: number;
  /** Start of the line that opens the turn. */
  anchor: number;
  /** False in a 0.7.8 capture, whose turns have no id or time of their own. */
  isMarked: boolean;
  sum?: string;
}

const MARKER = /^## [^\r\n]*<!-- turn (\{[^\r\n<]*\}) -->[ \t]*$/gm;
/** A 0.7.8 capture has a header line, and then one prefix for each side. */
const PREFIXED_HEADER = /^> sessionId: (\S+)(?!\S)[^\r\n]*?(\d{4}-\d\d-\d\d)?[ \t]*$/m;
const PREFIXED_TURN = /^(用户|助手)：/gm;
const ROLE_NAMES = { user: 'User', assistant: 'Assistant', other: 'Unknown' };

export function formatTurn({ id, role, speaker, time }: Turn, text: string, sum?: string): string {
  const marker = JSON.stringify({ id, role, speaker, at: new Date(time).toISOString(), sum }).replace(
    /[<>\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  const name = speaker?.replace(/[\s<>[\]`$#*]+/g, ' ').trim() || ROLE_NAMES[role];
  // One more backslash keeps an imitation of the marker from opening a turn.
  const escaped = text.replace(/<(\\*!-- turn )/g, '<\\$1');
  return `## ${name} · ${localDay(time)} ${localClock(time)} <!-- turn ${marker} -->\n\n${escaped}\n`;
}

export function turnText(episode: string, turn: Span): string {
  return episode
    .slice(turn.start, turn.end)
    .replace(/<\\(\\*!-- turn )/g, '<$1')
    .trim();
}

/** The session that a 0.7.8 capture came from. */
export function prefixedSessionId(episode: string): string | undefined {
  return PREFIXED_HEADER.exec(episode.slice(0, 2000).split(/[\r\n]## /)[0]!)?.[1];
}

export function readTurns(episode: string): StoredTurn[] {
  const marked: StoredTurn[] = [];
  for (const match of episode.matchAll(MARKER)) {
    const turn = readMarker(match[1]!);
    if (turn)
      marked.push({
        ...turn,
        isMarked: true,
        anchor: match.index,
        start: match.index + match[0].length,
        end: 0,
      });
  }
  const turns = [...readPrefixedTurns(episode.slice(0, marked[0]?.anchor)), ...marked];
  turns.forEach((turn, at) => (turn.end = turns[at + 1]?.anchor ?? episode.length));
  return turns;
}

function readMarker(json: string): Pick<StoredTurn, 'id' | 'role' | 'speaker' | 'time' | 'sum'> | null {
  const { id, role, speaker, at, sum } = parseObject(json);
  // A marker damaged by hand leaves its text with the turn before.
  if (typeof id !== 'string' || typeof at !== 'string') return null;
  return {
    id,
    role: role === 'user' || role === 'assistant' ? role : 'other',
    speaker: typeof speaker === 'string' ? speaker : '',
    time: Date.parse(at),
    sum: typeof sum === 'string' ? sum : undefined,
  };
}

function readPrefixedTurns(episode: string): StoredTurn[] {
  const header = PREFIXED_HEADER.exec(episode.slice(0, 2000));
  if (!header) return [];
  const time = parseDay(header[2] ?? '') ?? NaN;
  return [...episode.matchAll(PREFIXED_TURN)].map((match, at) => ({
    id: `${header[1]}#${at + 1}`,
    role: match[1] === '用户' ? 'user' : 'assistant',
    speaker: '',
    time,
    isMarked: false,
    anchor: match.index,
    start: match.index + match[0].length,
    end: 0,
  }));
}
