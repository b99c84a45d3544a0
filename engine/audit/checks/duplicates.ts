/** Cards that repeat or deny one another, found through keys and rare terms and not by comparing all pairs. */
import { LEVELS } from '../../cards/card';
import { isStudyKind } from '../../cards/layers';
import { NEGATION, normalStatement } from '../../store/likeness';
import { type Fix, type Spotted } from '../finding';
import { groupBy } from '../../group-by';
import { gistOf } from '../reading';
import { HUB_LINKS, type Subject, type Survey } from '../survey';

const ALIKE = 0.7;
/** Under two titles, a shorter statement may be about two things. */
const DISTINCTIVE = 40;

/** The card to keep comes first. A copy's name is longer than its original's. */
function byWorth(a: Subject, b: Subject): number {
  return (
    Number(b.card.pinned) - Number(a.card.pinned) ||
    Number(a.card.needsReview) - Number(b.card.needsReview) ||
    LEVELS.indexOf(b.card.verified) - LEVELS.indexOf(a.card.verified) ||
    b.uses - a.uses ||
    (b.card.updated ?? 0) - (a.card.updated ?? 0) ||
    a.path.length - b.path.length ||
    (a.path < b.path ? -1 : 1)
  );
}

const wording = (card: Subject): string =>
  (card.wording ??= `${card.entry.kind} ${normalStatement(card.entry.title)}\n${normalStatement(card.statement)}`);
/** A strategy says much of what it says in its fields. */
const conditions = ({ card, moves, pattern, techniques }: Subject): string =>
  JSON.stringify([
    card.type,
    card.status,
    card.boundary,
    card.validFrom,
    card.validTo,
    card.needsReview,
    card.difficulty,
    moves,
    pattern,
    techniques,
  ]);

function duplicate(copy: Subject, kept: Subject, evidence: string): Spotted {
  const isSame = wording(copy) === wording(kept);
  const safe = isSame && conditions(copy) === conditions(kept) && !copy.card.pinned;
  const fix: Fix =
    copy.card.id === kept.card.id && !isSame
      ? { action: 'new-id', safe: false }
      : { action: 'merge', into: kept.path, safe };
  return {
    check: 'duplicate',
    path: copy.path,
    evidence,
    related: [kept.path],
    basis: wording(copy) + wording(kept),
    fix: copy.isEditable && kept.isEditable ? fix : undefined,
  };
}

/** Both lists ascend. */
function jaccard(a: readonly number[], b: readonly number[]): number {
  let shared = 0;
  for (let [i, j] = [0, 0]; i < a.length && j < b.length;) {
    const gap = a[i]! - b[j]!;
    if (gap === 0) shared++;
    if (gap <= 0) i++;
    if (gap >= 0) j++;
  }
  return shared / (a.length + b.length - shared);
}

/** Two sets this alike share one of their few rarest terms, so only those are indexed and looked up. */
function* alikeInMethod(cards: readonly Subject[]): Generator<Spotted | undefined> {
  const uses = new Map<number, number>();
  for (const { hookTerms } of cards) for (const term of hookTerms) uses.set(term, (uses.get(term) ?? 0) + 1);
  const rarestFirst = [...uses].sort((a, b) => a[1] - b[1]);
  const ranks = new Map(rarestFirst.map(([term], rank) => [term, rank]));
  const holders = new Map<number, { kept: Subject; terms: number[] }[]>();
  for (const card of cards) {
    const terms = card.hookTerms.map((term) => ranks.get(term)!).sort((a, b) => a - b);
    const rarest = terms.slice(0, terms.length - Math.ceil(terms.length * ALIKE - 1e-9) + 1);
    let twin: Subject | undefined;
    for (const term of rarest)
      twin ??= holders.get(term)?.find((other) => jaccard(terms, other.terms) >= ALIKE)?.kept;
    yield twin && duplicate(card, twin, [card.pattern, ...card.techniques].filter(Boolean).join(', '));
    const held = { kept: card, terms };
    for (const term of twin ? [] : rarest) if (!holders.get(term)?.push(held)) holders.set(term, [held]);
  }
}

/** Merging a hub away takes the ground from under other cards, so it is never done unseen. */
export function* duplicates(survey: Survey): Generator<Spotted | undefined> {
  for (const found of repeatsAndDenials(survey)) {
    const linkedFrom = found?.fix?.action === 'merge' ? survey.linksTo(found.path) : 0;
    yield linkedFrom >= HUB_LINKS ? { ...found!, linkedFrom, fix: { ...found!.fix!, safe: false } } : found;
  }
}

function* repeatsAndDenials({ live }: Survey): Generator<Spotted | undefined> {
  // These have a record in the study log that a merge would cut off. Twin concepts already count as one.
  const mergeable = live.filter(({ entry }) => !isStudyKind(entry.kind));
  const left = new Set(mergeable.sort(byWorth));
  function* repeats(cards: Iterable<Subject>, key: (card: Subject) => string): Generator<Spotted> {
    for (const [kept, ...copies] of groupBy(cards, key).values()) {
      for (const copy of copies) {
        left.delete(copy);
        yield duplicate(copy, kept!, copy.card.id === kept!.card.id ? `id: ${copy.card.id}` : '');
      }
    }
  }
  yield* repeats(left, ({ card }) => card.id);
  // Two editions, or a preprint and its paper, may read alike. An import has merged what it can tell is one work.
  for (const card of left) if (card.entry.work) left.delete(card);
  yield;
  for (const [gist, cards] of groupBy(left, (card) => card.gist)) {
    if (cards.length < 2) continue;
    yield;
    yield* repeats(cards, wording);
    const rest = gist.length < DISTINCTIVE ? [] : cards.filter((card) => left.has(card));
    yield* repeats(rest, (card) => card.entry.kind + wording(card).split('\n')[1]);
  }

  const claimOf = ({ entry }: Subject): string =>
    gistOf(entry.title.replace(/\bcannot\b|\bcan['’]t\b/gi, 'can').replace(NEGATION, ''));
  const denies = ({ entry }: Subject): boolean => (entry.title.match(NEGATION)?.length ?? 0) % 2 === 1;
  yield;
  const records = [...left].filter(({ entry }) => entry.kind === 'record');
  // Most memories hold no denial, and then no claim need be worked out.
  for (const cards of groupBy(records.some(denies) ? records : [], claimOf).values()) {
    const [denial, claim] = [cards.find(denies), cards.find((card) => !denies(card))];
    // "非负", "无穷" and "不定" are words, so a title with one is about something else.
    if (!denial || !claim || /[非无]|不[定等动变]/.test(denial.entry.title)) continue;
    left.delete(denial);
    yield { check: 'contradiction', path: denial.path, evidence: claim.entry.title, related: [claim.path] };
  }
  for (const cards of groupBy(left, ({ entry, card }) => `${entry.kind} ${card.operator}`).values())
    // Different results often share one technique.
    yield* alikeInMethod(cards.filter(({ pattern, techniques }) => pattern !== '' || techniques.length > 1));
}
