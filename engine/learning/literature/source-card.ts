/**
 * A reference as a card. `imported` holds a short hash of each part as it was last imported, and a later import
 * replaces only the parts that still match it. Whatever else is in the card is the user's.
 */
import { asList, asText, asTexts, field, writeValue, type Fields } from '../../cards/field-value';
import { readFrontMatter } from '../../cards/frontmatter';
import { setFields, type FieldEdit } from '../../cards/frontmatter-edit';
import { foldKey, readWork } from '../../cards/work';
import { digest, lineEndingOf } from '../../files/text-file';
import { newCardName } from '../../store/new-card';
import { localDay } from '../../text/dates';
import { linesOf } from '../../text/lines';
import { rewrite } from '../../text/scanner';
import type { Attached } from './attachments';
import type { Reference } from './read-bib';

type Incoming = Reference & { fields: Attached };

const hashOf = (text: string): string => digest(text.trim()).slice(0, 6);

/** From the key alone, so that two devices that import one library make the same files. */
export function sourceName(key: string): ReturnType<typeof newCardName> {
  return newCardName('source', key, digest(foldKey(key)).slice(0, 12));
}

function citationOf(fields: Fields): string {
  const text = (key: string): string => asText(field(fields, key));
  const wrapped = (key: string): string => text(key) && `(${text(key)})`;
  const joined = (separator: string, ...parts: string[]): string => parts.filter(Boolean).join(separator);
  const who = joined(' ', asTexts(field(fields, 'authors')).join('; '), wrapped('year'));
  const where = joined(', ', joined(' ', text('venue'), text('volume') + wrapped('number')), text('pages'));
  const address = text('doi') ? `https://doi.org/${text('doi')}` : text('url');
  const sentences = [who, where].map((part) => part && `${part.replace(/\.$/, '')}.`);
  return joined(
    ' ',
    ...sentences,
    /^https?:/i.test(address) ? `<${address.replace(/[<>[\]`]/g, encodeURIComponent)}>` : '',
  );
}

/** Escaped where it would begin a list or a heading, or make a tag. */
function paragraph(text: string): string {
  return rewrite(text, (prose) => prose.replace(/(^|\s)#/g, '$1\\#')).replace(/^[-+*>|=~]/, '\\$&');
}

/** The lines of the body, in order. */
function linesFor({ title, abstract, remark }: Reference, fields: Fields): Record<string, string> {
  return {
    title: `# ${title}`,
    citation: paragraph(citationOf(fields)),
    abstract: abstract && `> ${paragraph(abstract)}`,
    remark: paragraph(remark),
  };
}

const filled = <T extends string | string[]>(parts: Record<string, T>): [string, T][] =>
  Object.entries(parts).filter(([, value]) => value.length > 0);
const writeHashes = (hashes: Iterable<[string, string]>): string =>
  [...hashes].map((pair) => pair.join('=')).join(' ');

export function newSourceText(reference: Incoming, now: number): string {
  const own = { ...reference.fields, reading: reference.fields.reading || 'unread' };
  const lines = filled(linesFor(reference, own));
  const parts = filled<string | string[]>(own);
  const head = [
    ['id', sourceName(reference.key).id],
    ['type', 'source'],
    ['citekey', reference.key],
    ...parts,
    ['created', localDay(now)],
    ['origin', 'imported'],
    ['imported', writeHashes([...parts, ...lines].map(([name, value]) => [name, hashOf(asText(value))]))],
  ] as const;
  const fields = head.map(([name, value]) => `${name}: ${writeValue(value)}\n`);
  return `---\n${fields.join('')}---\n${lines.map(([, line]) => `\n${line}\n`).join('')}`;
}

export interface Merged {
  text: string;
  /** Parts that changed in the library, and that the user had changed too. */
  kept: string[];
}

/** A part that the reference lacks is never removed. With `onlyGaps`, no part is replaced either. */
export function mergedSource(path: string, text: string, reference: Incoming, onlyGaps: boolean): Merged {
  const { fields, bodyStart } = readFrontMatter(text);
  const imported = asText(field(fields, 'imported'));
  const hashes = new Map([...imported.matchAll(/(\w+)=(\w+)/g)].map(([, name, hash]) => [name!, hash!]));
  const kept: string[] = [];
  // The citation is made of the card's own fields, so it shows a gap that was filled.
  const isNews = (name: string, value: string): boolean =>
    hashes.get(name) !== hashOf(value) && !(onlyGaps && hashes.has(name) && name !== 'citation');

  const edits: FieldEdit[] = [];
  const merged = { ...fields };
  for (const [name, value] of filled<string | string[]>({ ...reference.fields })) {
    if (!isNews(name, asText(value))) continue;
    const current = asText(field(fields, name));
    if (current !== asText(value)) {
      const isUntouched = hashes.has(name) ? hashes.get(name) === hashOf(current) : current === '';
      if (isUntouched) edits.push([[name], (merged[name] = value)]);
      else kept.push(name);
    }
    hashes.set(name, hashOf(asText(value)));
  }

  const eol = lineEndingOf(text);
  const body = linesOf(text.slice(bodyStart));
  const placeOf = (hash: string | undefined): number => body.findIndex((line) => hashOf(line) === hash);
  let above = body.findIndex((line) => line.startsWith('# '));
  for (const [name, line] of Object.entries(linesFor(reference, merged))) {
    if (line !== '' && isNews(name, line)) {
      const at = placeOf(hashes.get(name));
      if (at >= 0) body[at] = line + /\s*$/.exec(body[at]!)![0];
      else if (placeOf(hashOf(line)) < 0) {
        if (hashes.has(name) || (name === 'title' && above >= 0)) kept.push(name);
        else body.splice(above + 1, 0, body[above]?.endsWith('\n') === false ? eol + eol : eol, line + eol);
      }
      hashes.set(name, hashOf(line));
    }
    if (hashes.has(name)) above = Math.max(above, placeOf(hashes.get(name)));
  }

  const { keys } = readWork(fields);
  if (keys.length === 0) edits.push([['citekey'], reference.key]);
  else if (!keys.map(foldKey).includes(foldKey(reference.key)))
    edits.push([['other_keys'], [...asList(field(fields, 'other_keys')), reference.key]]);
  if (writeHashes(hashes) !== imported) edits.push([['imported'], writeHashes(hashes)]);
  return { text: setFields(text.slice(0, bodyStart) + body.join(''), edits, path), kept };
}
