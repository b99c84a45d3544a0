/** The user's verdicts on a card, written into its own front matter in the fields that dsh-math-memory uses. */
import { LEVELS, readCard, type Card } from '../cards/card';
import { readDocument } from '../cards/document';
import { asFields, asTexts, field, type FieldValue, type Fields } from '../cards/field-value';
import { frontMatterProblems, setFields, type FieldEdit } from '../cards/frontmatter-edit';
import { isCardKind, type Kind } from '../cards/layers';
import { LemmaError } from '../errors';
import { within } from '../files/paths';
import { digest } from '../files/text-file';
import { boundaryPhrases } from '../recall/boundary';
import { placeIn } from '../recall/entry';
import { checkQuery } from '../recall/query';
import { localDay } from '../text/dates';
import type { Vault } from '../vault';
import { archive, unarchive } from './archive';
import { dismissalKey } from './event-log';
import { changedMeanwhile } from './journal';
import type { Receipt } from './store';

export const FEEDBACK_ACTIONS = ['confirm', 'wrong', 'inapplicable', 'stale', 'archive', 'restore'] as const;
export type FeedbackAction = (typeof FEEDBACK_ACTIONS)[number];

export interface FeedbackOptions {
  /** With `inapplicable`: the question that the card does not fit. It ranks lower for that question alone. */
  query?: string;
  /** With `inapplicable`: a case to add to the card's boundary, in the user's own words. */
  when?: string;
  /** Refuse if the card is no longer at this revision. */
  expect?: string;
}

interface Verdict {
  edits: FieldEdit[];
  message: string;
}

export function giveFeedback(
  vault: Vault,
  typedPath: string,
  action: FeedbackAction,
  options: FeedbackOptions = {},
): Promise<Receipt> {
  const { query = '', when = '', expect } = options;
  const { layout, log } = vault;
  return vault.store.commit(action, 'user', async (draft) => {
    checkQuery(query + when);
    const path = await layout.admit(typedPath);
    const text = await draft.require(path);
    if (expect !== undefined && expect !== digest(text)) throw changedMeanwhile(path);
    const place = placeIn(layout.root, path);
    if (
      !place ||
      !(isCardKind(place.kind) || (place.kind === 'episode' && (action === 'archive' || place.archived)))
    ) {
      const message = `${path} is not a memory card. Feedback is for records, templates, strategies, memos, topics and theorems.`;
      throw new LemmaError('not_a_card', message, { path });
    }
    const { fields, title } = readDocument(path, text);
    if (place.archived) {
      if (action === 'restore') return unarchive(draft, layout.root, place.kind, path, title);
      throw new LemmaError('read_only', `${path} is archived. Restore it first.`, { path });
    }
    if (action === 'archive') return archive(draft, layout.root, place.kind, path, title);

    const card = readCard(fields, within(layout.root, path)!);
    const today = localDay(draft.now);
    const question = action === 'inapplicable' ? dismissalKey(query) : '';
    const { edits, message } = {
      confirm: () => confirm(fields, card),
      wrong: () => wrong(fields, card, today),
      inapplicable: () => inapplicable(fields, card, today, when.trim(), question !== ''),
      stale: () => stale(card),
      restore: () => restore(fields, card, place.kind),
    }[action]();
    const edited = setFields(text, edits, path);
    await draft.write(path, edited);
    if (question !== '') await log.append(draft, 'dismissed', `${card.id}\n${question}`);
    const [problem] = frontMatterProblems(edited);
    const note = problem ? ` Line ${problem.line} is not valid YAML and was left as it is.` : '';
    return { path, message: `"${title}" ${message}${note}` };
  });
}

/** Statistics live in the hook. A twin at the top level, as on strategy cards, is kept in step. */
function inHook(fields: Fields, values: Record<string, FieldValue>): FieldEdit[] {
  return Object.entries(values).flatMap(([key, value]): FieldEdit[] => [
    [['hook', key], value],
    ...(field(fields, key) === null ? [] : [[[key], value] as const]),
  ]);
}

function needsReview(fields: Fields, value: boolean): FieldEdit[] {
  const isInHook = field(asFields(field(fields, 'hook')), 'needs_review') !== null;
  return isInHook ? inHook(fields, { needs_review: value }) : [[['needs_review'], value]];
}

function confirm(fields: Fields, card: Card): Verdict {
  const values = {
    verified: 'user-confirmed',
    verified_by: 'user',
    success_rate: Math.max(card.successRate ?? 0, 0.9),
  };
  const message =
    card.status === 'superseded'
      ? 'is confirmed, but still marked out of date.'
      : 'is confirmed and will rank higher.';
  return { edits: [...inHook(fields, values), ...needsReview(fields, false)], message };
}

function wrong(fields: Fields, card: Card, today: string): Verdict {
  const values: Record<string, FieldValue> = {
    verified: LEVELS[Math.max(0, LEVELS.indexOf(card.verified) - 1)]!,
  };
  if (card.verified === 'user-confirmed' || card.gain > 0) values.verified_by = 'none';
  if (card.successRate !== null)
    values.success_rate = Math.min(0.35, Math.max(0.05, Math.round(card.successRate * 50) / 100));
  values.harmed = card.harmed + 1;
  return {
    edits: [...inHook(fields, values), [['last_wrong'], today], ...needsReview(fields, true)],
    message: 'is marked wrong and ranks lower until you confirm it.',
  };
}

/** The boundary takes only the user's own words: those of the query are what make the card right elsewhere. */
function inapplicable(
  fields: Fields,
  card: Card,
  today: string,
  when: string,
  hasQuestion: boolean,
): Verdict {
  const edits: FieldEdit[] = [[['last_not_applicable'], today]];
  if (when === '') {
    const effect = hasQuestion
      ? 'ranks lower for that question, and as before for all others.'
      : 'is noted as not applicable this time. Its rank is unchanged.';
    return { edits, message: effect };
  }
  const phrases = boundaryPhrases(when);
  if (phrases.length === 0)
    throw new LemmaError('bad_request', `"${when}" is too short to name a case. Use a word or phrase.`);
  const known = boundaryPhrases(card.boundary);
  if (phrases.some((phrase) => !known.includes(phrase))) {
    const key = 'not_applicable_when';
    const [top, hooked] = [field(fields, key), field(asFields(field(fields, 'hook')), key)];
    const old = top ?? hooked;
    const joined = [...asTexts(old), when].join(/\p{sc=Han}/u.test(when) ? '、' : '; ');
    edits.push([
      top === null && hooked !== null ? ['hook', key] : [key],
      Array.isArray(old) ? [...old, when] : joined,
    ]);
  }
  return { edits, message: `will be set aside when a question mentions: ${phrases.join('; ')}.` };
}

function stale({ status }: Card): Verdict {
  // Restoring must not turn an unproven strategy into a proven one.
  const earlier: FieldEdit[] = ['active', 'superseded'].includes(status)
    ? []
    : [[['earlier_status'], status]];
  return {
    edits: [[['status'], 'superseded'], ...earlier],
    message: 'is marked out of date and will not be recalled.',
  };
}

function restore(fields: Fields, { status, duplicateOf }: Card, kind: Kind): Verdict {
  const edits: FieldEdit[] = [];
  if (status === 'superseded')
    edits.push([['status'], field(fields, 'earlier_status') ?? (kind === 'memo' ? 'inbox' : 'active')]);
  if (duplicateOf !== '') edits.push([['duplicate_of'], '']);
  return { edits, message: edits.length > 0 ? 'is back in recall.' : 'was in recall already.' };
}
