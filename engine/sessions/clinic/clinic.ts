/** The session clinic: reads agents' logs and saved conversations, and writes nothing. */
import { groupBy } from '../../group-by';
import { sessionFingerprint, touchedFingerprint } from '../../erasure/fingerprints';
import type { Progress } from '../../host';
import { lineNumber } from '../../text/scanner';
import type { Vault } from '../../vault';
import { sessionKey } from '../episode';
import { admittedFolder, sessionsIn, type LogSource, type SkippedLog } from '../log-source';
import type { Session } from '../model';
import { readTurns, turnText } from '../turn-format';
import { chatEvents } from './chat-events';
import { diagnose, thresholdsWith, type Diagnosed } from './diagnose';
import { visitOf, type Visit } from './visit';

export interface ClinicRequest {
  logs: readonly LogSource[];
  /** Logs that could not even be listed. */
  skipped?: readonly SkippedLog[];
  /** Also the conversations in the memory whose logs are not among these. */
  withSaved: boolean;
  overrides?: readonly string[];
  progress?: Progress;
}

export interface ClinicResult extends Diagnosed {
  /** `degraded`: some of a log could not be read, and `skipped` says what. */
  status: 'ok' | 'degraded';
  sessions: number;
  skipped: SkippedLog[];
}

async function savedVisits(vault: Vault, known: ReadonlyMap<string, Visit>): Promise<Visit[]> {
  await vault.refreshMemory();
  const episodes = vault.catalog.index
    .all()
    .filter(
      ({ session, archived }) =>
        session && !archived && !known.has(session) && !session.startsWith('transcript:'),
    )
    .sort((a, b) => (a.time ?? 0) - (b.time ?? 0));
  const parts: Visit[] = [];
  for (const entry of episodes) {
    const text = (await vault.catalog.textOf(entry)) ?? '';
    let [line, counted] = [1, 0];
    const turns = readTurns(text).map((turn) => {
      line += lineNumber(text.slice(counted, turn.anchor), Infinity) - 1;
      counted = turn.anchor;
      return { ...turn, line, text: turnText(text, turn) };
    });
    const startedAt = turns[0]?.time || (entry.time ?? 0);
    const chat = /^chat:(.+)/.exec(entry.session!)?.[1];
    const session: Session = {
      events: chat ? await chatEvents(vault, chat, turns) : [],
      source: 'transcript',
      id: '',
      title: entry.title,
      startedAt,
      subagent: false,
      turns,
    };
    parts.push({ ...visitOf(entry.path, session), key: entry.session! });
    await vault.host.breathe();
  }
  return [...groupBy(parts, ({ key }) => key).values()].map((own) => ({
    ...own[0]!,
    messages: own.flatMap(({ messages }) => messages),
    questions: own.flatMap(({ questions }) => questions),
    calls: own.flatMap(({ calls }) => calls),
    events: own.flatMap(({ events }) => events),
  }));
}

export async function clinic(vault: Vault, request: ClinicRequest): Promise<ClinicResult> {
  const { logs, overrides = [], progress } = request;
  const thresholds = thresholdsWith(overrides);
  const skipped = [...(request.skipped ?? [])];
  const visits = new Map<string, Visit>();
  await vault.layout.recheck();
  for (const [done, log] of logs.entries()) {
    progress?.(done, logs.length);
    for (const session of (await sessionsIn(log, skipped, true)) ?? []) {
      const key = sessionKey(session);
      // An agent's log outlives an erasure, and must not bring the erased words back before the user.
      const isErased = [sessionFingerprint(key), touchedFingerprint(key)].some((print) =>
        vault.erasures.has(print),
      );
      if (!isErased && admittedFolder(vault, log, session) !== null)
        visits.set(key, visitOf(log.path, session));
    }
    await vault.host.breathe();
  }
  progress?.(logs.length, logs.length);
  const all = [...visits.values(), ...(request.withSaved ? await savedVisits(vault, visits) : [])];
  const diagnosed = diagnose(all, vault.host.now(), thresholds);
  return { status: skipped.length > 0 ? 'degraded' : 'ok', sessions: all.length, ...diagnosed, skipped };
}
