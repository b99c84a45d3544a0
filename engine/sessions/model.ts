/** The one shape that every log reader produces, and that episodes and threads are made from. */

export type SessionSource = 'dsh' | 'claude' | 'codex' | 'copilot' | 'transcript' | 'chat';

/** `other` is a named person in a transcript who is neither the user nor the assistant. */
export type Role = 'user' | 'assistant' | 'other';

export type TurnImage = { mediaType: string; bytes: Uint8Array } | { file: string };

export interface Turn {
  /** The source's own message id. It stays the same when the log grows or is upgraded. */
  id: string;
  role: Role;
  /** The speaker's name, where the source gives one. */
  speaker?: string;
  /** Milliseconds since the epoch. */
  time: number;
  /** What was said: no reasoning, tool traffic or injected context. */
  text: string;
  images?: TurnImage[];
  /** The row's number in a dsh log, which 0.7.8's capture marker counts in. An upgrade renumbers it. */
  seq?: number;
  /** Its line in the log. Given only with events. */
  line?: number;
}

/** What an agent did between the turns. Sizes are in characters. */
export type Activity =
  /** Tokens of one request. `input` leaves out what was `cached`. */
  | { type: 'usage'; input: number; cached: number; output: number }
  | { type: 'call'; id: string; name: string; arguments: string }
  | { type: 'result'; id: string; size: number; isError: boolean; exitCode?: number }
  | { type: 'tools'; names: string[]; size?: number }
  | { type: 'skills'; names: string[] }
  | { type: 'injected'; size: number }
  | { type: 'compaction'; isPrune: boolean; freed: number }
  | { type: 'plan'; items: number; done: number }
  | { type: 'asked'; id: string }
  | { type: 'decided'; id: string; outcome: string }
  | { type: 'retry'; code: string; delayMs: number }
  | { type: 'side-call'; mostTokens: number };

export type SessionEvent = Activity & { line: number; time: number };

export interface Session {
  source: SessionSource;
  id: string;
  title?: string;
  /** The working folder that the log records, spelled as it is there. */
  cwd?: string;
  startedAt: number;
  subagent: boolean;
  turns: Turn[];
  /** Read only on request, since they are most of a log. */
  events?: SessionEvent[];
}
