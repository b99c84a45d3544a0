/** How the agent uses its tools. */
import { groupBy } from '../../group-by';
import { CHARACTERS_PER_TOKEN, diagnostic, sum, type Hit, type Lacking } from './diagnostic';
import { eventsOf, quote, type Call, type Located, type Visit } from './visit';

const RISKY =
  /\brm\s+(?:-[\w-]+\s+)*-(?:[a-z]*r[a-z]*f|[a-z]*f[a-z]*r|r\s+-f|f\s+-r)|--force(?![\w-])|\bgit\s+(?:push\s+(?:\S+\s+){0,3}-f\b|clean\s+-[a-z]*f)|\breset\s+--hard|\bmkfs\b|\bdd\s[^\n]{0,200}\bof=\/dev\/|\bchmod\s+(?:-R\s+)?777|\b(?:curl|wget)\s[^\n|]{0,500}\|\s*(?:sudo\s+)?(?:ba|z)?sh\b|\bdrop\s+(?:table|database)\b|\bRemove-Item\s[^\n]{0,200}-Recurse/i;
/** These follow one another in any work at all. */
const GENERIC =
  /^(?:read|write|edit|multiedit|glob|grep|ls|apply_patch|str_replace\w*|todo_?write|update_plan|note_(?:recall|read))$/i;

const hasFailed = ({ result }: Call): boolean => result?.failed === true;
const withResults = (calls: readonly Call[]): Located[] =>
  calls.flatMap((call) => [call, call.result ?? []].flat());
const repeats = (calls: readonly Call[]): Call[][] => [
  ...groupBy(calls, ({ signature }) => signature).values(),
];
const named = ([call]: readonly Call[]): string => `${call!.name} ${call!.shown}`;

function inEach(visits: readonly Visit[], find: (visit: Visit) => Hit[]): Hit[] | Lacking {
  return visits.some(({ calls }) => calls.length > 0) ? visits.flatMap(find) : { lacks: 'calls' };
}

export const E1 = diagnostic({
  severity: 'high',
  confidence: 'certain',
  limits: { failures: 3 },
  remedies: ['stop-rule', 'fix-cause'],
  run: (visits, limits) =>
    inEach(visits, ({ calls }) =>
      repeats(calls.filter(hasFailed))
        .filter((loop) => loop.length >= limits.failures)
        .map((loop) => ({
          subject: named(loop),
          at: withResults(loop),
          measured: { failures: loop.length },
        })),
    ),
});

export const E2 = diagnostic({
  severity: 'medium',
  confidence: 'certain',
  limits: { percent: 30, calls: 10 },
  remedies: ['fix-cause', 'stop-rule'],
  run(visits, limits) {
    const answered = visits.flatMap(({ calls }) => calls.filter(({ result }) => result));
    const tools = [...groupBy(answered, ({ name }) => name)].filter(
      ([, calls]) => calls.length >= limits.calls,
    );
    if (tools.length === 0) return { lacks: 'calls-of-a-tool', amount: limits.calls };
    return tools.flatMap(([subject, calls]) => {
      const failed = calls.filter(hasFailed);
      const measured = {
        calls: calls.length,
        failures: failed.length,
        percent: (100 * failed.length) / calls.length,
      };
      return measured.percent > limits.percent ? { subject, at: withResults(failed), measured } : [];
    });
  },
});

export const E3 = diagnostic({
  severity: 'medium',
  confidence: 'certain',
  limits: { results: 5, characters: 8192, sessions: 3 },
  remedies: ['smaller-reads', 'fresh-session'],
  run(visits, limits) {
    const hits = inEach(visits, ({ calls, title }) => {
      const at = calls.flatMap(({ result }) => (result && result.size > limits.characters ? result : []));
      const characters = sum(at, ({ size }) => size);
      const estimated = { tokens: characters / CHARACTERS_PER_TOKEN };
      return at.length >= limits.results
        ? [{ subject: title, at, measured: { times: at.length, characters }, estimated }]
        : [];
    });
    if (!Array.isArray(hits)) return hits;
    return hits.sort((a, b) => b.measured.characters! - a.measured.characters!).slice(0, limits.sessions);
  },
});

export const E4 = diagnostic({
  severity: 'low',
  confidence: 'suspected',
  limits: { calls: 5 },
  remedies: ['follow-plan', 'narrow-request'],
  run(visits, limits) {
    if (eventsOf(visits, 'plan').length === 0) return { lacks: 'plans' };
    return visits.flatMap((visit) => {
      const last = eventsOf([visit], 'plan').at(-1);
      if (!last || last.items === 0 || last.done > 0) return [];
      const later = visit.calls.filter(({ line }) => line > last.line);
      const measured = { items: last.items, calls: later.length };
      return later.length >= limits.calls ? { subject: visit.title, at: [last, ...later], measured } : [];
    });
  },
});

export const E5 = diagnostic({
  severity: 'low',
  confidence: 'likely',
  limits: { calls: 3 },
  remedies: ['reuse-results', 'remember'],
  run: (visits, limits) =>
    inEach(visits, ({ calls }) =>
      repeats(calls)
        .filter((same) => same.length >= limits.calls && !same.some(hasFailed))
        .map((same) => ({ subject: named(same), at: same, measured: { calls: same.length } })),
    ),
});

export const N1 = diagnostic({
  severity: 'medium',
  confidence: 'certain',
  limits: { failures: 3 },
  remedies: ['fix-cause', 'stop-rule'],
  run: (visits, limits) =>
    inEach(visits, ({ calls, title }) => {
      const failed = calls.filter((call) => call.command !== undefined && hasFailed(call));
      const measured = { failures: failed.length };
      return failed.length >= limits.failures ? [{ subject: title, at: withResults(failed), measured }] : [];
    }),
});

export const N2 = diagnostic({
  severity: 'high',
  confidence: 'likely',
  limits: {},
  remedies: ['ask-first', 'back-up'],
  run: (visits) =>
    inEach(visits, ({ calls }) =>
      [...groupBy(calls, ({ command = '' }) => RISKY.exec(command)?.[0])].flatMap(([match, at]) => {
        if (match === undefined) return [];
        const { shown } = at[0]!;
        return {
          subject: shown.includes(match) ? shown : quote(match, shown.length),
          at,
          measured: { times: at.length },
        };
      }),
    ),
});

export const A3 = diagnostic({
  severity: 'low',
  confidence: 'suspected',
  limits: { times: 5 },
  remedies: ['make-script', 'remember'],
  run(visits, limits) {
    if (visits.every(({ calls }) => calls.length === 0)) return { lacks: 'calls' };
    const isSpecific = ({ name, command }: Call): boolean => command === undefined && !GENERIC.test(name);
    const pairs = visits
      .flatMap(({ calls }) => calls.slice(1).map((call, at) => [calls[at]!, call] as const))
      .filter(([first, second]) => first.name !== second.name && isSpecific(first) && isSpecific(second));
    return [
      ...groupBy(pairs, (pair) =>
        pair
          .map(({ name }) => name)
          .sort()
          .join(' + '),
      ),
    ]
      .filter(([, same]) => same.length >= limits.times)
      .map(([subject, same]) => ({ subject, at: same.flat(), measured: { times: same.length } }));
  },
});
