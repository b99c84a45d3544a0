/** What use, age and the user's verdicts say about each card. */
import { foldWord } from '../../text/words';
import type { Fix, Spotted } from '../finding';
import { isClaim, type Subject, type Survey } from '../survey';

const DAYS = { unused: 30, unverified: 60, archive: 90 };
const MOST = { lines: 20, moves: 5 };
const SHORTEST_NAME = 6;

const isOlder = ({ age }: Subject, days: number): boolean => age === null || age > days;

/** Standing instructions are briefed and never read, so no use is ever counted for them. */
function isDispensable(subject: Subject, { graph }: Survey, kept: ReadonlySet<string | null>): boolean {
  const { card, path, age } = subject;
  return (
    (age ?? 0) > DAYS.archive &&
    card.verified !== 'user-confirmed' &&
    !card.pinned &&
    !['instruction', 'preference'].includes(card.type) &&
    !kept.has(path) &&
    graph.restingOn(path).length === 0
  );
}

export function* verdicts(survey: Survey): Generator<Spotted | undefined> {
  const { cards, live, graph } = survey;
  const kept = new Set(cards.flatMap(({ card, path }) => graph.targets(card.duplicateOf, path)));
  for (const subject of live) {
    const { path, card, entry, uses, merit, verifiedBy, bodyLines, moves } = subject;
    const archive: Fix | undefined = card.pinned ? undefined : { action: 'archive', safe: false };
    yield;
    if (card.needsReview) {
      const related = graph.targets(card.reviewBecause, path).filter((cause) => cause !== null);
      yield { check: 'needs-review', path, related, basis: `${card.harmed} ${card.reviewBecause}` };
    } else if (card.harmed > 0 && card.gain < 0)
      yield { check: 'harmed', path, evidence: `harmed: ${card.harmed}` };
    if (!isClaim(subject)) continue;

    const rate = merit.rate && Math.round(merit.rate * 100) / 100;
    const record = `uses: ${merit.trials}, success_rate: ${rate}`;
    if (merit.isWeak) yield { check: 'weak', path, evidence: record, basis: `${rate}`, fix: archive };
    const isJustified =
      card.verified === 'single-source' ||
      verifiedBy === 'user' ||
      // Calling a confirmed card wrong lowers it one level and takes the user's name off it.
      (card.verified === 'cross-referenced' && (verifiedBy === 'corroboration' || card.harmed > 0));
    if (!isJustified) yield { check: 'unjustified-upgrade', path, evidence: `verified: ${card.verified}` };
    if (bodyLines > MOST.lines || moves > MOST.moves) {
      const evidence =
        moves > MOST.moves ? `strategies: ${moves} > ${MOST.moves}` : `${bodyLines} > ${MOST.lines}`;
      yield { check: 'oversized', path, evidence };
    }

    const due = entry.kind === 'strategy' ? merit.due : null;
    // What the user wrote down themselves needs no other source.
    const needsSource = due === 'cite' || (entry.kind === 'record' && subject.origin !== 'user');
    if (card.source === '' && needsSource) yield { check: 'missing-source', path };
    else if (due === 'promote') {
      const fix: Fix | undefined = subject.isEditable ? { action: 'promote', safe: true } : undefined;
      yield { check: 'promotable', path, evidence: record, basis: '', fix };
    }

    if (card.status !== 'active') continue;
    if (uses === 0 && isOlder(subject, DAYS.unused))
      yield { check: 'unused', path, fix: isDispensable(subject, survey, kept) ? archive : undefined };
    if (card.verified === 'single-source' && isOlder(subject, DAYS.unverified))
      yield { check: 'unverified', path };
  }
}

const spaced = (text: string): string => foldWord(text).replace(/[\s_-]+/g, ' ');

/** A related note, which is neither the card's source nor cites it, names the card's method. */
export async function corroboration({ live, graph, vault }: Survey): Promise<Spotted[]> {
  const found: Spotted[] = [];
  const notes = new Map<string, string>();
  for (const { path, card, related, pattern, techniques, isEditable } of live) {
    if (related === '' || card.verified !== 'single-source' || card.gain < 0 || !isEditable) continue;
    const names = [pattern, ...techniques].filter((name) => name.length >= SHORTEST_NAME);
    const sources = graph.targets(card.source, path);
    for (const target of names.length > 0 ? graph.targets(related, path) : []) {
      const entry = vault.catalog.index.get(target ?? '');
      if (entry?.kind !== 'note' || sources.includes(target)) continue;
      if (!notes.has(entry.path)) notes.set(entry.path, (await vault.catalog.textOf(entry)) ?? '');
      const note = notes.get(entry.path)!;
      const sharesSource = graph.targets(note, entry.path).some((cited) => cited && sources.includes(cited));
      const evidence = sharesSource ? undefined : names.find((name) => spaced(note).includes(spaced(name)));
      if (evidence === undefined) continue;
      const fix: Fix = { action: 'cross-reference', safe: false };
      found.push({ check: 'corroborated', path, evidence, related: [entry.path], fix });
      break;
    }
  }
  return found;
}
