/** The user's verdicts on a card, written into its own front matter in the fields that dsh-math-memory uses. */
import { LEVELS, readCard, type Card } from '../cards/card';
import { readDocument } from '../cards/document';
import { asFields, asTexts, field, type FieldValue, type Fields } from '../cards/field-value';
import { frontMatterProblems, setFields, type FieldEdit } from '../cards/frontmatter-edit';
import { CARD_FOLDERS, isCardKind, type Kind } from '../cards/layers';
import { show } from '../cards/show';
import { forget } from '../erasure/forget';
import { badInput, changedMeanwhile, LemmaError } from '../errors';
import { within } from '../files/paths';
import { digest } from '../files/text-file';
import { boundaryPhrases } from '../recall/boundary';
import { placeIn } from '../recall/entry';
import { checkQuery } from '../recall/query';
import { localDay } from '../text/dates';
import { bareWords } from '../text/words';
import type { Vault } from '../vault';
import { unarchive } from './archive';
import { cascadeWords, liftDoubt, retire, spreadDoubt, type Cascade } from './lineage';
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
): Promise<Receipt & Partial<Cascade>> {
  const { query = '', when = '', expect } = options;
  const { layout, log } = vault;
  if (action === 'archive') return archiveOne(vault, typedPath, expect);
  return vault.store.commit(action, 'user', async (draft) => {
    checkQuery(query + when);
    const path = await layout.admit(typedPath);
    const text = await draft.require(path);
    if (expect !== undefined && expect !== digest(text)) throw changedMeanwhile(path);
    const place = placeIn(layout.root, path);
    if (!place || !(isCardKind(place.kind) || place.archived)) {
      const message = `${path} is not a memory card. Feedback is for these kinds: ${Object.keys(CARD_FOLDERS).join(', ')}.`;
      throw new LemmaError('not_a_card', message, { path });
    }
    await vault.refreshMemory({ clicked: [path] });
    const { fields, title } = readDocument(path, text);
    if (place.archived) {
      if (action !== 'restore')
        throw new LemmaError('read_only', `${path} is archived. Restore it first.`, { path });
      await liftDoubt(vault, draft, path);
      return {
        path: await unarchive(vault, draft, place.kind, path, title),
        message: `"${title}" is back in recall.`,
      };
    }

    const card = readCard(fields, within(layout.root, path)!);
    const today = localDay(draft.now);
    const question = action === 'inapplicable' ? bareWords(query) : '';
    const { edits, message } = {
      confirm: () => confirm(fields, card),
      wrong: () => wrong(fields, card, today),
      inapplicable: () => inapplicable(fields, card, today, when.trim(), question !== ''),
      stale: () => stale(card),
      restore: () => restore(card, place.kind),
    }[action]();
    const edited = setFields(text, edits, path);
    await draft.write(path, edited);
    if (question !== '') await log.append(draft, 'dismissed', `${card.id}\n${question}`);
    if (action === 'confirm' || action === 'restore') await liftDoubt(vault, draft, path);
    const cascade =
      action === 'wrong' || action === 'stale' ? await spreadDoubt(vault, draft, [path], false) : null;
    const [problem] = frontMatterProblems(edited);
    const note = problem ? ` Line ${problem.line} is not valid YAML and was left as it is.` : '';
    return {
      path,
      message: `"${title}" ${message}${note}${cascade ? cascadeWords(cascade) : ''}`,
      ...cascade,
    };
  });
}

/** The same operation as forgetting, for one file. */
async function archiveOne(vault: Vault, typedPath: string, expect: string | undefined): Promise<Receipt> {
  const { path, revision, archived, fields } = await show(vault, typedPath);
  if (expect !== undefined && expect !== revision) throw changedMeanwhile(path);
  if (archived) throw new LemmaError('read_only', `${path} is archived already.`, { path });
  if (readCard(fields, path).pinned)
    throw new LemmaError('pinned', `${path} is pinned, so it was skipped. Unpin it first.`, { path });
  return forget(vault, { paths: [path] });
}

/** Statistics live in the hook. A twin at the top level, as on strategy cards, is kept in step. */
export function inHook(fields: Fields, values: Record<string, FieldValue>): FieldEdit[] {
  return Object.entries(values).flatMap(([key, value]): FieldEdit[] => [
    [['hook', key], value],
    ...(field(fields, key) === null ? [] : [[[key], value] as const]),
  ]);
}

/** The card's own verdict takes the place of any doubt that it had from another. */
export function needsReview(fields: Fields, value: boolean): FieldEdit[] {
  const isInHook = field(asFields(field(fields, 'hook')), 'needs_review') !== null;
  const cause: FieldEdit[] =
    asTexts(field(fields, 'review_because')).length > 0 ? [[['review_because'], []]] : [];
  return [
    ...(isInHook ? inHook(fields, { needs_review: value }) : [[['needs_review'], value] as const]),
    ...cause,
  ];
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
    throw badInput('short_case', `"${when}" is too short to name a case. Use a word or phrase.`);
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
  return { edits: retire(status, 'superseded'), message: 'is marked out of date and will not be recalled.' };
}

function restore({ status, earlierStatus, duplicateOf }: Card, kind: Kind): Verdict {
  const edits: FieldEdit[] = [];
  if (status === 'superseded' || status === 'retracted')
    edits.push([['status'], earlierStatus || (kind === 'memo' ? 'inbox' : 'active')]);
  if (duplicateOf !== '') edits.push([['duplicate_of'], '']);
  return { edits, message: edits.length > 0 ? 'is back in recall.' : 'was in recall already.' };
}
