/** The labelled sets, and how they become vaults: documents as notes, conversations through `capture`. */
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Match } from '../../engine/recall/match';
import { capture } from '../../engine/sessions/capture';
import { Vault } from '../../engine/vault';
import { NodeFiles } from '../../src/node/node-files';

export type Form = 'note' | 'card' | 'turn';

export interface Item {
  id: string;
  collection: string;
  text: string;
  title?: string;
  session?: string;
  date?: string;
  speaker?: string;
  /** How it is stored, in a vault that mixes forms. */
  form?: Form;
}

export interface Question {
  collection: string;
  text: string;
  relevant: string[];
  category: string;
}

/** One vault, and the questions that are asked of it. */
export interface Collection {
  set: string;
  items: Item[];
  questions: Question[];
  vault: Vault;
  idOf: (match: Match) => string;
}

export const DOCUMENT_SETS = ['cmrc2018-sentences', 'stacks-slogans', 'stacks-premises', 'cranfield'];
export const SETS = ['locomo', ...DOCUMENT_SETS, 'mathwiki'];

export function dataFolder(given = '../shared/data'): string {
  if (existsSync(join(given, 'eval'))) return given;
  throw new Error(`${given} has no eval folder. Give the data folder as the first argument.`);
}

function readLines<T>(file: string): T[] {
  const lines = readFileSync(file, 'utf8').split('\n').filter(Boolean);
  return lines.map((line) => JSON.parse(line) as T);
}

export function questionsOf(data: string, set: string): Question[] {
  return readLines(join(data, 'eval', set, 'queries.jsonl'));
}

export function itemsOf(data: string, set: string): Item[] {
  const corpus = join(data, 'eval', set, 'corpus.jsonl');
  if (!existsSync(corpus)) return notesIn(join(data, 'vaults', set), set);
  // Only these keys, so that no label can reach the engine.
  return readLines<Item>(corpus).map(({ id, collection, text, title, session, date, speaker }) => {
    return { id, collection, text, title, session, date, speaker };
  });
}

export function notesIn(folder: string, collection = ''): Item[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.md'))
    .map((id) => {
      const title = id.replace(/^.*[\\/]|\.md$/g, '');
      return { id, collection, title, text: readFileSync(join(folder, id), 'utf8') };
    });
}

const scratch: string[] = [];
process.on('exit', () => scratch.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** A temporary folder that goes when the process ends. */
export function scratchFolder(): string {
  scratch.push(realpathSync(mkdtempSync(join(tmpdir(), 'lemma-bench-'))));
  return scratch.at(-1)!;
}

/** The device's id and its copy of the ledger are kept in the home folder, and agents' logs are looked for there. */
export function leaveHome(folder = scratchFolder()): void {
  process.env.HOME = process.env.USERPROFILE = folder;
}

export function writeNote(folder: string, path: string, text: string): void {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), text);
}

export function asNote({ title, text }: Item): string {
  return `${title ? `# ${title}\n\n` : ''}${text}\n`;
}

export function fileNameOf({ id }: Item): string {
  return `${id.replace(/[^\w-]/g, '_')}.md`;
}

export function openFolder(folder: string): Promise<Vault> {
  const files = new NodeFiles(folder, 'blocking');
  return Vault.open({ files, device: 'bench', now: Date.now, breathe: () => undefined });
}

export function cardPathOf(item: Item): string {
  return `.deepseek/memory/records/${fileNameOf(item)}`;
}

export function asCard(item: Item): string {
  return `---\ntype: fact\n---\n\n${asNote(item)}`;
}

export async function captureTurns(vault: Vault, turns: Item[]): Promise<void> {
  const bytes = Buffer.from(turns.map((item) => JSON.stringify(item)).join('\n'));
  const read = (): Promise<Uint8Array> => Promise.resolve(bytes);
  await capture(vault, [{ path: 'chat.jsonl', size: bytes.length, modified: 0, isNamed: true, read }]);
}

/** `beside` are notes that answer nothing. */
export async function collectionOf(
  set: string,
  items: Item[],
  questions: Question[],
  beside: Item[] = [],
): Promise<Collection> {
  const folder = scratchFolder();
  const ids = new Map<string, string>();
  const turns = items.filter(({ speaker }) => speaker !== undefined);
  for (const item of [...items.filter(({ speaker }) => speaker === undefined), ...beside]) {
    const isCard = item.form === 'card';
    const isFile = item.id.endsWith('.md');
    const path = isCard ? cardPathOf(item) : isFile ? item.id : fileNameOf(item);
    writeNote(folder, path, isCard ? asCard(item) : isFile ? item.text : asNote(item));
    ids.set(path, item.id);
  }
  const vault = await openFolder(folder);
  if (turns.length > 0) await captureTurns(vault, turns);
  await vault.sweep();
  await vault.catalog.save();
  const idOf = ({ turn, path }: Match): string => turn ?? ids.get(path) ?? path;
  return { set, items: [...items, ...beside], questions, vault, idOf };
}

export async function collectionsOf(data: string, set: string, beside?: Item[]): Promise<Collection[]> {
  const [items, questions] = [itemsOf(data, set), questionsOf(data, set)];
  const collections: Collection[] = [];
  for (const name of new Set(questions.map((question) => question.collection))) {
    const isIn = ({ collection }: Item | Question): boolean => collection === name;
    collections.push(await collectionOf(set, items.filter(isIn), questions.filter(isIn), beside));
  }
  return collections;
}
