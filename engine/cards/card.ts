/** The meaning of a card's fields. */
import { localDay, parseDay, whyNoDay } from '../text/dates';
import {
  asBoolean,
  asFields,
  asKeyword,
  asList,
  asNumber,
  asText,
  asTexts,
  field,
  sameKey,
  type FieldValue,
  type Fields,
} from './field-value';
import { readFrontMatter, type Problem } from './frontmatter';

/** From least to most trusted. */
export const LEVELS = ['single-source', 'cross-referenced', 'user-confirmed'] as const;
export type Level = (typeof LEVELS)[number];

export interface Card {
  id: string;
  type: string;
  status: string;
  topic: string;
  operator: string;
  difficulty: string;
  /** These three hold wikilinks. */
  source: string;
  dependsOn: string;
  reviewBecause: string;
  earlierStatus: string;
  /** Days as YYYY-MM-DD, or empty. */
  created: string;
  validFrom: string;
  validTo: string;
  duplicateOf: string;
  supersededBy: string;
  boundary: string;
  verified: Level;
  successRate: number | null;
  /** The count written on the card. Later uses are in the log. */
  uses: number;
  harmed: number;
  gain: number;
  needsReview: boolean;
  pinned: boolean;
  /** From 0 to 1. */
  importance: number;
  lastReminded: string;
  remindOn: string;
  /** Local start of the day of the last update or use. */
  updated: number | null;
}

const HOOK_TEXT = ['operator', 'pattern', 'techniques', 'applications', 'heuristics', 'quantity'];

/** The hook's value, else the top-level one, where strategy cards keep theirs. */
export function hooked(fields: Fields, key: string): FieldValue {
  return field(asFields(field(fields, 'hook')), key) ?? field(fields, key);
}

function dayOf(value: FieldValue): string {
  const day = parseDay(asText(value));
  return day === null ? '' : localDay(day);
}

const DAY_FIELDS = ['created', 'updated', 'valid_from', 'valid_to', 'remind_on'];

/** Dates that count as absent. A word such as "never" is meant to. */
export function dateProblems(text: string): Problem[] {
  const { entries, fields } = readFrontMatter(text);
  return entries.flatMap(({ key, head }) => {
    const typed = DAY_FIELDS.some((name) => sameKey(key, name)) ? asText(field(fields, key)) : '';
    if (!/\d/.test(typed) || parseDay(typed) !== null) return [];
    return { line: head.number, message: `${whyNoDay(typed)}. Write it year first` };
  });
}

function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

export function readCard(fields: Fields, pathInRoot: string): Card {
  const needsReview = asBoolean(hooked(fields, 'needs_review')) ?? false;
  const harmed = Math.max(0, asNumber(hooked(fields, 'harmed')) ?? 0);
  const verified = LEVELS.find((level) => level === asKeyword(hooked(fields, 'verified'))) ?? LEVELS[0];
  const rate = asNumber(hooked(fields, 'success_rate'));
  // The latest verdict decides, so a card that was once wrong can recover.
  let gain = Math.sign(asNumber(hooked(fields, 'gain')) ?? 0);
  if (harmed > 0) gain = -1;
  if (asKeyword(hooked(fields, 'verified_by')) === 'user') gain = 1;
  if (needsReview) gain = -1;
  const pinned = asBoolean(field(fields, 'pinned')) ?? false;
  const boundaries = [fields, asFields(field(fields, 'hook'))].flatMap((holder) =>
    asTexts(field(holder, 'not_applicable_when')),
  );
  return {
    id: asText(field(fields, 'id')) || pathInRoot,
    type: asKeyword(field(fields, 'type')),
    status: asKeyword(field(fields, 'status')) || 'active',
    topic: asText(field(fields, 'topic')),
    operator: asKeyword(hooked(fields, 'operator')),
    difficulty: asKeyword(field(fields, 'difficulty')),
    source: asText(field(fields, 'source')),
    dependsOn: asText(field(fields, 'depends_on')),
    reviewBecause: asText(field(fields, 'review_because')),
    earlierStatus: asKeyword(field(fields, 'earlier_status')),
    created: dayOf(field(fields, 'created')),
    validFrom: dayOf(field(fields, 'valid_from')),
    validTo: dayOf(field(fields, 'valid_to')),
    duplicateOf: asText(field(fields, 'duplicate_of') || null),
    supersededBy: asText(field(fields, 'superseded_by')),
    boundary: [...new Set(boundaries)].join('; '),
    verified,
    successRate: rate === null ? null : clamp(rate, 0, 1),
    uses: Math.max(0, Math.round(asNumber(hooked(fields, 'uses')) ?? 0)),
    harmed,
    gain,
    needsReview,
    pinned,
    importance: pinned ? 1 : importanceOf(fields, verified),
    lastReminded: dayOf(field(fields, 'last_reminded')),
    remindOn: dayOf(field(fields, 'remind_on')),
    updated: parseDay(asText(field(fields, 'updated'))) ?? parseDay(asText(hooked(fields, 'last_used'))),
  };
}

/** As stated, on a scale of 1 or of 10 or in a word; else by what sort of card it is. */
function importanceOf(fields: Fields, verified: Level): number {
  const stated = hooked(fields, 'importance');
  const number = asNumber(stated) ?? { high: 0.9, medium: 0.5, low: 0.2 }[asKeyword(stated)];
  if (typeof number === 'number') return clamp(number > 1 ? number / 10 : number, 0, 1);
  if (['instruction', 'preference'].includes(asKeyword(field(fields, 'type')))) return 0.8;
  return verified === 'user-confirmed' ? 0.7 : 0.5;
}

/** Replaced cards stay on disk and in the browser, but are never recalled. */
export function isRetired(card: Card): boolean {
  return card.status === 'superseded' || card.status === 'retracted' || card.duplicateOf !== '';
}

/** As opposed to being in doubt only because something that it rests on fell. */
export function isCalledWrong({ needsReview, reviewBecause }: Card): boolean {
  return needsReview && reviewBecause === '';
}

/** The user has confirmed or pinned it, so a model changes it only with their consent. */
export function isVouchedFor(card: Card | undefined): boolean {
  return card?.verified === 'user-confirmed' || card?.pinned === true;
}

export function hookTexts(fields: Fields): string[] {
  const hook = asFields(field(fields, 'hook'));
  return [...HOOK_TEXT.flatMap((key) => asTexts(field(hook, key))), ...asTexts(field(fields, 'topic'))];
}

export interface Strategy {
  difficulty: string;
  problemType: string;
  domain: string[];
  moves: string[];
  /** What to look up next, over all moves. */
  retrieve: string[];
  abstraction: { concrete: string; principle: string; generalize: string };
  prefer: string[];
  avoid: string[];
}

export function readStrategy(fields: Fields): Strategy {
  const listed = field(fields, 'strategies');
  const steps = Array.isArray(listed) ? listed : [listed];
  const abstraction = field(fields, 'abstraction');
  const level = (key: string): string => asText(field(asFields(abstraction), key));
  const guidance = (key: string): string[] =>
    asList(field(asFields(field(fields, 'decision_guidance')), key) ?? field(fields, key), /[;；]/);
  return {
    difficulty: asText(field(fields, 'difficulty')),
    problemType: asText(field(fields, 'problem_type')),
    domain: asList(field(fields, 'domain')),
    moves: steps.flatMap((step) => asTexts(typeof step === 'string' ? step : field(asFields(step), 'move'))),
    retrieve: [...new Set(steps.flatMap((step) => asList(field(asFields(step), 'retrieve'))))],
    abstraction: {
      concrete: level('concrete'),
      principle: typeof abstraction === 'string' ? abstraction : level('principle'),
      generalize: level('generalize'),
    },
    prefer: guidance('prefer'),
    avoid: guidance('avoid'),
  };
}

/** The words by which a strategy is found. */
export function strategyTexts({ difficulty, problemType, domain, moves, abstraction }: Strategy): string[] {
  return [difficulty, problemType, ...domain, ...moves, ...Object.values(abstraction)].filter(Boolean);
}
