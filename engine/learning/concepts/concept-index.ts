/** The concepts of a vault, and the cards that belong to each. A sticking point names a concept before it has a card. */
import { isInUse } from '../../cards/in-use';
import { linkGraph } from '../../cards/link-graph';
import { memoised } from '../../memoised';
import type { Entry } from '../../recall/entry';
import type { Vault } from '../../vault';
import { conceptKey } from '../../glossary/concept-names';

export interface Concept {
  name: string;
  /** Two devices may each have made one. The first is the one that is written to. */
  cards: Entry[];
  /** Cards that name it as their topic, and flashcards from its notes. */
  members: Entry[];
}

class ConceptIndex {
  readonly all: Concept[] = [];
  private readonly byKey = new Map<string, Concept>();
  private readonly byEntry = new Map<Entry, Concept>();

  constructor(
    private readonly vault: Vault,
    /** By name. They are slow to work out, so each index hands them to the next. */
    readonly keys = new Map<string, string>(),
  ) {
    const cards = vault.catalog.index.all().filter(isInUse);
    const inOrder = (kind: string): Entry[] =>
      cards.filter((entry) => entry.kind === kind).sort((a, b) => (a.path < b.path ? -1 : 1));
    const byNote = new Map<string | null, Concept>();
    for (const entry of inOrder('concept')) {
      const concept = this.ensure([entry.title, ...(entry.aliases ?? [])]);
      concept.cards.push(entry);
      this.byEntry.set(entry, concept);
      for (const note of this.sourcesOf(entry)) if (!byNote.has(note)) byNote.set(note, concept);
    }
    for (const { card } of inOrder('sticking-point')) if (card!.topic) this.ensure([card!.topic]);
    for (const entry of this.all.length > 0 ? cards : []) {
      if (entry.kind === 'concept') continue;
      const { topic } = entry.card!;
      const isByNote = !topic && entry.kind === 'flashcard' && byNote.size > 0;
      const concept = isByNote ? byNote.get(this.sourcesOf(entry)[0] ?? null) : topic && this.named(topic);
      if (!concept) continue;
      concept.members.push(entry);
      this.byEntry.set(entry, concept);
    }
  }

  named(name: string): Concept | undefined {
    return this.byKey.get(this.keyOf(name));
  }

  of(entry: Entry | undefined): Concept | undefined {
    return entry && this.byEntry.get(entry);
  }

  prerequisitesOf(concept: Concept): Concept[] {
    const direct = concept.cards
      .flatMap((card) => this.restsOn(card))
      .flatMap((entry) => (entry.kind === 'concept' && this.of(entry)) || []);
    return [...new Set(direct)].filter((other) => other !== concept);
  }

  /** Every concept under this one, nearest first. */
  allUnder(concept: Concept): Concept[] {
    const found = new Set([concept]);
    for (const one of found) for (const under of this.prerequisitesOf(one)) found.add(under);
    return [...found].slice(1);
  }

  /** What to know before a card: those that it depends on, and the cards of its concept's prerequisites. */
  foundationsOf(entry: Entry): Entry[] {
    const concept = this.of(entry);
    const under = concept ? this.prerequisitesOf(concept) : [];
    return [...this.restsOn(entry), ...under.flatMap(({ cards, members }) => [...cards, ...members])];
  }

  /** The notes that a card cites. */
  sourcesOf({ card, path }: Entry): string[] {
    return this.linked(card!.source, path).flatMap((entry) => (entry.kind === 'note' ? entry.path : []));
  }

  private restsOn({ card, path }: Entry): Entry[] {
    return this.linked(card!.dependsOn, path).filter(isInUse);
  }

  private linked(links: string, from: string): Entry[] {
    if (links === '') return [];
    return linkGraph(this.vault)
      .targets(links, from)
      .flatMap((path) => this.vault.catalog.index.get(path ?? '') ?? []);
  }

  private keyOf(name: string): string {
    if (!this.keys.has(name)) this.keys.set(name, conceptKey(name));
    return this.keys.get(name)!;
  }

  private ensure(names: readonly string[]): Concept {
    const known = names.map((name) => this.named(name)).find(Boolean);
    const concept = known ?? { name: names[0]!, cards: [], members: [] };
    if (!known) this.all.push(concept);
    for (const name of names) if (!this.named(name)) this.byKey.set(this.keyOf(name), concept);
    return concept;
  }
}

export const conceptIndex = memoised<Vault, ConceptIndex>(
  ({ catalog }) => catalog.version,
  (vault, earlier) => new ConceptIndex(vault, earlier?.keys),
);
