/** The lines by which a layer's `index.md` points at its cards. Their shapes drift, so they are known by the link. */
import { CARD_FOLDERS, EPISODE_FOLDER, isCardKind, isStudyKind, type Kind } from '../cards/layers';
import { stemOf } from '../files/paths';
import { lineEndingOf } from '../files/text-file';
import { findLinks, linkMatches, replaceLinks } from '../text/links';
import type { Draft } from './draft';
import { linesOf, withoutLines } from '../text/lines';
import { LINE_END } from '../text/line-ends';
import type { Layout } from '../layout';

export function indexPathOf(layout: Layout, kind: Kind): string | null {
  // A library or a deck is too long for a list that anyone would read.
  if (kind === 'source' || isStudyKind(kind)) return null;
  const folder = isCardKind(kind) ? CARD_FOLDERS[kind] : kind === 'episode' ? EPISODE_FOLDER : null;
  return folder && layout.inRoot(folder, 'index.md');
}

/** A line that mentions the card after another link is about that other card. */
export function isLineFor(line: string, path: string): boolean {
  return /^\s*[-*+]\s/.test(line) && linkMatches(findLinks(line)[0]?.target ?? '', path);
}

export async function removeIndexLine(draft: Draft, layout: Layout, kind: Kind, path: string): Promise<void> {
  const index = indexPathOf(layout, kind);
  // An index that cannot be read is reported elsewhere, and must not hold the card back.
  const text = index && (await draft.read(index).catch(() => null));
  if (!text) return;
  await draft.write(
    index,
    withoutLines(text, (line) => isLineFor(line, path)),
  );
}

export async function addIndexLine(
  draft: Draft,
  layout: Layout,
  kind: Kind,
  path: string,
  title: string,
  group = '',
): Promise<void> {
  const index = indexPathOf(layout, kind);
  const text = index ? await draft.read(index).catch(() => undefined) : undefined;
  if (
    !index ||
    text === undefined ||
    (text?.includes(stemOf(path)) && text.split(LINE_END).some((line) => isLineFor(line, path)))
  )
    return;
  await mergeIndexesByLine(draft, layout);
  const lines = text ?? '';
  const eol = lineEndingOf(lines);
  // A 0.7.8 index has a heading for each type, and a last one for what is superseded.
  const headings = [...lines.matchAll(/^## .*/gm)];
  const own = headings.findIndex(([heading]) => group !== '' && heading.toLowerCase().includes(group));
  const next =
    own >= 0 ? headings[own + 1] : headings.find(([heading]) => /superseded|取代|过时|失效/i.test(heading));
  const above = next ? lines.slice(0, next.index).replace(/(\r\n|\n|\r(?!\n))\s+$/, '$1') : lines;
  await draft.write(index, withLinesFor(above, [{ path, title }], eol) + lines.slice(above.length));
}

/** A first line must not make every earlier card of the layer a missing one. */
export async function beginIndex(
  draft: Draft,
  layout: Layout,
  kind: Kind,
  cards: () => { path: string; title: string }[],
): Promise<void> {
  const index = indexPathOf(layout, kind);
  const text = index ? await draft.read(index).catch(() => undefined) : undefined;
  if (text === undefined || /^\s*[-*+]\s.*\[\[/m.test(text ?? '')) return;
  const earlier = cards();
  if (earlier.length > 0)
    await draft.write(index!, withLinesFor(text ?? '', earlier, lineEndingOf(text ?? '')));
}

function withLinesFor(above: string, cards: readonly { path: string; title: string }[], eol: string): string {
  const lines = cards.map(({ path, title }) => `- [[${stemOf(path)}|${labelOf(title)}]]${eol}`);
  return above + (/[^\r\n]$/.test(above) ? eol : '') + lines.sort().join('');
}

export async function relabelIndexLine(
  draft: Draft,
  layout: Layout,
  kind: Kind,
  path: string,
  title: string,
): Promise<void> {
  const index = indexPathOf(layout, kind);
  const text = index && (await draft.read(index).catch(() => null));
  if (!text) return;
  const relabel = (line: string): string =>
    replaceLinks(line, ({ target }, whole) =>
      linkMatches(target, path) ? `[[${target}|${labelOf(title)}]]` : whole,
    );
  await draft.write(
    index,
    text.replace(/.+/g, (line) => (isLineFor(line, path) ? relabel(line) : line)),
  );
}

/** Moves a card's line to the end of the group under `heading`, if the index has such a group. */
export async function regroupIndexLine(
  draft: Draft,
  layout: Layout,
  kind: Kind,
  path: string,
  heading: RegExp,
): Promise<void> {
  const index = indexPathOf(layout, kind);
  const text = index && (await draft.read(index).catch(() => null));
  if (!text) return;
  const lines = linesOf(/[\r\n]$/.test(text) ? text : text + lineEndingOf(text));
  const isHeading = (line: string): boolean => /^#{2,6} /.test(line);
  const from = lines.findIndex((line) => isLineFor(line, path));
  const isWanted = (line: string): boolean => isHeading(line) && heading.test(line);
  if (from < 0 || !lines.some(isWanted) || isWanted(lines.slice(0, from).findLast(isHeading) ?? '')) return;
  let length = 1;
  while (/^[ \t]+\S/.test(lines[from + length] ?? '')) length++;
  const own = lines.splice(from, length);
  const top = lines.findIndex(isWanted);
  const next = lines.findIndex((line, at) => at > top && isHeading(line));
  const last = lines.slice(0, next < 0 ? undefined : next).findLastIndex((line) => line.trim() !== '');
  lines.splice(last + 1, 0, ...own);
  await draft.write(index, lines.join(''));
}

function labelOf(title: string): string {
  return title.replace(/\s+/g, ' ').replaceAll('[', '(').replaceAll(']', ')').replaceAll('|', '∣');
}

/** Two clones both add lines at the end of an index, which git would call a conflict. */
async function mergeIndexesByLine(draft: Draft, layout: Layout): Promise<void> {
  const path = layout.inRoot('.gitattributes');
  if ((await draft.read(path)) === null) await draft.write(path, 'index.md merge=union\n');
}
