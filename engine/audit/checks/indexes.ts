/** Each layer's index against its cards, and the theorem list against the notes. */
import { isRetired } from '../../cards/card';
import { readDocument, sectionOf } from '../../cards/document';
import { CARD_FOLDERS, type Kind } from '../../cards/layers';
import { parentOf, stemOf } from '../../files/paths';
import { indexPathOf, isLineFor } from '../../store/index-lines';
import { findLinks, type Link } from '../../text/links';
import { blankRegions, isFenceOrComment } from '../../text/scanner';
import type { Fix, Spotted } from '../finding';
import { ATTACHMENT, type Quote } from '../reading';
import type { Survey } from '../survey';
import { repairFor } from './links';
import { LINE_END } from '../../text/line-ends';

const LAYERS = [...Object.keys(CARD_FOLDERS), 'episode'] as Kind[];
const SHORTEST_LABEL = 8;
const SHORTEST_PROOF = 120;
const PLACEHOLDER = /^\s*[-*+]\s*(?:[(（].*[)）]|暂无|none|)\s*$/i;
/** A link and its labels. Any other words on the line are the user's own. */
const ONLY_A_POINTER = /^\s*[-*+]\s+\[\[[^[\]]*\]\]\s*(?:·.*)?$/;
const PROVED = /(?:状态|status)\s*[:：]\s*(?:已证|prove[dn])|[·|]\s*(?:已证明?|prove[dn])\s*(?:$|[·|])/i;
const OPEN_MARKER = /待核对|待补|待证明|存疑|AI ?补全|\b(?:TODO|TBD|FIXME)\b|\b[Tt]o be (?:proved|checked)\b/;

/** The list items, less the format examples that stand in quotations, comments and code. */
function itemsOf({ texts }: Survey, index: string): (Quote & { links: Link[] })[] {
  const text = texts.get(index) ?? '';
  const lines = text.split(LINE_END);
  return blankRegions(text, isFenceOrComment)
    .split(LINE_END)
    .flatMap((line, at) =>
      /^\s*[-*+]\s/.test(line) && !PLACEHOLDER.test(line)
        ? { line: at + 1, text: lines[at]!, links: findLinks(blankRegions(line)) }
        : [],
    );
}

export function* indexLines(survey: Survey): Generator<Spotted | undefined> {
  const { vault, graph } = survey;
  const { index: entries } = vault.catalog;
  for (const kind of LAYERS) {
    const index = indexPathOf(vault.layout, kind);
    if (!index) continue;
    // These two are content in their own right, so their lines are neither judged nor removed.
    const isContent = kind === 'topic' || kind === 'theorem';
    const items = itemsOf(survey, index);
    const listed = new Set<string | null>();
    for (const { line, text, links } of items) {
      yield;
      if (links.length === 0 && !isContent && !/^\s/.test(text))
        yield { check: 'bad-index-line', path: index, line, evidence: text };
      for (const { target, label } of isContent ? links : links.slice(0, 1)) {
        const entry = entries.get(graph.resolve(target, index) ?? '');
        if (entry) listed.add(entry.path);
        else if (target && !ATTACHMENT.test(target) && !survey.leadsSomewhere(target, index)) {
          const repair = repairFor(survey, target, index);
          if (repair?.action === 'repair-link') listed.add(repair.to);
          const removal: Fix | undefined = isContent
            ? undefined
            : { action: 'remove-line', text, safe: ONLY_A_POINTER.test(text) };
          yield {
            check: 'broken-link',
            path: index,
            line,
            evidence: `[[${target}]]`,
            fix: repair ?? removal,
          };
        }
        if (isContent || entry?.kind !== kind || entry.archived) continue;
        const length = (words: string): number => words.replace(/\s/g, '').length;
        if (length(label) >= SHORTEST_LABEL || !isLineFor(text, entry.path)) continue;
        if (entry.title === stemOf(entry.path) || length(entry.title) <= length(label)) continue;
        const fix: Fix = { action: 'relabel', kind, card: entry.path, safe: label === '' };
        yield { check: 'bad-index-line', path: index, line, evidence: text, related: [entry.path], fix };
      }
    }
    if (!items.some(({ links }) => links.length > 0)) continue;
    for (const { path, kind: own, archived, card } of entries.all()) {
      if (own !== kind || listed.has(path)) continue;
      if (archived || /\/archive$/i.test(parentOf(path)) || (card && isRetired(card))) continue;
      const fix: Fix = { action: 'add-index-line', kind, card: path, safe: true };
      yield { check: 'missing-index-line', path, related: [index], fix };
    }
  }
}

export async function unfinishedProofs(survey: Survey): Promise<Spotted[]> {
  const found: Spotted[] = [];
  const { vault, graph } = survey;
  const path = indexPathOf(vault.layout, 'theorem')!;
  for (const { line, text, links } of itemsOf(survey, path)) {
    const [link] = links;
    if (!link || !PROVED.test(text)) continue;
    const entry = vault.catalog.index.get(graph.resolve(link.target, path) ?? '');
    const name = link.label || link.heading || link.target;
    if (!entry) {
      if (!survey.leadsSomewhere(link.target, path))
        found.push({ check: 'unfinished-proof', path, line, evidence: name });
      continue;
    }
    const note = await vault.catalog.textOf(entry);
    if (note === null) throw new Error(`${entry.path} changed while it was being read`);
    const document = readDocument(entry.path, note);
    const body = note.slice(document.bodyStart).trim();
    // One note may hold many theorems, and only the linked section is this one's proof.
    const proof = sectionOf(document, link.heading) ?? body;
    const marker = OPEN_MARKER.exec(proof)?.[0];
    const isShort = body.length < SHORTEST_PROOF || proof === '';
    if (marker === undefined && !isShort) continue;
    const evidence = marker ? `${name}: ${marker}` : name;
    found.push({ check: 'unfinished-proof', path, line, evidence, related: [entry.path] });
  }
  return found;
}
