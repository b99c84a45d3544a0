/** What the learner does not yet see. A model may record one; only the learner resolves it. */
import { readDocument, statementOf } from '../../cards/document';
import { setFields } from '../../cards/frontmatter-edit';
import { isInUse } from '../../cards/in-use';
import { LemmaError } from '../../errors';
import { withStatement } from '../../store/correct';
import type { Actor } from '../../store/history';
import { cleanText, cleanTitle } from '../../store/new-card';
import { planRemember, type Remembered } from '../../store/remember';
import type { Receipt } from '../../store/store';
import { localDay } from '../../text/dates';
import type { Vault } from '../../vault';
import { isResolved } from '../review/items';
import { conceptIndex } from './concept-index';
import { placeQuote } from './quotes';

export interface NewPoint {
  /** What is unclear, best put as a question. */
  title: string;
  concept?: string;
  /** The note, or the turn of a conversation, where it arose. */
  source?: string;
  quote?: string;
}

export function recordStickingPoint(
  vault: Vault,
  { title, concept, source, quote = '' }: NewPoint,
  actor: Actor,
): Promise<Receipt & Remembered> {
  return vault.store.commit('remember', actor, async (draft) => {
    if (!source && quote !== '')
      throw new LemmaError(
        'missing_source',
        'Say which note or conversation the quotation is from, as `source`.',
      );
    const name = concept?.trim() && cleanTitle(concept);
    const topic = name ? (conceptIndex(vault).named(name)?.name ?? name) : undefined;
    const origin = source ? await placeQuote(vault, source, quote) : {};
    return planRemember(
      vault,
      draft,
      { type: 'sticking-point', title, text: title, topic, ...origin },
      actor,
      actor === 'user',
    );
  });
}

/** `answer` is what made it clear. It becomes the back of the card, which goes into review. */
export function resolveStickingPoint(vault: Vault, typed: string, answer: string): Promise<Receipt> {
  return vault.store.commit('resolve', 'user', async (draft) => {
    const path = await vault.layout.admit(typed);
    const before = await draft.require(path);
    await vault.catalog.update([path]);
    const entry = vault.catalog.index.get(path);
    if (entry?.kind !== 'sticking-point' || !isInUse(entry) || isResolved(entry))
      throw new LemmaError('not_a_card', `${path} is not an open sticking point.`, { path });
    const said = statementOf(readDocument(path, before));
    const text = [said === entry.title ? '' : said, cleanText('answer', answer)].filter(Boolean).join('\n\n');
    // A leading heading would be taken for the card's title.
    const answered = withStatement(before, path, text.replace(/^# /, '## '), undefined);
    const after = setFields(
      answered,
      [
        [['status'], 'resolved'],
        [['updated'], localDay(draft.now)],
      ],
      path,
    );
    await vault.erasures.allow(draft, path, after);
    await draft.write(path, after);
    return { path, message: `Resolved "${entry.title}". It will come up for review.` };
  });
}
