/** What holds the work up, stands idle, or has to be said again. */
import { groupBy } from '../../group-by';
import { DAY_MS } from '../../text/dates';
import { titleFrom } from '../episode';
import { diagnostic, sum, type Hit, type Lacking } from './diagnostic';
import { eventsOf, type Call, type Located, type Question, type Visit } from './visit';

/** Denial is tried first, since "disallowed" holds "allow". What is neither is not a denial. */
function verdictOf(outcome: string | undefined): 'denied' | 'allowed' | 'unrecognised' | 'unanswered' {
  if (outcome === undefined) return 'unanswered';
  if (/den(?:y|ied)|reject|declin|refus|forbid|(?:dis|not.?)(?:allow|approv)/i.test(outcome)) return 'denied';
  return /allow|approv|accept|grant|permit|\b(?:ok|yes)\b/i.test(outcome) ? 'allowed' : 'unrecognised';
}

export const N3 = diagnostic({
  severity: 'low',
  confidence: 'certain',
  limits: { requests: 5, seconds: 60 },
  remedies: ['allow-routine', 'narrow-request'],
  run(visits, limits) {
    const measured = { allowed: 0, denied: 0, unrecognised: 0, unanswered: 0, slow: 0 };
    const at = visits.flatMap((visit) => {
      const decisions = new Map(eventsOf([visit], 'decided').map((decision) => [decision.id, decision]));
      return eventsOf([visit], 'asked').flatMap((request) => {
        const decision = decisions.get(request.id);
        measured[verdictOf(decision?.outcome)]++;
        if (decision && decision.time - request.time >= limits.seconds * 1000) measured.slow++;
        return decision ? [request, decision] : request;
      });
    });
    return eventsOf(visits, 'asked').length >= limits.requests ? [{ subject: '', at, measured }] : [];
  },
});

export const N4 = diagnostic({
  severity: 'medium',
  confidence: 'certain',
  limits: { retries: 3 },
  remedies: ['check-provider', 'delegate-less'],
  run(visits, limits) {
    const at = eventsOf(visits, 'retry');
    const codes = [...groupBy(at, ({ code }) => code)].map(([code, same]) => `${code} × ${same.length}`);
    const measured = { times: at.length, waited: sum(at, ({ delayMs }) => delayMs) / 1000 };
    return at.length >= limits.retries ? [{ subject: codes.join(', '), at, measured }] : [];
  },
});

interface Offering {
  type: 'tools' | 'skills';
  /** What a listed name stands for, if anything. */
  unit: (name: string) => string | undefined;
  isUse: (call: Call, unit: string) => boolean;
}

/** Only what an agent's latest listing still offers can be idle, and the wait runs from when it first did. */
function idle(
  visits: readonly Visit[],
  { type, unit, isUse }: Offering,
  wait: number,
  now: number,
): Hit[] | Lacking {
  const listing = visits.filter((visit) => eventsOf([visit], type).length > 0);
  const offersIn = (own: readonly Visit[]): { subject: string; offer: Visit['events'][number] }[] =>
    eventsOf(own, type).flatMap((offer) =>
      offer.names.flatMap((name) => unit(name) ?? []).map((subject) => ({ subject, offer })),
    );
  const latest = [
    ...groupBy(listing, ({ key, subagent }) => `${key.split(':')[0]} ${subagent}`).values(),
  ].map((own) => own.at(-1)!);
  const current = new Map(offersIn(latest).map(({ subject, offer }) => [subject, offer]));
  if (current.size === 0) return { lacks: type === 'tools' ? 'servers' : 'skills' };
  const history = groupBy(offersIn(listing), ({ subject }) => subject);
  const unused = [...current]
    .filter(([subject]) => !visits.some(({ calls }) => calls.some((call) => isUse(call, subject))))
    .map(([subject, offer]) => {
      const days = Math.floor((now - history.get(subject)![0]!.offer.time) / DAY_MS);
      return { subject, at: [offer], measured: { days } };
    });
  const longest = Math.max(...unused.map(({ measured }) => measured.days));
  if (unused.length > 0 && longest < wait) return { lacks: 'days', amount: wait - longest };
  return unused.filter(({ measured }) => measured.days >= wait);
}

const SERVERS: Offering = {
  type: 'tools',
  unit: (name) => /^mcp__(.+?)__/.exec(name)?.[1],
  isUse: ({ name }, server) => name.startsWith(`mcp__${server}__`),
};
const SKILLS: Offering = {
  type: 'skills',
  unit: (name) => name,
  isUse: ({ skill }, offered) => skill === offered,
};

export const A1 = diagnostic({
  severity: 'low',
  confidence: 'likely',
  limits: { days: 30 },
  remedies: ['remove-idle', 'fewer-tools'],
  run: (visits, { days }, now) => idle(visits, SERVERS, days, now),
});

export const A2 = diagnostic({
  severity: 'low',
  confidence: 'likely',
  limits: { days: 30 },
  remedies: ['remove-idle', 'less-context'],
  run: (visits, { days }, now) => idle(visits, SKILLS, days, now),
});

type Asking = Question & { visit: Visit };

/** Each question, by its first asking in each session that has it. */
function askedIn(
  visits: readonly Visit[],
  sessions: number,
  hit: (askings: Asking[]) => Hit | [],
): Hit[] | Lacking {
  if (visits.filter(({ subagent }) => !subagent).length < sessions)
    return { lacks: 'sessions', amount: sessions };
  const askings = visits.flatMap((visit) =>
    [...groupBy(visit.questions, ({ key }) => key).values()].map(([first]) => ({ ...first!, visit })),
  );
  return [...groupBy(askings, ({ key }) => key).values()]
    .filter((same) => same.length >= sessions)
    .flatMap(hit);
}

export const K1 = diagnostic({
  severity: 'medium',
  confidence: 'certain',
  limits: { sessions: 3 },
  remedies: ['remember', 'connect-memory'],
  run: (visits, { sessions }) =>
    askedIn(visits, sessions, (at) => {
      const { text } = at[0]!;
      const card = { title: titleFrom(text), text: at.findLast(({ answer }) => answer)?.answer ?? text };
      return { subject: text, at, measured: { sessions: at.length }, card };
    }),
});

function troubleAfter({ visit, path, line }: Asking): Hit['at'] {
  // A long saved chat goes on in further files, whose lines count from 1 again.
  const files = [...new Set(visit.messages.map((message) => message.path))];
  const isLater = (trouble: Located): boolean =>
    (files.indexOf(trouble.path) - files.indexOf(path) || trouble.line - line) > 0;
  const failures = visit.calls.flatMap(({ result }) => (result?.failed ? result : []));
  return [...failures, ...eventsOf([visit], 'retry')].filter(isLater);
}

export const K2 = diagnostic({
  severity: 'low',
  confidence: 'suspected',
  limits: { sessions: 2 },
  remedies: ['remember', 'connect-memory'],
  run: (visits, { sessions }) =>
    askedIn(visits, sessions, ([first, ...later]) => {
      const reopened = later.findLast((asking) => troubleAfter(asking).length > 0);
      if (!reopened || troubleAfter(first!).length > 0) return [];
      const trouble = troubleAfter(reopened);
      return {
        subject: first!.text,
        at: [first!, reopened, ...trouble],
        measured: { failures: trouble.length },
      };
    }),
});
