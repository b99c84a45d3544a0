/** Recording how a move went on a problem, and what follows from that. */
import { readCard } from '../../cards/card';
import { readFrontMatter } from '../../cards/frontmatter';
import { isInUse } from '../../cards/in-use';
import { entryNamed } from '../../cards/look-up';
import { idFingerprint } from '../../erasure/fingerprints';
import { badInput, erasedBefore, LemmaError } from '../../errors';
import { splitTurn, stemOf } from '../../files/paths';
import type { Entry } from '../../recall/entry';
import type { Draft } from '../../store/draft';
import type { Actor } from '../../store/history';
import { cleanTitle } from '../../store/new-card';
import { PROPOSAL_FOLDER } from '../../store/proposal-file';
import type { Receipt } from '../../store/store';
import { localDay } from '../../text/dates';
import { bareWords } from '../../text/words';
import type { Vault } from '../../vault';
import { proposeIfProven, sourceKey } from './new-strategy';
import { sealProblem } from './problem';
import { meritOf, type Merit } from './promotion';
import {
  attemptsWith,
  idOfMove,
  OUTCOMES,
  recordFrom,
  type AttemptData,
  type AttemptOutcome,
  type MoveRecord,
} from './record';
import { suggestApproach, type Suggestion } from './suggest';
import { nextMoveWords, OUTCOME_WORDS } from './wording';

export interface AttemptRequest {
  /** The words that the strategies were looked up by. */
  problem: string;
  /** A strategy card's path or title, or the name of a move that has no card. */
  move: string;
  outcome: AttemptOutcome;
  /** The note or conversation in which it was tried. */
  source?: string;
}

export interface Recorded {
  outcome: AttemptOutcome;
  title: string;
  record: MoveRecord;
  /** What the outcome did to the card. `cite`: it lacks only a source to be promoted. */
  effect: Merit['due'];
  /** The id of the proposal that this attempt led to. */
  proposal?: string;
  /** After a move that did not work. */
  next: Suggestion | null;
}

const EFFECT_WORDS = {
  promote: 'It has earned its place and is no longer a candidate.',
  demote: 'It keeps failing, so it is a candidate again.',
  cite: 'It will be promoted once its card names a source.',
};

/** A model's report steers the next move and can lead to a proposal. It changes no card, rate or rank. */
export async function recordAttempt(
  vault: Vault,
  { problem, move, outcome, source }: AttemptRequest,
  actor: Actor,
): Promise<Receipt & Recorded> {
  if (!OUTCOMES.includes(outcome))
    throw new LemmaError('bad_request', `The outcome must be one of ${OUTCOMES.join(', ')}.`);
  const { log, layout } = vault;
  const receipt = await vault.store.commit('attempt', actor, async (draft) => {
    await vault.refreshMemory({ kinds: ['strategy', 'episode'] });
    const data: AttemptData = { outcome, actor, problem: sealProblem(log, problem) };
    if (source?.trim()) data.source = log.seal(sourceKey(await sourceAt(vault, source)));
    const entry = await strategyNamed(vault, move);
    const title = entry?.title ?? cleanTitle(move);
    const id = entry?.card!.id ?? idOfMove(title);
    const isErased = !entry && vault.erasures.has(idFingerprint(id));
    if (isErased && actor === 'model') throw erasedBefore();

    const attempts = [
      ...attemptsWith(log, id),
      { ...data, move: id, day: localDay(draft.now), order: Infinity },
    ];
    await log.append(draft, 'attempted', id, { data });
    const record = recordFrom(attempts);
    const effect =
      entry && actor === 'user' ? await settleStatus(vault, draft, entry, record, outcome) : null;
    const proposal =
      !entry && !isErased && outcome === 'worked'
        ? await proposeIfProven(vault, draft, title, problem, attempts)
        : undefined;
    const message = [
      `Recorded that "${title}" ${OUTCOME_WORDS[outcome]}${actor === 'model' ? ', as your report' : ''}.`,
      !entry && !proposal && 'No strategy card has that name, so it counts as a move of its own.',
      effect && EFFECT_WORDS[effect],
      proposal && 'It has worked on three separate occasions, so it is proposed as a strategy in the inbox.',
    ];
    const path = entry?.path ?? (proposal ? layout.inRoot(PROPOSAL_FOLDER, `${proposal}.md`) : '');
    return { path, message: message.filter(Boolean).join(' '), outcome, title, record, effect, proposal };
  });
  if (outcome === 'worked') return { ...receipt, next: null };
  const suggested = await suggestApproach(vault, { query: problem });
  const message = `${receipt.message} ${nextMoveWords(suggested) ?? ''}`.trim();
  return { ...receipt, message, next: suggested.next };
}

async function sourceAt(vault: Vault, typed: string): Promise<Entry> {
  const { file } = splitTurn(typed);
  const entry = await entryNamed(vault, file);
  if (entry) return entry;
  throw new LemmaError('missing_source', `There is no note or conversation ${file}.`, { path: file });
}

/** `undefined` for a move that has no card. What looks like a path must be a card, so that a slip starts no record. */
async function strategyNamed(vault: Vault, typed: string): Promise<Entry | undefined> {
  let entry: Entry | undefined;
  if (/\.md$|^\[\[.*\]\]$/i.test(typed.trim())) {
    entry = await entryNamed(vault, typed);
    if (entry?.kind !== 'strategy')
      throw new LemmaError('not_a_card', `${typed} is not a strategy card.`, { path: typed });
  } else {
    const title = cleanTitle(typed);
    const [name, id] = [bareWords(title), idOfMove(title)];
    if (name === '') throw badInput('no_move', 'Name the move in words.');
    const named = vault.catalog.index
      .all()
      .filter(
        ({ kind, card, title: own, aliases = [], path }) =>
          kind === 'strategy' &&
          (card!.id === id ||
            [own, ...aliases, stemOf(path), path.slice(0, -3)].some((one) => bareWords(one) === name)),
      );
    entry = named.find(isInUse) ?? named[0];
  }
  if (!entry || isInUse(entry)) return entry;
  throw new LemmaError('read_only', `${entry.path} is archived or out of date. Restore it first.`, {
    path: entry.path,
  });
}

/** A failure never promotes and a success never demotes, whatever the totals say. */
async function settleStatus(
  { log }: Vault,
  draft: Draft,
  { path, card: indexed }: Entry,
  record: MoveRecord,
  outcome: AttemptOutcome,
): Promise<Merit['due']> {
  const text = await draft.require(path);
  const card = readCard(readFrontMatter(text).fields, indexed!.id);
  const { due } = meritOf(card, log.usesOf(card, path), record);
  if (due === null || outcome !== (due === 'demote' ? 'failed' : 'worked')) return null;
  if (due !== 'cite') await draft.setFields(path, [[['status'], due === 'promote' ? 'active' : 'candidate']]);
  return due;
}
