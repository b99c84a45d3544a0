/** Runs every diagnostic over the sessions, and deals out the remedies. */
import { groupBy } from '../../group-by';
import { LemmaError } from '../../errors';
import { A4, A5, C1, C2, C3, C5, C6, C7 } from './cost';
import { SEVERITIES, type Diagnostic, type Hit, type Lacking } from './diagnostic';
import { A1, A2, K1, K2, N3, N4 } from './friction';
import { A3, E1, E2, E3, E4, E5, N1, N2 } from './tool-use';
import type { Visit } from './visit';
import { DIAGNOSIS_WORDS, FIGURE_WORDS, LACK_WORDS, REMEDY_WORDS } from './wording';
import type { DiagnosticId, FigureName, RemedyId } from './wording';

const DIAGNOSTICS: Record<DiagnosticId, Diagnostic> = {
  C1,
  C2,
  C3,
  C5,
  C6,
  C7,
  E1,
  E2,
  E3,
  E4,
  E5,
  N1,
  N2,
  N3,
  N4,
  A1,
  A2,
  A3,
  A4,
  A5,
  K1,
  K2,
};
/** The rest have nothing to go on in a session that was saved without its events. */
const NEED_ONLY_MESSAGES: DiagnosticId[] = ['C3', 'K1'];
const MOST_REMEDIES = 8;
const MOST_PLACES = 10;

export interface Place {
  path: string;
  /** `file#L10-L20`, in the log's decompressed text. */
  locator: string;
  /** The lines in that range that are the evidence. */
  lines: number[];
}

export interface Figure {
  name: FigureName;
  value: number;
  basis: 'measured' | 'estimated';
}

export interface Diagnosis
  extends Pick<Diagnostic, 'severity' | 'confidence'>, Pick<Hit, 'subject' | 'card'> {
  check: DiagnosticId;
  /** Of the latest place. */
  path: string;
  locator: string;
  message: string;
  figures: Figure[];
  /** Newest first. */
  places: Place[];
  placesOmitted: number;
  remedy: string;
  remedies: RemedyId[];
}

export interface CheckOutcome extends Partial<Lacking> {
  check: DiagnosticId;
  state: 'found' | 'clear' | 'no-data';
  reason?: string;
  thresholds: Record<string, number>;
}

export interface Diagnosed {
  findings: Diagnosis[];
  checks: CheckOutcome[];
  prescriptions: { id: RemedyId; check: DiagnosticId; action: string; risk: string; verify: string }[];
  prescriptionsOmitted: number;
}

/** Each override reads `E1.failures=5`. */
export function thresholdsWith(overrides: readonly string[]): Map<string, Record<string, number>> {
  const thresholds = new Map(
    Object.entries(DIAGNOSTICS).map(([check, { limits }]) => [check, { ...limits }]),
  );
  for (const override of overrides) {
    const [, check = '', name = '', value] = /^(\w+)\.(\w+)=(\d*\.?\d+)$/.exec(override.trim()) ?? [];
    const limits = thresholds.get(check.toUpperCase());
    if (!limits || !Object.hasOwn(limits, name) || !(Number(value) > 0)) {
      const known = [...thresholds].flatMap(([id, own]) => Object.keys(own).map((key) => `${id}.${key}`));
      throw new LemmaError(
        'bad_request',
        `"${override}" is not NAME=NUMBER, above 0. The names are ${known.join(', ')}.`,
      );
    }
    limits[name] = Number(value);
  }
  return thresholds;
}

function figuresOf(hit: Hit): Figure[] {
  return (['measured', 'estimated'] as const).flatMap((basis) =>
    Object.entries<number | undefined>(hit[basis] ?? {}).flatMap(([name, value]) =>
      value === undefined
        ? []
        : {
            name: name as FigureName,
            value: value < 100 ? Math.round(value * 10) / 10 : Math.round(value),
            basis,
          },
    ),
  );
}

export function figuresText(
  figures: readonly Figure[],
  words: typeof FIGURE_WORDS,
  bases: Record<Figure['basis'], string>,
): string {
  return [...groupBy(figures, ({ basis }) => basis)]
    .map(([basis, own]) => bases[basis] + own.map(({ name, value }) => `${value} ${words[name]}`).join(', '))
    .join(' · ');
}

export const BASIS_WORDS = { measured: 'Measured: ', estimated: 'Estimated: ' };

function toDiagnosis(check: DiagnosticId, hit: Hit): Diagnosis {
  const { severity, confidence, remedies } = DIAGNOSTICS[check];
  const { subject, card } = hit;
  const places = [...groupBy(hit.at, ({ path }) => path)].reverse().map(([path, own]) => {
    const lines = [...new Set(own.map(({ line }) => line))].sort((a, b) => a - b);
    return { path, locator: `${path}#L${lines[0]}-L${lines.at(-1)}`, lines };
  });
  const figures = figuresOf(hit);
  return {
    check,
    path: places[0]!.path,
    locator: places[0]!.locator,
    severity,
    confidence,
    message: `${DIAGNOSIS_WORDS[check]}${subject && `: ${subject}`}. ${figuresText(figures, FIGURE_WORDS, BASIS_WORDS)}.`,
    subject,
    figures,
    places: places.slice(0, MOST_PLACES),
    placesOmitted: Math.max(0, places.length - MOST_PLACES),
    remedy: REMEDY_WORDS[remedies[0]][0],
    remedies,
    card,
  };
}

/** First choices and second choices take half the slots in turn, so that neither crowds the other out. */
function prescribe(
  findings: readonly Diagnosis[],
): Pick<Diagnosed, 'prescriptions' | 'prescriptionsOmitted'> {
  const dealt = new Map<RemedyId, DiagnosticId>();
  for (const share of [Math.ceil(MOST_REMEDIES / 2), Infinity]) {
    for (const choice of [0, 1]) {
      const most = dealt.size + share;
      for (const { check, remedies } of findings)
        if (dealt.size < most && !dealt.has(remedies[choice]!)) dealt.set(remedies[choice]!, check);
    }
  }
  const prescriptions = [...dealt].slice(0, MOST_REMEDIES).map(([id, check]) => {
    const [action, risk, verify] = REMEDY_WORDS[id];
    return { id, check, action, risk, verify };
  });
  return { prescriptions, prescriptionsOmitted: dealt.size - prescriptions.length };
}

export function diagnose(
  sessions: readonly Visit[],
  now: number,
  limits: ReturnType<typeof thresholdsWith>,
): Diagnosed {
  const visits = [...sessions].sort((a, b) => a.startedAt - b.startedAt);
  const hasEvents = visits.some(({ events, calls }) => events.length + calls.length > 0);
  const findings: Diagnosis[] = [];
  const checks = (Object.keys(DIAGNOSTICS) as DiagnosticId[]).map((check): CheckOutcome => {
    const thresholds = limits.get(check)!;
    let found: Hit[] | Lacking = visits.length === 0 ? { lacks: 'sessions', amount: 1 } : { lacks: 'events' };
    if (hasEvents || (visits.length > 0 && NEED_ONLY_MESSAGES.includes(check)))
      found = DIAGNOSTICS[check].run(visits, thresholds, now);
    if (!Array.isArray(found))
      return {
        check,
        state: 'no-data',
        ...found,
        reason: LACK_WORDS[found.lacks](found.amount ?? 0),
        thresholds,
      };
    for (const hit of found) findings.push(toDiagnosis(check, hit));
    return { check, state: found.length > 0 ? 'found' : 'clear', thresholds };
  });
  findings.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  return { findings, checks, ...prescribe(findings) };
}
