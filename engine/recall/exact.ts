/** Look-ups that read the files themselves: an exact string, and the links to a file. */
import { linkGraph } from '../cards/link-graph';
import { LemmaError } from '../errors';
import { foldName, stemOf } from '../files/paths';
import { excerpt } from '../text/excerpt';
import { findLinks } from '../text/links';
import { blankRegions, lineNumber } from '../text/scanner';
import { escapedForRegExp } from '../text/patterns';
import type { Vault } from '../vault';
import { fieldFilter } from './filters';
import { checkQuery } from './query';

export interface TextMatch {
  path: string;
  title: string;
  tags: string[];
  line: number;
  snippet: string;
}

export interface Backlinks {
  queried: string | null;
  exists?: boolean;
  /** Each target, with the files that link to it. */
  backlinks: Record<string, string[]>;
  total: number;
  omitted: number;
}

const MOST_LINKS = 200;

export async function findText(
  vault: Vault,
  query: string,
  tag: string,
  limit: number,
): Promise<{ matches: TextMatch[]; omitted: number }> {
  if (query === '' && tag === '') throw new LemmaError('bad_request', 'Give a string to look for, or a tag.');
  checkQuery(query);
  await vault.ensureFresh();
  const { catalog, host } = vault;
  const { filter } = fieldFilter(catalog.index, { kinds: ['note'], tag }, false);
  const pattern = new RegExp(escapedForRegExp(query), 'i');
  const matches: TextMatch[] = [];
  let omitted = 0;
  for (const entry of catalog.index
    .all()
    .filter((note) => filter!(note, undefined))
    .sort((a, b) => (a.path < b.path ? -1 : 1))) {
    const text = await catalog.textOf(entry);
    const at = text?.search(pattern) ?? -1;
    await host.breathe();
    if (text === null || (at < 0 && !pattern.test(stemOf(entry.path)))) continue;
    const { path, title, tags = [] } = entry;
    if (matches.length >= limit) omitted++;
    else
      matches.push({
        path,
        title,
        tags,
        line: lineNumber(text, at),
        snippet: excerpt(text, Math.max(0, at), 140),
      });
  }
  return { matches, omitted };
}

export async function findBacklinks(vault: Vault, note: string | undefined): Promise<Backlinks> {
  await vault.ensureFresh();
  const { catalog, host } = vault;
  const graph = linkGraph(vault);
  const name = note?.trim().replace(/^\[\[|\]\]$/g, '') || null;
  const wanted = name && graph.resolve(name, '');
  const sources = new Map<string, Set<string>>();
  for (const entry of catalog.index.all().filter(({ count }) => count > 0)) {
    const text = (await catalog.textOf(entry)) ?? '';
    await host.breathe();
    if (!text.includes('[[') || (name && !foldName(text).includes(foldName(stemOf(name))))) continue;
    for (const { target } of findLinks(blankRegions(text))) {
      const path = graph.resolve(target, entry.path);
      const isWanted = name
        ? wanted
          ? path === wanted
          : foldName(stemOf(target)) === foldName(stemOf(name))
        : path !== null;
      if (isWanted)
        sources.set(path ?? name!, (sources.get(path ?? name!) ?? new Set<string>()).add(entry.path));
    }
  }
  const links = [...sources]
    .sort((a, b) => b[1].size - a[1].size || (a[0] < b[0] ? -1 : 1))
    .flatMap(([target, from]) => [...from].sort().map((source) => [target, source] as const));
  const backlinks = new Map<string, string[]>();
  for (const [target, source] of links.slice(0, MOST_LINKS))
    backlinks.set(target, [...(backlinks.get(target) ?? []), source]);
  return {
    queried: name,
    ...(name && { exists: wanted !== null }),
    backlinks: Object.fromEntries(backlinks),
    total: links.length,
    omitted: Math.max(0, links.length - MOST_LINKS),
  };
}
