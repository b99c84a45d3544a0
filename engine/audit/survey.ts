/** The memory as the checks see it: each file read once, and again only when it has changed. */
import { isClaimKind } from '../cards/layers';
import { isRetired, type Card } from '../cards/card';
import { LinkGraph, linkGraph } from '../cards/link-graph';
import { messageOf } from '../errors';
import { nameOf } from '../files/paths';
import { readAhead } from '../files/read-ahead';
import { readText } from '../files/text-file';
import type { Skipped } from '../files/walk';
import { groupBy } from '../group-by';
import type { Progress } from '../host';
import { meritOf, type Merit } from '../learning/playbook/promotion';
import { recordOf } from '../learning/playbook/record';
import { placeIn, type Entry } from '../recall/entry';
import { DAY_MS } from '../text/dates';
import type { Vault } from '../vault';
import { findSecret, readCardText, type CardReading, type Quote } from './reading';

export interface Subject extends CardReading {
  path: string;
  entry: Entry;
  card: Card;
  uses: number;
  merit: Merit;
  /** Days since its last update; `null` if it has no date. */
  age: number | null;
  /** The normal form of its title and statement, once a check has needed it. */
  wording?: string;
}

export interface Survey {
  vault: Vault;
  graph: LinkGraph;
  /** Every card but the archived. */
  cards: Subject[];
  /** Of those, the ones that recall can give. */
  live: Subject[];
  /** The indexes, profile and notation. */
  texts: Map<string, string>;
  secrets: Map<string, Quote>;
  /** Whether the link means a file that exists, be it one that we may not read. */
  leadsSomewhere: (target: string, from: string) => boolean;
  /** How many other cards in use name this file in `source` or `related`. */
  linksTo: (path: string) => number;
  failures: Skipped[];
}

interface Reading {
  checksum: number | undefined;
  secret: Quote | undefined;
  card: CardReading | undefined;
}

/** A card that this many others link to is a hub. */
export const HUB_LINKS = 2;

const earlierReadings = new WeakMap<Vault, Map<string, Reading>>();

export async function survey(vault: Vault, progress?: Progress): Promise<Survey> {
  const paths = [...(await vault.refreshMemory())].sort();
  const { catalog, host, layout, log } = vault;
  await host.breathe();
  const skipped = new Set(catalog.skipped.map(({ path }) => path));
  const graph = linkGraph(vault);
  let unindexed: LinkGraph | undefined;
  let incoming: Map<string | null, unknown[]> | undefined;
  const found: Survey = {
    vault,
    graph,
    cards: [],
    live: [],
    texts: new Map(),
    secrets: new Map(),
    failures: [],
    linksTo(path) {
      incoming ??= groupBy(
        found.live.flatMap(({ card, related, path: from }) =>
          [...new Set(graph.targets(card.source + related, from))].filter((target) => target !== from),
        ),
        (target) => target,
      );
      return incoming.get(path)?.length ?? 0;
    },
    leadsSomewhere(target, from) {
      if (graph.resolve(target, from) !== null) return true;
      // The listing may be old, so it speaks only for files that the index would never hold.
      unindexed ??= new LinkGraph(
        layout.root,
        [...layout.listed, ...paths]
          .filter((path) => !catalog.index.get(path))
          .filter((path) => !layout.gate.admits(path) || skipped.has(path) || !placeIn(layout.root, path))
          .map((path) => ({ path }) as Entry),
      );
      return unindexed.resolve(target, from) !== null;
    },
  };

  const [earlier, readings] = [earlierReadings.get(vault), new Map<string, Reading>()];
  const isKept = (path: string): boolean =>
    nameOf(path).toLowerCase() === 'index.md' ||
    ['profile', 'notation'].includes(catalog.index.get(path)?.kind ?? '');
  /** The entry is taken first, so that an edit meanwhile is read again at the next audit. */
  const readIfChanged = async (path: string): Promise<{ entry: Entry | undefined; text?: string }> => {
    const entry = catalog.index.get(path);
    // A file that should be in the index and is not holds erased text, or is reported as skipped.
    if (!entry && placeIn(layout.root, path)) return { entry };
    const isKnown = entry && !isKept(path) && earlier?.get(path)?.checksum === entry.checksum;
    return isKnown ? { entry } : { entry, text: (await readText(host.files, path)) ?? '' };
  };
  const wanted = paths.filter((path) => !skipped.has(path));
  let done = 0;
  for await (const [path, file] of readAhead(host, wanted, readIfChanged)) {
    progress?.(done++, paths.length);
    let entry: Entry | undefined;
    let text: string | undefined;
    let reading = earlier?.get(path);
    try {
      ({ entry, text } = await file);
      if (text !== undefined) {
        const card =
          entry?.card && !entry.archived ? readCardText(path, text, entry.problem?.line) : undefined;
        reading = { checksum: entry?.checksum, secret: findSecret(text), card };
        if (isKept(path)) found.texts.set(path, text);
      }
    } catch (error) {
      found.failures.push({
        path,
        code: 'unreadable',
        message: `${path} was not checked: ${messageOf(error)}`,
      });
      continue;
    }
    if (!reading || (!entry && text === undefined)) continue;
    readings.set(path, reading);
    if (reading.secret) found.secrets.set(path, reading.secret);
    if (!entry?.card || !reading.card) continue;
    const { card } = entry;
    const age = card.updated === null ? null : Math.floor((host.now() - card.updated) / DAY_MS);
    const uses = log.usesOf(card, path);
    const merit = meritOf(card, uses, recordOf(log, card));
    found.cards.push(Object.assign(reading.card, { path, entry, card, age, uses, merit }));
  }
  progress?.(paths.length, paths.length);
  earlierReadings.set(vault, readings);
  found.live = found.cards.filter(({ card }) => !isRetired(card));
  return found;
}

export function isClaim({ entry }: Subject): boolean {
  return isClaimKind(entry.kind);
}
