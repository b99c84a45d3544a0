/** Hands a .bib file to the parser one entry at a time, since it gives up on a whole text at the first fault. */
import { bibtexGrammar, parse } from '@citation-js/plugin-bibtex/lib/input/file.js';

export interface BibEntry {
  line: number;
  type: string;
  /** Empty if the entry has none. */
  key: string;
  /** As written, in TeX. */
  fields: Record<string, string>;
}

export interface BadEntry {
  line: number;
  key: string;
  reason: 'braces' | 'syntax' | 'too-long';
}

/** In characters. An entry with 3,000 authors has a third of this. */
const LONGEST_ENTRY = 200_000;
const OPENER = /%.*|@[ \t]*(\w+)\s*([{(])|^[ \t]*@(\w+)/gm;
const LINE_OPENER = /^[ \t]*@[ \t]*\w+\s*[{(]/gm;
const KEY = /^(\s*@\s*\w+\s*[{(])([^,={}]*),/;
/** The grammar refuses an empty key, and one with a space, so it is given this one. */
const ANY_KEY = 'key';
/** What follows an entry that a stray brace has closed early. */
const LOOSE_FIELD = /^\s*,?\s*[\w-]+\s*=/;
/** A value may quote an entry, so this many may seem to begin inside one. */
const MOST_QUOTED = 2;

function nextEntry(text: string, from: number): number {
  LINE_OPENER.lastIndex = from;
  return LINE_OPENER.exec(text)?.index ?? text.length;
}

/** Past the brace that closes the first one, or -1. */
function closingOf(text: string): number {
  let depth = 0;
  for (const { 0: mark, index } of text.matchAll(/\\[\\{}]|[{}]/g)) {
    if (mark === '{') depth++;
    if (mark === '}' && --depth === 0) return index + 1;
  }
  return -1;
}

function blockAt(text: string, start: number, delimiter: string): string | null {
  let end = start + 1;
  for (let quoted = 0; quoted <= MOST_QUOTED && end < text.length; quoted++) {
    end = nextEntry(text, end + 1);
    const stretch = text.slice(start, end);
    const length = delimiter === '(' ? stretch.lastIndexOf(')') + 1 : closingOf(stretch);
    if (length > 0) return stretch.slice(0, length);
  }
  return null;
}

/** Yields `undefined` for an `@string`, so that the caller can breathe. */
export function* bibEntries(text: string): Generator<BibEntry | BadEntry | undefined> {
  // With no prototype the grammar shares this between calls. An undefined abbreviation stands for itself.
  const strings = new Proxy(Object.create(null) as Record<string, string>, {
    get: (known, name: string) => known[name] ?? name,
  });
  const opener = new RegExp(OPENER);
  let [line, lineEnd] = [1, text.indexOf('\n')];
  for (let match = opener.exec(text); match; match = opener.exec(text)) {
    const [whole, type = match[3], delimiter] = match;
    if (type === undefined) continue;
    const start = match.index;
    for (; lineEnd >= 0 && lineEnd < start; lineEnd = text.indexOf('\n', lineEnd + 1)) line++;
    const block = delimiter ? blockAt(text, start, delimiter) : null;
    const end = start + (block ?? whole).length;
    opener.lastIndex = end;
    if (/^(?:comment|preamble)$/i.test(type)) continue;

    const key = KEY.exec(text.slice(start, start + 300))?.[2]!.replace(/\s/g, '') ?? '';
    let reason: BadEntry['reason'] = delimiter ? 'braces' : 'syntax';
    if (block && block.length > LONGEST_ENTRY) reason = 'too-long';
    else if (block && !LOOSE_FIELD.test(text.slice(end, end + 200))) {
      const entry = parsed(
        block.replace(KEY, (_, head: string) => `${head}${ANY_KEY},`),
        strings,
      );
      if (entry !== null) {
        yield entry && { line, key, ...entry };
        continue;
      }
      reason = 'syntax';
    }
    opener.lastIndex = nextEntry(text, start + whole.length);
    yield { line, key, reason };
  }
}

function parsed(
  block: string,
  strings: Record<string, string>,
): Pick<BibEntry, 'type' | 'fields'> | null | undefined {
  bibtexGrammar.defaultState = { strings };
  try {
    const [entry] = parse(block);
    const fields = Object.entries(entry?.properties ?? {}).map(([name, value]) => [name, String(value)]);
    return entry && { type: entry.type, fields: Object.fromEntries(fields) as BibEntry['fields'] };
  } catch {
    return null;
  }
}
