/** A session as the diagnostics see it: calls joined to their results, and no more text than a finding quotes. */
import { digest } from '../../files/text-file';
import { scrub } from '../../text/secrets';
import { bareWords } from '../../text/words';
import { sessionKey, titleOf } from '../episode';
import type { Session, SessionEvent } from '../model';
import { asArray, asLabel, asRow, parseRow } from '../readers/rows';

export interface Located {
  path: string;
  line: number;
}

export interface Call extends Located {
  name: string;
  /** The same for the same tool and arguments, in any key order. */
  signature: string;
  /** The start of its arguments, masked. */
  shown: string;
  /** What it ran, if it is a command tool. */
  command?: string;
  /** What it loaded, if it is the skill tool. */
  skill?: string;
  result?: Located & { size: number; failed: boolean };
}

export interface Question extends Located {
  key: string;
  text: string;
  answer: string;
}

export interface Visit {
  key: string;
  title: string;
  startedAt: number;
  subagent: boolean;
  messages: Located[];
  questions: Question[];
  calls: Call[];
  events: (SessionEvent & Located)[];
}

const COMMAND_TOOL =
  /^(?:bash|sh|shell|shell_command|exec|exec_command|run_command|pwsh|powershell|terminal)$/i;
const SHORTEST_QUESTION = 12;
const QUOTED = { arguments: 160, question: 300, answer: 2000 };

/** Masking reads a little past the cut, so that no key is cut short of being recognised. */
export const quote = (text: string, most: number): string => scrub(text.slice(0, most + 500)).slice(0, most);

function sortedKeys(_: string, value: unknown): unknown {
  return asRow(value) === value
    ? Object.fromEntries(Object.entries(asRow(value)).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;
}

function callsOf(path: string, events: readonly SessionEvent[]): Call[] {
  const calls: Call[] = [];
  const open = new Map<string, Call>();
  for (const event of events) {
    const { line } = event;
    if (event.type === 'call') {
      const { name, arguments: text } = event;
      const given = parseRow(text.trim());
      const run = given?.command ?? given?.cmd;
      const command = COMMAND_TOOL.test(name)
        ? (asLabel(run) ?? (asArray(run).join(' ') || text))
        : undefined;
      // A model words its description of the same command differently each time.
      const signature = digest(`${name} ${command ?? (given ? JSON.stringify(given, sortedKeys) : text)}`);
      const skill = /^skill$/i.test(name)
        ? asLabel(given?.skill ?? given?.name ?? Object.values(given ?? {})[0])
        : undefined;
      calls.push({
        path,
        line,
        name,
        signature,
        command,
        skill,
        shown: quote(command ?? text, QUOTED.arguments),
      });
      open.set(event.id, calls.at(-1)!);
    } else if (event.type === 'result' && open.has(event.id)) {
      const call = open.get(event.id)!;
      const failed = event.isError || (call.command !== undefined && Boolean(event.exitCode));
      call.result = { path, line, size: event.size, failed };
    }
  }
  return calls;
}

export function visitOf(path: string, session: Session): Visit {
  const { turns, events = [], startedAt, subagent } = session;
  const questions: Question[] = [];
  let open: Question | undefined;
  // In a sub-agent's log, the user is its parent.
  for (const { role, text, line = 1 } of subagent ? [] : turns) {
    if (role === 'assistant' && open) open.answer = quote(text, QUOTED.answer);
    if (role !== 'user') continue;
    const words = bareWords(text);
    open =
      words.length < SHORTEST_QUESTION
        ? undefined
        : { path, line, key: digest(words), text: quote(text, QUOTED.question), answer: '' };
    if (open) questions.push(open);
  }
  return {
    key: sessionKey(session),
    title: titleOf(session),
    startedAt,
    subagent,
    messages: turns.map(({ line = 1 }) => ({ path, line })),
    questions,
    calls: callsOf(path, events),
    events: events.flatMap((event) =>
      event.type === 'call' || event.type === 'result' ? [] : { ...event, path },
    ),
  };
}

export type EventOf<T extends SessionEvent['type']> = Extract<SessionEvent, { type: T }> & Located;

export function eventsOf<T extends SessionEvent['type']>(visits: readonly Visit[], type: T): EventOf<T>[] {
  return visits.flatMap(({ events }) => events.filter((event): event is EventOf<T> => event.type === type));
}
