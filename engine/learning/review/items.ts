/** Which cards are in review, and when each is due. */
import { isCalledWrong } from '../../cards/card';
import { isInUse } from '../../cards/in-use';
import { linkGraph } from '../../cards/link-graph';
import type { Entry } from '../../recall/entry';
import { dayNumberAt } from '../../text/dates';
import { findLinks } from '../../text/links';
import type { Vault } from '../../vault';
import { keyOf } from '../study/events';
import type { Progress } from '../study/progress';
import type { StudyLog } from '../study/study-log';

export interface Item {
  entry: Entry;
  key: string;
  progress: Progress | undefined;
  /** A day number. */
  due: number;
  /** Its words have changed since it was last reviewed. */
  isCorrected: boolean;
}

/** What has just clicked is still fresh, and would prove nothing. */
const REST_AFTER_RESOLVING = 2;

export const markOf = ({ wording = 0 }: Entry): string => wording.toString(36);

export function isResolved({ kind, card }: Entry): boolean {
  return kind === 'sticking-point' && card!.status === 'resolved';
}

/** A flashcard with no words of its own shows a note, or one section of it, as it now stands. */
export function noteBehind(vault: Vault, entry: Entry): { note: Entry | undefined; heading: string } | null {
  if (entry.kind !== 'flashcard' || entry.wording !== 0 || entry.card!.source === '') return null;
  const { target = '', heading = '' } = findLinks(entry.card!.source)[0] ?? {};
  return { note: vault.catalog.index.get(linkGraph(vault).resolve(target, entry.path) ?? ''), heading };
}

/** `held` are marked wrong, and must not be learnt by heart until they are corrected. The note of a `lost` one is gone. */
export function itemsInReview(
  vault: Vault,
  log: StudyLog,
  only: (entry: Entry) => boolean = () => true,
): Record<'items' | 'held' | 'lost', Item[]> {
  const today = dayNumberAt(vault.host.now());
  const cards = vault.catalog.index.all().filter(({ card }) => card);
  let successors: Set<string | null> | undefined;
  const isSuccessor = ({ path }: Entry): boolean =>
    (successors ??= successorsInReview(vault, log, cards)).has(path);
  const found = { items: [] as Item[], held: [] as Item[], lost: [] as Item[] };
  for (const entry of cards.filter(only)) {
    const key = keyOf(entry.card!);
    const progress = log.get(key);
    if (!isInUse(entry) || !(isWanted(entry, progress) ?? isSuccessor(entry))) continue;
    const behind = noteBehind(vault, entry);
    const { memory, isInReview } = progress ?? {};
    const isCorrected = memory !== undefined && memory.mark !== markOf(entry);
    const isResting = isResolved(entry) && isInReview === undefined && entry.card!.updated !== null;
    const first = isResting ? dayNumberAt(entry.card!.updated!) + REST_AFTER_RESOLVING : today;
    const due = isCorrected ? Math.min(today, memory.due) : (memory?.due ?? first);
    found[behind && !behind.note ? 'lost' : isCalledWrong(entry.card!) ? 'held' : 'items'].push({
      entry,
      key,
      progress,
      due,
      isCorrected,
    });
  }
  return found;
}

function isWanted(entry: Entry, progress: Progress | undefined): true | false | undefined {
  const isSoByNature = entry.kind === 'flashcard' || isResolved(entry) || progress?.memory !== undefined;
  return progress?.isInReview ?? (isSoByNature || undefined);
}

/** A card that replaces one in review takes its place. */
function successorsInReview(vault: Vault, log: StudyLog, cards: readonly Entry[]): Set<string | null> {
  const replacedBy = ({ card }: Entry): string => card?.supersededBy || (card?.duplicateOf ?? '');
  const waiting = cards.filter((entry) => replacedBy(entry) && isWanted(entry, log.get(keyOf(entry.card!))));
  const successors = new Set<string | null>();
  for (const old of waiting) {
    const [next = null] = linkGraph(vault).targets(replacedBy(old), old.path);
    const entry = vault.catalog.index.get(next ?? '');
    if (entry && replacedBy(entry) && !successors.has(next)) waiting.push(entry);
    successors.add(next);
  }
  return successors;
}
