/** The shape of a diagnostic: a pure function of the sessions and its thresholds. */
import type { Located, Visit } from './visit';
import type { FigureName, Lack, RemedyId } from './wording';

export interface Hit {
  /** What it is about, in the log's own words. */
  subject: string;
  at: readonly Located[];
  measured: Partial<Record<FigureName, number>>;
  estimated?: Partial<Record<FigureName, number>>;
  /** A card that would save asking again. */
  card?: { title: string; text: string };
}

export interface Lacking {
  lacks: Lack;
  /** The sessions needed, or the days to wait. */
  amount?: number;
}

export const SEVERITIES = ['high', 'medium', 'low'] as const;

export interface Diagnostic<Limit extends string = string> {
  severity: (typeof SEVERITIES)[number];
  /** `suspected`: the pattern has innocent explanations. */
  confidence: 'certain' | 'likely' | 'suspected';
  limits: Record<Limit, number>;
  remedies: [first: RemedyId, second: RemedyId];
  /** `visits` are oldest first, and there is at least one. */
  run(visits: readonly Visit[], limits: Record<Limit, number>, now: number): Hit[] | Lacking;
}

/** Lets the names of the limits be inferred. */
export const diagnostic = <Limit extends string>(definition: Diagnostic<Limit>): Diagnostic<Limit> =>
  definition;

export const CHARACTERS_PER_TOKEN = 4;

export function sum<T>(items: readonly T[], amount: (item: T) => number): number {
  return items.reduce((total, item) => total + amount(item), 0);
}

export function median(values: readonly number[]): number {
  const sorted = [...values].sort((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}
