import { messageOf } from '../errors';
import { isHiddenName } from './gate';
import { isMarkdown } from './paths';
import type { FilePort, Listing } from './port';

/** A file or folder that is left out, with the reason in words. */
export interface Skipped {
  path: string;
  code: string;
  message: string;
}

export interface Walk {
  markdown: string[];
  links: string[];
  unreadable: Skipped[];
  /** Dot folders at the top, where Obsidian keeps its settings. */
  hiddenFolders: string[];
}

/** On a phone, each listing that goes alone waits for a trip to the disk. */
const LISTED_AT_ONCE = 16;

/** Every Markdown file below `top`, without entering hidden folders other than those named. */
export async function walk(
  files: FilePort,
  top: string,
  enter: (folder: string) => boolean,
  wanted: (name: string) => boolean = isMarkdown,
): Promise<Walk> {
  const found: Walk = { markdown: [], links: [], unreadable: [], hiddenFolders: [] };
  const folders = [top];
  const listings: Promise<Listing | null>[] = [];
  for (const [at, folder] of folders.entries()) {
    if (at === listings.length) {
      listings.push(...folders.slice(at, at + LISTED_AT_ONCE).map((one) => files.list(one)));
      await Promise.allSettled(listings.slice(at));
    }
    const prefix = folder && `${folder}/`;
    const listing = await listings[at]!.catch((error: unknown) => {
      if (folder === '') throw error;
      const message = `${folder} cannot be listed: ${messageOf(error)}`;
      found.unreadable.push({ path: folder, code: 'unreadable', message });
      return null;
    });
    if (!listing) continue;
    for (const name of listing.files) if (wanted(name)) found.markdown.push(prefix + name);
    for (const name of listing.links) found.links.push(prefix + name);
    for (const name of listing.folders) {
      if (folder === '' && isHiddenName(name)) found.hiddenFolders.push(name);
      if (enter(prefix + name)) folders.push(prefix + name);
    }
  }
  return found;
}
