/** Obsidian mends links when a note is renamed, but only in the files that it can see. */
import { readFrontMatter } from '../cards/frontmatter';
import { linkGraph, type LinkGraph } from '../cards/link-graph';
import { foldName, stemOf, within } from '../files/paths';
import { readText } from '../files/text-file';
import { groupBy } from '../group-by';
import { linkMatches, replaceLinks } from '../text/links';
import type { Vault } from '../vault';
import type { Receipt } from './store';

export interface Rename {
  from: string;
  to: string;
}

/** Points each link at the file that `pathFor` gives for its target, and keeps its heading and label. */
export function retarget(graph: LinkGraph, text: string, pathFor: (target: string) => string | null): string {
  return replaceLinks(text, ({ target: written }, whole, at) => {
    // Between single quotes, front matter doubles an apostrophe.
    const isQuoted = text[at - 1] === "'" && at < readFrontMatter(text).bodyStart;
    const path = pathFor(isQuoted ? written.replaceAll("''", "'") : written);
    if (path === null) return whole;
    const moved = graph.linkTo(path).slice(2, -2);
    return whole.replace(written, () => (isQuoted ? moved.replaceAll("'", "''") : moved));
  });
}

/** `null` when no link needed it. */
export async function repairLinks(vault: Vault, renames: readonly Rename[]): Promise<Receipt | null> {
  const { layout, host } = vault;
  await vault.notice(renames.flatMap(({ from, to }) => [from, to]));
  const memoryFiles = await vault.refreshMemory();
  const graph = linkGraph(vault);
  const byName = groupBy(renames, ({ from }) => foldName(stemOf(from)));
  const finalPath = (rename: Rename): string =>
    renames
      .slice(renames.indexOf(rename))
      .reduce((path, next) => (next.from === path ? next.to : path), rename.from);
  const repaired = (text: string, path: string): string =>
    retarget(graph, text, (target) => {
      const rename = byName.get(foldName(stemOf(target)))?.find(({ from }) => linkMatches(target, from));
      // A link that still leads somewhere is right as it is.
      return rename && graph.resolve(target, path) === null ? finalPath(rename) : null;
    });

  const stale: string[] = [];
  for (const path of memoryFiles) {
    const text = (await readText(host.files, path).catch(() => null)) ?? '';
    if (text.includes('[[') && repaired(text, path) !== text) stale.push(path);
    await host.breathe();
  }
  if (stale.length === 0) return null;
  return vault.store.commit('relink', 'user', async (draft) => {
    for (const path of stale) await draft.write(path, repaired(await draft.require(path), path));
    return {
      path: stale[0]!,
      message: `Repaired the links in ${stale.map((path) => within(layout.root, path)).join(', ')}.`,
    };
  });
}
