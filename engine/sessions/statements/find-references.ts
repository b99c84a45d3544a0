import { findLinks } from '../../text/links';
import { blankRegions, scanRegions } from '../../text/scanner';

export interface Reference {
  target: string;
  kind: 'wikilink' | 'path' | 'uncheckable';
}

const WIKILINK = /\[\[[^[\]\n]*\]\]/g;
const MARKDOWN_LINK = /\[[^[\]\n]*\]\((?:<([^<>\n]*)>|((?:[^()\s]|\([^()\s]*\)){1,2000})(?: "[^"\n]*")?)\)/g;
const QUOTED = /"([^"\n]*)"|“([^“”\n]*)”|「([^「」\n]*)」|《([^《》\n]*)》/g;
const URL = /\b(?:(?:https?|ftp|file|obsidian|zotero):\/\/|www\.)[^\s<>"`，。；：！？、（）“”「」]+/gi;
const ARXIV =
  /\barxiv[: ] ?(?:\d{4}\.\d{4,5}|[a-z.-]{2,20}\/\d{7})(?:v\d+)?|\b\d\d(?:0[1-9]|1[0-2])\.\d{4,5}v\d+\b/gi;
const WORD = /(?:\b[a-z]:(?=[\\/])|[\p{L}\p{N}_./\\~*@%+-])+/giu;
/** One-letter extensions are left out, since `f.c` is more often a product than a file. */
const EXTENSIONS =
  'md|markdown|canvas|txt|pdf|tex|bib|sty|typ|lean|ipynb|py|jl|[cm]?js|jsx|tsx?|jsonl?|ya?ml|toml|csv|tsv|html?|css|png|jpe?g|gif|svg|webp|docx?|xlsx?|pptx?|epub|djvu|zip|sh|rs|java|cpp|hpp|sql|xml|ini';
const FILE_NAME = new RegExp(`[^./\\\\\\s]\\.(?:${EXTENSIONS})$`, 'i');
const NAME_THEN_CHINESE = new RegExp(`\\.(?:${EXTENSIONS})(?=\\p{sc=Han})`, 'giu');
const ROOTED = /^(?:[a-z]:[\\/].|~[\\/].|\.{1,2}[\\/].|\/(?:home|users|usr|etc|var|tmp|opt|mnt|volumes)\/.)/i;
const PRODUCT = /^(?:node|vue|next|nuxt|react|three|d3|chart|express|pdf|p5)\.js$/i;
/** Chinese has no spaces, so the words that introduce a name run into it. */
const INTRODUCTION =
  /^(?:[^./\\]{0,12}(?:[写记存放]在了?|保存[到在]|看一?下|看看|打开|参考|参见|详见|[改读看]了)|请?[见看在把和与及])/;
const LONGEST_PATH = 400;

/** What a message cites, in order and once each. Formulas, comments and fenced code cite nothing. */
export function findReferences(text: string): Reference[] {
  const found: (Reference & { at: number })[] = [];
  const add = (at: number, reference: Reference | null): boolean => {
    if (reference?.target) found.push({ ...reference, at });
    return reference !== null;
  };
  let rest = blankRegions(text);
  /** Text that one form has read is hidden from the looser forms after it. */
  const take = (form: RegExp, read: (whole: string, inner: string) => Reference | null): void => {
    let kept = '';
    for (const match of rest.matchAll(form)) {
      if (add(match.index, read(match[0], match.slice(1).find(Boolean) ?? ''))) {
        kept += rest.slice(kept.length, match.index) + ' '.repeat(match[0].length);
      }
    }
    rest = kept + rest.slice(kept.length);
  };

  for (const { kind, start, inner } of scanRegions(text)) {
    if (kind === 'code') add(start, delimited(text.slice(inner.start, inner.end).trim()));
  }
  take(WIKILINK, (link) => ({ target: findLinks(link)[0]?.target ?? '', kind: 'wikilink' }));
  take(MARKDOWN_LINK, (_, destination) => linked(destination));
  take(URL, (url) => ({
    target: trimEnd(url, url.includes('(') ? ".,;:!?'*" : ".,;:!?'*)]"),
    kind: 'uncheckable',
  }));
  take(ARXIV, (id) => ({ target: id, kind: 'uncheckable' }));
  take(QUOTED, (_, inner) => (/ /.test(inner) && !/[\\/]/.test(inner) ? null : delimited(inner)));
  for (const { 0: word, index } of rest.matchAll(WORD)) {
    for (const name of namesIn(word)) add(index, asPath(name));
  }

  found.sort((a, b) => a.at - b.at);
  return [...new Map(found.map(({ target, kind }) => [`${kind} ${target}`, { target, kind }])).values()];
}

function linked(destination: string): Reference | null {
  if (/^[a-z][a-z\d+.-]+:|^www\./i.test(destination)) return { target: destination, kind: 'uncheckable' };
  // A name may hold a percent sign that is no escape.
  const target = (destination.split('#')[0] ?? '').replace(/(?:%[\da-f]{2})+/gi, (escapes) =>
    new TextDecoder().decode(Uint8Array.from(escapes.slice(1).split('%'), (hex) => parseInt(hex, 16))),
  );
  return asPath(target);
}

/** Back-ticks and quotes show where a name ends, so it may hold spaces or name a folder. */
function delimited(inner: string): Reference | null {
  if (/^https?:\/\/\S+$/.test(inner)) return { target: inner, kind: 'uncheckable' };
  const isCommand =
    /^(?:npm|npx|node|git|python3?|pip|cat|ls|cd|rm|cp|mv|vim|bash|sh|lemma|pdflatex) | -{1,2}\w|[=|<>$;"'`{\n]/;
  if (inner.length > LONGEST_PATH || isCommand.test(inner)) return null;
  const name = inner.replace(/(?::\d+){1,2}$|#[^/\\]*$/, '');
  const isFolder = /^\.?[\p{L}\d_-]{2}[\p{L}\d_./-]*\/$|^\/[\w.-]{2,}\/[\p{L}\d_./-]+\.\w+$/u.test(name);
  const isFile = /^[\w.-]{2,}\/[\w./-]*\w\.[a-z]{1,5}$/.test(name);
  return asPath(name) ?? (isFolder || isFile ? { target: name, kind: 'path' } : null);
}

function namesIn(word: string): string[] {
  if (word.length > LONGEST_PATH || !/[./\\]/.test(word)) return [];
  return word
    .replace(/^(\*{1,2})([^*/.][^*]*)\1\.?$/, '$2')
    .replace(NAME_THEN_CHINESE, '$& ')
    .split(' ')
    .map((name) =>
      trimEnd(name, '.')
        .replace(/^\p{sc=Han}+(?=[a-z]:|~\/|\.{1,2}\/)/iu, '')
        .replace(INTRODUCTION, ''),
    );
}

function asPath(name: string): Reference | null {
  if (name.length > LONGEST_PATH || PRODUCT.test(name)) return null;
  if (!FILE_NAME.test(name) && !ROOTED.test(name) && !/^[\w.-]{2,}\/(?:[\w.-]+\/)*\*{1,2}$/.test(name))
    return null;
  return { target: name, kind: /[*?]/.test(name) ? 'uncheckable' : 'path' };
}

function trimEnd(word: string, marks: string): string {
  let end = word.length;
  while (end > 0 && marks.includes(word.charAt(end - 1))) end--;
  return word.slice(0, end);
}
