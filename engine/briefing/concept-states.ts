/** The part of a briefing that says what the learner understands, so that an answer starts at the right place. */
import { conceptIndex } from '../learning/concepts/concept-index';
import { glossaryNames } from '../glossary/concept-names';
import { understanding } from '../learning/concepts/understanding';
import { conceptLines } from '../learning/concepts/wording';
import type { Match } from '../recall/match';
import { termsOf } from '../store/likeness';
import { tokenize } from '../text/tokenizer';
import type { Vault } from '../vault';
import { defused } from './fence';
import { fitItems, type Section } from './fit';
import type { Shown } from './shown';

const NAME = 'What the learner understands';
/** Told whatever the message is about. */
const MOST_RECENT = 4;

/** Those that the message touches and their prerequisites, then the latest news. `matches` is what it recalled. */
export async function conceptSection(
  vault: Vault,
  text: string,
  matches: readonly Match[],
  shown: Shown,
  budget: number,
): Promise<Section & { keys: string[] }> {
  const { concepts } = await understanding(vault);
  if (concepts.length === 0 || budget <= 0) return { name: NAME, text: '', keys: [] };
  await vault.host.breathe();
  const index = conceptIndex(vault);
  const said = new Set<number>();
  tokenize(text, (key) => void said.add(key));
  const isSaid = (name: string): boolean => {
    const terms = [...termsOf(name)];
    return terms.length > 0 && terms.every((key) => said.has(key));
  };
  const recalled = new Set(matches.map(({ path }) => path));
  const touched = [
    ...index.all.flatMap(({ name, cards }) =>
      [name, ...glossaryNames(name), ...cards.flatMap(({ aliases = [] }) => aliases)].some(isSaid)
        ? name
        : [],
    ),
    ...matches.flatMap(({ path }) => index.of(vault.catalog.index.get(path))?.name ?? []),
    ...concepts.flatMap(({ name, notes }) => (notes.some((note) => recalled.has(note)) ? name : [])),
  ];
  const byName = new Map(concepts.map((concept) => [concept.name, concept]));
  const recent = concepts.filter(({ since }) => since).sort((a, b) => b.since!.localeCompare(a.since!));
  const names = [
    ...touched,
    ...touched.flatMap((name) => byName.get(name)?.prerequisites ?? []),
    ...recent.slice(0, MOST_RECENT).map(({ name }) => name),
  ];
  const lines = [...new Set(names)]
    .flatMap((name) => byName.get(name) ?? [])
    .map((concept) => defused(conceptLines(concept)))
    .filter((line) => !shown.inThisChat(line));
  const section = fitItems(NAME, lines, budget, 'Name a concept in memory_brief for its state.');
  return { ...section, keys: lines.slice(0, section.shown) };
}
