/** One front matter value: from source text, to source text, and as the type that a reader wants. */
import { parseDocument, stringify, type Document } from 'yaml';
import { joinLines } from '../text/line-ends';

export type FieldValue = string | number | boolean | null | FieldValue[] | Fields;
export interface Fields {
  [key: string]: FieldValue;
}

const CLOSERS: Record<string, string> = { '"': '"', "'": "'", '[': ']', '{': '}' };
/** In double quotes YAML would read `\frac` as a form feed and "rac". */
const BARE_LATEX = /(?:^|[^\\])(?:\\\\)*\\(?!u[\da-fA-F]{4}|U[\da-fA-F]{8}|x[\da-fA-F]{2})[a-zA-Z][a-z]/;

const QUOTED = /'(?:[^']|'')*'|"(?:[^"\\]|\\[^])*(?:"|\\?$)/g;
/** In characters: twice the fields that a new card may have. */
export const LONGEST_YAML = 200_000;
export const DEEPEST_NESTING = 20;

/** The YAML reader recurses, and is slow on a long text. */
export function isWithinLimits(source: string): boolean {
  if (source.length > LONGEST_YAML) return false;
  let depth = 0;
  for (const [bracket] of source.replace(QUOTED, '').matchAll(/[[\]{}]/g)) {
    depth = '[{'.includes(bracket) ? depth + 1 : Math.max(0, depth - 1);
    if (depth > DEEPEST_NESTING) return false;
  }
  return true;
}

export function parseYaml(source: string): Document.Parsed {
  return parseDocument(source, { logLevel: 'silent', prettyErrors: false, uniqueKeys: false });
}

/** What YAML can read it reads; anything else is the text as it was typed. */
export function readValue(source: string): { value: FieldValue; unclosed?: boolean } {
  const first = source.charAt(0);
  if (!/["'[{|>]/.test(first) || source.startsWith('[[')) return { value: plainValue(source) };
  if (/^(?:"[^"\\\n]*"|'[^'\n]*')$/.test(source)) return { value: source.slice(1, -1) };
  if (/^\[[^[\]{}"':#\n]*\]$/.test(source)) return { value: splitList(source.slice(1, -1)).map(plainValue) };
  if (/^\[ *'[^'\n]*'(?: *, *'[^'\n]*')* *\]$|^\[ *"[^"\\\n]*"(?: *, *"[^"\\\n]*")* *\]$/.test(source))
    return { value: source.match(/'[^']*'|"[^"]*"/g)!.map((item) => item.slice(1, -1)) };

  const quoted = source.length <= LONGEST_YAML ? (source.match(QUOTED) ?? []) : [];
  if (!quoted.some((part) => part[0] === '"' && BARE_LATEX.test(part)) && isWithinLimits(source)) {
    const document = parseYaml(`value: ${source}`);
    try {
      if (document.errors.length === 0)
        return { value: (document.toJS({ maxAliasCount: 0 }) as Fields).value ?? null };
    } catch {
      // An alias is ordinary text, as in *bold*. Followed, it could loop or multiply.
    }
  }
  const closer = CLOSERS[first];
  const close = closer ? source.lastIndexOf(closer) : -1;
  if (close <= 0 || withoutComment(source.slice(close + 1)).trim() !== '') {
    return { value: unquote(source), unclosed: closer !== undefined && close <= 0 };
  }
  const inner = source.slice(1, close);
  return { value: first === '[' ? splitList(inner).map(unquote) : inner };
}

function splitList(text: string): string[] {
  return text.split(',').flatMap((item) => item.trim() || []);
}

export function unquote(text: string): string {
  return text.replace(/^["']|["']$/g, '');
}

/** `#tag` and `[[Note #heading]]` are text; only a hash with a space before it, outside a link, is a comment. */
export function withoutComment(source: string): string {
  if (!source.includes('#')) return source;
  if (/^\s*#\S/.test(source)) return source;
  const hash = source
    .replace(/\[\[[^[\]\n]*\]\]|\$.*?\$/g, (part) => '_'.repeat(part.length))
    .search(/(?:^|\s)#/);
  return hash < 0 ? source : source.slice(0, hash).trimEnd();
}

function plainValue(source: string): FieldValue {
  const text = joinLines(withoutComment(source));
  if (/^(?:|~|null)$/i.test(text)) return null;
  if (/^(?:true|false)$/i.test(text)) return text.toLowerCase() === 'true';
  // Only numbers that survive the trip, so that an id such as 007 keeps its digits.
  return /^-?(?:0|[1-9]\d{0,14})(?:\.\d+)?$/.test(text) ? Number(text) : text;
}

/** One line that every YAML reader takes back as the same value. */
export function writeValue(value: FieldValue): string {
  if (typeof value === 'string' && /^\d{4}-\d\d-\d\d$/.test(value)) return value;
  const flat = typeof value === 'string' ? joinLines(value) : value;
  const options = { collectionStyle: 'flow', flowCollectionPadding: false, lineWidth: 0 } as const;
  return stringify(flat, { ...options, singleQuote: true, blockQuote: false, compat: 'yaml-1.1' }).trimEnd();
}

/** People and models spell keys loosely: `Status`, `not-applicable-when`, `session_capture`. */
export function sameKey(typed: string, key: string): boolean {
  if (typed === key) return true;
  const fold = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, '');
  const isAlikeAt = (at: number): boolean => typed.at(at)?.toLowerCase() === key.at(at)?.toLowerCase();
  return isAlikeAt(-1) && isAlikeAt(0) && fold(typed) === fold(key);
}

export function field(fields: Fields, key: string): FieldValue {
  if (Object.hasOwn(fields, key)) return fields[key]!;
  for (const typed in fields) if (sameKey(typed, key)) return fields[typed]!;
  return null;
}

export function asFields(value: FieldValue): Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? value : {};
}

/** Every scalar inside the value, as text. */
export function asTexts(value: FieldValue): string[] {
  if (value === null || value === '') return [];
  return typeof value === 'object' ? Object.values(value).flatMap(asTexts) : [String(value).trim()];
}

export function asText(value: FieldValue): string {
  return asTexts(value).join(', ');
}

/** A list, or one line with any of the usual separators. */
export function asList(value: FieldValue, separators = /[,，、;；]/): string[] {
  const items =
    typeof value === 'string'
      ? value.replace(/^[【［]([^【】［］]*)[】］]$/, '$1').split(separators)
      : asTexts(value);
  return items.flatMap((item) => item.trim() || []);
}

/** Without the full-width forms, curly quotes and full stop that a Chinese input method puts in. */
function asNarrowText(value: FieldValue): string {
  return asText(value)
    .normalize('NFKC')
    .replace(/^[“‘「]|[”’」。]$/g, '');
}

/** A keyword such as `user-confirmed`, however it was capitalised or spaced. */
export function asKeyword(value: FieldValue): string {
  return asNarrowText(value)
    .toLowerCase()
    .replace(/[\s_]+/g, '-');
}

export function asNumber(value: FieldValue): number | null {
  if (typeof value === 'number') return value;
  const match = /^([-+]?(?:\d*[.,])?\d+)\s*(%?)$/.exec(asNarrowText(value));
  return match ? Number(match[1]!.replace(',', '.')) / (match[2] ? 100 : 1) : null;
}

export function asBoolean(value: FieldValue): boolean | null {
  const word = asKeyword(value);
  if (['true', 'yes', 'on', '1', '是'].includes(word)) return true;
  return ['false', 'no', 'off', '0', '否'].includes(word) ? false : null;
}
