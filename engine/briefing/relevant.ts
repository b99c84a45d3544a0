/** The part of a briefing that answers to the message. */
import type { Entry } from '../recall/entry';
import { toExcluded, toMatch, type Match } from '../recall/match';
import { WEAK_COVERAGE } from '../recall/miss';
import type { Hit } from '../recall/ranking';
import { search } from '../recall/search';
import type { Vault } from '../vault';
import type { Limits } from './budgets';
import { deal, IMPORTANT } from './fair-slots';
import { defused } from './fence';
import { fitItems, type Section } from './fit';
import { excludedLine, matchLine } from './match-lines';
import type { Shown } from './shown';

/** Lesser matches compete only among the leaders, and must score this share of the best. */
const CONTENDERS = 40;
const FAIR_SHARE = 0.3;
/** A library has something on every subject, and must not crowd out the user's own work. */
const MOST_SOURCES = 2;

const keyOf = ({ entry, anchor, isTurn }: Pick<Hit, 'entry' | 'anchor' | 'isTurn'>): string =>
  isTurn ? `${entry.path} ${anchor}` : `${entry.path} ${entry.checksum} ${entry.card ? -1 : anchor}`;

interface Occasion {
  limits: Limits;
  shown: Shown;
  session: string | undefined;
  /** Cards that the stable part has given already. */
  told: Set<Entry>;
}

export async function relevantSection(
  vault: Vault,
  text: string,
  { limits, shown, session, told }: Occasion,
): Promise<Section & { matches: Match[]; keys: string[]; memos: Map<string, number> }> {
  const name = 'Relevant to this message';
  if (text.trim() === '') return { name, text: '', matches: [], keys: [], memos: new Map() };
  const { dialogueIndex } = vault.layout.config;
  const isEligible = (entry: Entry): boolean => {
    if (entry.kind.startsWith('episode'))
      return dialogueIndex && !(session && entry.session?.endsWith(`:${session}`));
    return entry.kind !== 'profile' && entry.kind !== 'notation' && !told.has(entry);
  };
  const isImportant = ({ card }: Entry): boolean =>
    card !== undefined && !card.needsReview && card.importance >= IMPORTANT;
  const look = (limit: number, accepts: (entry: Entry) => boolean): ReturnType<typeof search> =>
    search(vault, { text, offset: 0, limit, accepts: (entry) => isEligible(entry) && accepts(entry) });
  const major = await look(CONTENDERS, isImportant);
  const minor = await look(CONTENDERS, (entry) => !isImportant(entry) && !entry.work);
  const hasLibrary = vault.catalog.index.all().some(({ work }) => work);
  const library = hasLibrary && (await look(MOST_SOURCES, (entry) => !isImportant(entry) && !!entry.work));

  // A long message dilutes coverage, so the bar falls with its length.
  const bar = WEAK_COVERAGE * Math.min(1, Math.sqrt(8 / (minor.query?.units.length ?? 1)));
  const isFair = (hit: Hit): boolean => hit.score >= FAIR_SHARE && hit.coverage >= bar;
  const lesser = minor.hits.filter(isFair);
  const contenders = [
    ...major.hits.map((hit) => ({ hit, found: major })),
    ...lesser.map((hit) => ({ hit, found: minor })),
    ...(library ? library.hits.filter(isFair).map((hit) => ({ hit, found: library })) : []),
  ]
    .map((item) => ({
      ...item,
      key: keyOf(item.hit),
      importance: item.found === major ? item.hit.entry.card!.importance : 0,
    }))
    .filter(({ key }) => !shown.inThisChat(key));
  const { chosen, overflow } = deal(contenders, limits.slots, (key) => shown.roundOf(key));
  const matches = chosen.map(({ hit, found }) => toMatch(hit, found, vault));

  const named = overflow.map(({ hit: { entry } }) => `- Also important: ${entry.title} (${entry.path})`);
  const barred = [major, minor].flatMap(toExcluded).map(excludedLine);
  const lines = [...matches.map(matchLine), ...named, ...barred].map(defused);
  const beyond = contenders.length - chosen.length - overflow.length + major.total - major.hits.length;
  const section = fitItems(name, lines, limits.passages, 'Recall with the same words for the rest.', beyond);
  return {
    ...section,
    text: section.text || 'Nothing new matches this message.',
    matches: matches.slice(0, section.shown),
    keys: chosen.slice(0, section.shown).map(({ key }) => key),
    memos: new Map([...major.hits, ...lesser].map((hit) => [hit.entry.path, hit.coverage])),
  };
}
