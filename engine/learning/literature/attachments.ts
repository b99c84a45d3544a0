/** Finds a work's PDF and full-text note in the vault. A `file` field names them as another machine saw them. */
import { isHiddenName } from '../../files/gate';
import { foldName, isMarkdown, nameOf, within } from '../../files/paths';
import { walk } from '../../files/walk';
import { groupBy } from '../../group-by';
import type { Vault } from '../../vault';
import type { Reference } from './read-bib';
import { joinLines } from '../../text/line-ends';

export interface Attached {
  pdf: string;
  full_text: string;
}

const DOCUMENT = /\.(?:pdf|djvu|epub|md)$/i;
/** Names that many unrelated files have. */
const COMMON_NAME =
  /^(?:main|paper|article|document|download|file|full[ _-]?text(?: pdf)?|notes?|\d{1,3})\.\w+$/;

/** Zotero and JabRef write `label:path:type`, Better BibTeX a bare path; all join them with `;`. */
export function pathsIn(files: string): string[] {
  const plain = files.replace(/\$\\backslash\$|https?\\?:\/\/[^;:]*/g, '').replace(/\{(\\[_&%#])\}/g, '$1');
  return (plain.match(/(?:\\[^]|[^;\\])+/g) ?? []).flatMap((item) => {
    const parts = (item.match(/(?:\\[^]|[^:\\])+/g) ?? []).map((part) => part.trim());
    const path = parts.findLast((part) => DOCUMENT.test(part)) ?? '';
    const slashed = path.replace(/\\([:;_&%#${}])|\\\\?/g, (_, escaped?: string) => escaped ?? '/');
    return foldName(joinLines(slashed)) || [];
  });
}

function sharedTail(a: string, b: string): number {
  const [first, second] = [a.split('/').reverse(), b.split('/').reverse()];
  const differing = first.findIndex((part, at) => part !== second[at]);
  return differing < 0 ? first.length : differing;
}

export async function attachmentFinder(
  { host, layout }: Vault,
  references: readonly Reference[],
): Promise<(reference: Reference, keys: readonly string[]) => Attached> {
  const enter = (folder: string): boolean => !isHiddenName(nameOf(folder)) && folder !== layout.root;
  const { markdown: all } = await walk(host.files, '', enter, (name) => DOCUMENT.test(name));
  // The gate knows only Markdown, and an excluded file's name must not reach a card.
  const visible = all.filter(
    (path) =>
      within(layout.root, path) === null && layout.gate.admits(isMarkdown(path) ? path : `${path}.md`),
  );
  const byName = groupBy(visible, (path) => foldName(nameOf(path)));
  const claims = groupBy(new Set(references.flatMap(({ files }) => pathsIn(files))), nameOf);

  /** The one file that ends most like `wanted`. A name alone is enough if nothing else has it. */
  const locate = (wanted: string): string[] => {
    const name = nameOf(wanted);
    const [best, next] = (byName.get(name) ?? [])
      .map((path) => ({
        path,
        shared: foldName(path) === wanted ? Infinity : sharedTail(wanted, foldName(path)),
      }))
      .sort((a, b) => b.shared - a.shared);
    const isVague = COMMON_NAME.test(name) || (claims.get(name)?.length ?? 0) > 1;
    return !best || best.shared === next?.shared || (best.shared === 1 && isVague) ? [] : [best.path];
  };
  return ({ files }, keys) => {
    // A key such as "topology" is also the name of an ordinary note.
    const stems = keys.flatMap((key) => [`@${key}`, ...(/\p{L}.*\d|\d.*\p{L}/u.test(key) ? [key] : [])]);
    const named = (extension: string): string[] => stems.map((stem) => foldName(stem) + extension);
    const listed = pathsIn(files).flatMap(locate);
    const pdf = listed.find((path) => !isMarkdown(path)) ?? named('.pdf').flatMap(locate)[0];
    const converted = pdf ? [foldName(pdf).replace(DOCUMENT, '.md')] : [];
    const note = listed.find(isMarkdown) ?? [...converted, ...named('.md')].flatMap(locate)[0];
    return { pdf: pdf ? `[[${pdf}]]` : '', full_text: note ? `[[${note.slice(0, -3)}]]` : '' };
  };
}
