import { foldName } from '../files/paths';

const WIKILINK = /\[\[([^[\]|#\n]*?)(?:#([^[\]|\n]*?))?(?:\\?\|([^[\]\n]*))?\]\]/g;

export interface Link {
  target: string;
  heading: string;
  label: string;
}

export function findLinks(text: string): Link[] {
  return [...text.matchAll(WIKILINK)].map(([, target = '', heading = '', label = '']) => ({
    target: target.trim(),
    heading,
    label,
  }));
}

/** Wikilinks and Markdown links as the words that a reader sees. */
export function linksAsText(text: string): string {
  return text
    .replace(/!\[\[[^[\]\n]*\]\]/g, (embed) => (/\.(?:png|jpe?g|gif|svg|webp)/i.test(embed) ? '' : embed))
    .replace(/!(?=\[\[)/g, '')
    .replace(
      WIKILINK,
      (_, target: string, heading?: string, label?: string) => label || target || (heading ?? ''),
    )
    .replace(/!?\[([^[\]\n]*)\]\([^()\n]*\)/g, '$1');
}

/** A wikilink names a file by any tail of its path, with or without `.md`. */
export function linkMatches(target: string, path: string): boolean {
  const tail = foldName(target.replace(/^(?:\.{1,2}\/|\/)+/, '')).replace(/\.md$/, '');
  return tail !== '' && `/${foldName(path)}`.endsWith(`/${tail}.md`);
}

export function replaceLinks(
  text: string,
  replace: (link: Link, whole: string, at: number) => string,
): string {
  return text.replace(
    WIKILINK,
    (whole, target: string, heading: string | undefined, label: string | undefined, at: number) =>
      replace({ target: target.trim(), heading: heading ?? '', label: label ?? '' }, whole, at),
  );
}
