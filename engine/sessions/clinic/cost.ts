/** Where the tokens go. */
import { CHARACTERS_PER_TOKEN, diagnostic, median, sum } from './diagnostic';
import { eventsOf, type Visit } from './visit';

const usageOf = (visit: Visit): ReturnType<typeof eventsOf<'usage'>> => eventsOf([visit], 'usage');
const tokensOf = (visits: readonly Visit[]): number =>
  sum(eventsOf(visits, 'usage'), ({ input, cached, output }) => input + cached + output);

export const C1 = diagnostic({
  severity: 'medium',
  confidence: 'likely',
  limits: { ratio: 2, output: 20_000, sessions: 3 },
  remedies: ['lower-effort', 'narrow-request'],
  run(visits, limits) {
    const rated = visits.flatMap((visit) => {
      const at = usageOf(visit);
      const output = sum(at, (usage) => usage.output);
      return visit.subagent || output === 0
        ? []
        : { subject: visit.title, at, output, rate: output / at.length };
    });
    const needed = Math.max(2, limits.sessions);
    if (rated.length < needed) return { lacks: 'sessions', amount: needed };
    return rated.flatMap(({ subject, at, output, rate }, own) => {
      if (output < limits.output) return [];
      const baseline = median(rated.filter((_, other) => other !== own).map((other) => other.rate));
      const ratio = rate / baseline;
      return ratio > limits.ratio ? { subject, at, measured: { perRequest: rate, baseline, ratio } } : [];
    });
  },
});

export const C2 = diagnostic({
  severity: 'medium',
  confidence: 'likely',
  limits: { growth: 10, cachedPercent: 30, replies: 8 },
  remedies: ['fresh-session', 'stable-prefix'],
  run(visits, limits) {
    if (tokensOf(visits) === 0) return { lacks: 'usage' };
    return visits.flatMap((visit) => {
      const at = usageOf(visit);
      const inputs = at.map(({ input, cached }) => input + cached);
      const [firstInput = 0, lastInput = 0] = [inputs[0], inputs.at(-1)];
      const cachedPercent = (100 * sum(at, ({ cached }) => cached)) / sum(inputs, Number);
      const hasGrown =
        at.length >= limits.replies && firstInput > 0 && lastInput > limits.growth * firstInput;
      return hasGrown && cachedPercent < limits.cachedPercent
        ? { subject: visit.title, at, measured: { firstInput, lastInput, cachedPercent } }
        : [];
    });
  },
});

export const C3 = diagnostic({
  severity: 'low',
  confidence: 'certain',
  limits: { messages: 200 },
  remedies: ['fresh-session', 'remember'],
  run: (visits, limits) =>
    visits
      .filter(({ messages }) => messages.length > limits.messages)
      .map(({ title, messages }) => ({
        subject: title,
        at: messages,
        measured: { messages: messages.length },
      })),
});

export const C5 = diagnostic({
  severity: 'medium',
  confidence: 'certain',
  limits: { compactions: 3 },
  remedies: ['fresh-session', 'smaller-reads'],
  run: (visits, limits) =>
    visits.flatMap((visit) => {
      const at = eventsOf([visit], 'compaction');
      const prunes = at.filter(({ isPrune }) => isPrune).length;
      const measured = {
        summaries: at.length - prunes,
        prunes,
        freed: sum(at, ({ freed }) => freed) || undefined,
      };
      return at.length >= limits.compactions ? { subject: visit.title, at, measured } : [];
    }),
});

export const C6 = diagnostic({
  severity: 'low',
  confidence: 'likely',
  limits: { characters: 20_000, uncalled: 5 },
  remedies: ['fewer-tools', 'stable-prefix'],
  run(visits, limits) {
    const offers = eventsOf(visits, 'tools').filter(({ size }) => size !== undefined);
    if (offers.length === 0) return { lacks: 'tools' };
    const called = new Set(visits.flatMap(({ calls }) => calls.map(({ name }) => name)));
    const idle = [...new Set(offers.flatMap(({ names }) => names))].filter((name) => !called.has(name));
    const characters = median(offers.map(({ size }) => size!));
    if (characters < limits.characters && idle.length < limits.uncalled) return [];
    const estimated = { perRequest: characters / CHARACTERS_PER_TOKEN };
    return [
      {
        subject: idle.join(', '),
        at: offers.slice(-1),
        measured: { characters, uncalled: idle.length },
        estimated,
      },
    ];
  },
});

export const C7 = diagnostic({
  severity: 'medium',
  confidence: 'likely',
  limits: { injections: 20, characters: 100_000 },
  remedies: ['less-context', 'fresh-session'],
  run: (visits, limits) =>
    visits.flatMap((visit) => {
      const at = eventsOf([visit], 'injected');
      const characters = sum(at, ({ size }) => size);
      if (at.length < limits.injections || characters < limits.characters) return [];
      const estimated = { tokens: characters / CHARACTERS_PER_TOKEN };
      return { subject: visit.title, at, measured: { times: at.length, characters }, estimated };
    }),
});

export const A4 = diagnostic({
  severity: 'low',
  confidence: 'certain',
  limits: { percent: 40 },
  remedies: ['delegate-less', 'lower-effort'],
  run(visits, limits) {
    if (tokensOf(visits) === 0) return { lacks: 'usage' };
    const delegated = visits.filter(({ subagent }) => subagent);
    const measured = { tokens: tokensOf(delegated), percent: (100 * tokensOf(delegated)) / tokensOf(visits) };
    return measured.percent > limits.percent
      ? [{ subject: '', at: eventsOf(delegated, 'usage'), measured }]
      : [];
  },
});

export const A5 = diagnostic({
  severity: 'low',
  confidence: 'certain',
  limits: { calls: 20 },
  remedies: ['fewer-side-calls', 'remember'],
  run(visits, limits) {
    const at = eventsOf(visits, 'side-call');
    const estimated = { mostTokens: sum(at, ({ mostTokens }) => mostTokens) || undefined };
    return at.length >= limits.calls ? [{ subject: '', at, measured: { times: at.length }, estimated }] : [];
  },
});
