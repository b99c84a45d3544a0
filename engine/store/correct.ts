/** Replaces what a card says, given the revision that the caller read. */
import { readDocument, statementSpan } from '../cards/document';
import { field } from '../cards/field-value';
import { setFields, type FieldEdit } from '../cards/frontmatter-edit';
import { isCardKind } from '../cards/layers';
import { changedMeanwhile, erasedBefore, LemmaError } from '../errors';
import { digest, lineEndingOf } from '../files/text-file';
import { placeIn } from '../recall/entry';
import { localDay } from '../text/dates';
import type { Vault } from '../vault';
import type { Draft } from './draft';
import { needsReview } from './feedback';
import type { Actor } from './history';
import { relabelIndexLine } from './index-lines';
import { cleanText, cleanTitle } from './new-card';
import { isProtected, permit, policyOf, propose } from './proposal';
import type { Outcome, Receipt } from './store';

export interface Correction {
  path: string;
  expect: string;
  /** The new statement. Text that begins with a `#` heading replaces the whole body. */
  text: string;
  title?: string;
}

export type Corrected = { outcome: 'corrected' | 'proposed' | 'unchanged' };

export function correct(vault: Vault, correction: Correction, actor: Actor): Promise<Receipt & Corrected> {
  return vault.store.commit('correct', actor, (draft) =>
    planCorrection(vault, draft, correction, actor === 'user'),
  );
}

export async function planCorrection(
  vault: Vault,
  draft: Draft,
  correction: Correction,
  isApproved: boolean,
): Promise<Outcome & Corrected> {
  const { layout } = vault;
  const text = cleanText('text', correction.text);
  const title = correction.title === undefined ? undefined : cleanTitle(correction.title);
  const path = await layout.admit(correction.path);
  const before = await draft.require(path);
  const place = placeIn(layout.root, path);
  if (
    !place ||
    place.archived ||
    !(isCardKind(place.kind) || ['profile', 'notation', 'working'].includes(place.kind))
  ) {
    throw new LemmaError(
      'not_a_card',
      `${path} is not a card in use, the profile, the notation or the working notes.`,
      { path },
    );
  }
  if (digest(before) !== correction.expect.trim().toLowerCase()) throw changedMeanwhile(path);

  const document = readDocument(path, before);
  const rewritten = withStatement(before, path, text, title);
  if (rewritten === before) return { path, outcome: 'unchanged', message: `${path} already says this.` };
  if (!isApproved) {
    await vault.refreshMemory();
    if (vault.erasures.hasWords(title ?? document.title, text)) throw erasedBefore();
    const key = policyOf(place.kind, vault.catalog.index.get(path)?.card);
    if (key && (permit(vault, key) === 'ask' || isProtected(vault, path))) {
      return propose(vault, draft, {
        action: 'correct',
        path,
        expect: digest(before),
        title: title ?? document.title,
        text,
      });
    }
  }

  const { fields, title: newTitle } = readDocument(path, rewritten);
  const edits: FieldEdit[] = isCardKind(place.kind) ? [[['updated'], localDay(draft.now)]] : [];
  if (field(fields, 'needs_review') === true) edits.push(...needsReview(fields, false));
  const corrected = setFields(rewritten, edits, path);
  if (isApproved) await vault.erasures.allow(draft, path, corrected);
  await draft.write(path, corrected);
  if (newTitle !== document.title) await relabelIndexLine(draft, layout, place.kind, path, newTitle);
  return { path, outcome: 'corrected', message: `Corrected "${newTitle}".` };
}

/** The fields, the title and the card's own bookkeeping stay. */
export function withStatement(file: string, path: string, text: string, title: string | undefined): string {
  const document = readDocument(path, file);
  const eol = lineEndingOf(file);
  const { start, end } = text.startsWith('# ')
    ? { start: document.bodyStart, end: file.length }
    : statementSpan(document);
  const gap = start > 0 && start === document.bodyStart ? eol : start > 0 ? eol + eol : '';
  const lines = text.replaceAll('\n', eol);
  const stated =
    file.slice(start, end).trim() === lines
      ? file
      : `${file.slice(0, start)}${gap}${lines}${eol}${end < file.length ? eol : ''}${file.slice(end)}`;

  const { headings, fields, title: current } = readDocument(path, stated);
  if (title === undefined || title === current) return stated;
  const heading = headings.find(({ level, text: words }) => level === 1 && words === current);
  const renamed = heading
    ? `${stated.slice(0, heading.start)}# ${title}${stated.slice(heading.end)}`
    : stated;
  return heading && field(fields, 'title') === null
    ? renamed
    : setFields(renamed, [[['title'], title]], path);
}
