/** Speed and memory beside MiniSearch, and at ten times the size. Usage: [DATA] [COPIES] */
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import MiniSearch from 'minisearch';
import { readQuery } from '../../engine/recall/query';
import { rank } from '../../engine/recall/ranking';
import { recall } from '../../engine/recall/recall';
import { askBaseline, baselineOf, baselineOptions } from './baseline';
import { dataFolder, notesIn, openFolder, scratchFolder, writeNote, type Item } from './data';
import { largeVault, sentenceQueries, writeNotes } from './large-vault';
import { millisecondsOf, printRow, quantile } from './measures';

type Figures = Record<string, number>;
type Job = (folder: string, queries: string[]) => Promise<Figures>;

const INDEXING = 'First indexing, ms';
const OPENING = 'Open to first answer, ms';
const MEMORY = 'Memory held, MB';
const RANKING = 'Ranking p95, ms';
const ANSWER = 'Whole answer p95, ms';
const EDITS = 50;
const ROUNDS = 3;

function megabytesHeld(): number {
  gc!();
  gc!();
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / 2 ** 20;
}

async function p95Of<T>(inputs: readonly T[], work: (input: T) => unknown): Promise<number> {
  const times: number[] = [];
  for (const input of inputs) times.push(await millisecondsOf(() => work(input)));
  return quantile(times, 0.95);
}

/** A large vault may not stay in the page cache, and then the clock measures the disk. */
async function indexing(work: () => unknown): Promise<Figures> {
  const before = process.resourceUsage();
  const time = await millisecondsOf(work);
  const { userCPUTime, systemCPUTime, fsRead } = process.resourceUsage();
  return {
    [INDEXING]: time,
    'First indexing, CPU ms': (userCPUTime - before.userCPUTime) / 1000,
    'First indexing, kernel ms': (systemCPUTime - before.systemCPUTime) / 1000,
    'First indexing, MB read from disk': (fsRead - before.fsRead) / 2048,
  };
}

/** Each runs in a process of its own, so that none finds code warm or memory taken. */
const JOBS = {
  index(folder) {
    return indexing(async () => {
      const vault = await openFolder(folder);
      await vault.sweep();
      await vault.catalog.save();
    });
  },
  async open(folder, queries) {
    const time = await millisecondsOf(async () => recall(await openFolder(folder), { query: queries[0] }));
    return { [OPENING]: time };
  },
  async ask(folder, queries) {
    const before = megabytesHeld();
    const vault = await openFolder(folder);
    await vault.sweep();
    const answer = await p95Of(queries, (query) => recall(vault, { query }));
    const { index } = vault.catalog;
    const ranking = await p95Of(queries, (text) =>
      rank(index, {
        text,
        query: readQuery(index, text),
        accepts: null,
        prior: () => 1,
        offset: 0,
        limit: 10,
      }),
    );
    const memory = megabytesHeld() - before;
    const edited = index.all().filter((_, at) => at % Math.floor(index.entries.length / EDITS) === 0);
    const edits: number[] = [];
    for (const [at, { path }] of edited.entries()) {
      const query = `edited${at}`;
      writeNote(folder, path, `${readFileSync(join(folder, path), 'utf8')}\n\n${query}\n`);
      const start = performance.now();
      await vault.notice([path]);
      const { matches } = await recall(vault, { query });
      edits.push(performance.now() - start);
      if (matches[0]?.path !== path) throw new Error(`The edit to ${path} was not found.`);
    }
    return {
      [RANKING]: ranking,
      [ANSWER]: answer,
      [MEMORY]: memory,
      'Edit to answer p95, ms': quantile(edits, 0.95),
    };
  },
  baselineIndex(folder) {
    return indexing(() =>
      writeFileSync(join(folder, 'baseline.json'), JSON.stringify(baselineOf(notesIn(folder), 'speed'))),
    );
  },
  async baselineAsk(folder, queries) {
    const before = megabytesHeld();
    const load = (): [MiniSearch<Item>, number] => {
      const json = readFileSync(join(folder, 'baseline.json'), 'utf8');
      const start = performance.now();
      return [MiniSearch.loadJSON(json, baselineOptions('speed')), performance.now() - start];
    };
    const [index, opening] = load();
    const ranking = await p95Of(queries, (query) => askBaseline(index, query));
    const memory = megabytesHeld() - before;
    askBaseline(index, ''); // Keeps the index alive until it has been weighed.
    return { [OPENING]: opening, [RANKING]: ranking, [ANSWER]: ranking, [MEMORY]: memory };
  },
} satisfies Record<string, Job>;

function run(job: keyof typeof JOBS, data: string, folder: string): Figures {
  const args = ['--expose-gc', process.argv[1]!, data, '--job', job, folder];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' })) as Figures;
}

function measureOurs(data: string, folder: string): Figures {
  rmSync(join(folder, '.deepseek'), { recursive: true, force: true });
  return { ...run('index', data, folder), ...run('open', data, folder), ...run('ask', data, folder) };
}

function measureTheirs(data: string, folder: string): Figures {
  return { ...run('baselineIndex', data, folder), ...run('baselineAsk', data, folder) };
}

/** The medians of each. They take turns, so that a slow spell of the machine falls on all alike. */
function inTurn(...measures: (() => Figures)[]): Figures[] {
  const rounds = Array.from({ length: ROUNDS }, () => measures.map((measure) => measure()));
  const median = (side: number, name: string): number =>
    quantile(
      rounds.map((round) => round[side]![name]!),
      0.5,
    );
  return rounds[0]!.map((figures, side) =>
    Object.fromEntries(Object.keys(figures).map((name) => [name, median(side, name)])),
  );
}

function compare(data: string, copies: number): void {
  const [notes, folder, larger] = [largeVault(data), scratchFolder(), scratchFolder()];
  writeNotes(folder, notes);
  const size = notes.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0) / 2 ** 20;
  console.log(`${notes.length} notes, ${size.toFixed(1)} MB, ${sentenceQueries(data).length} queries.`);
  for (let copy = 0; copies > 1 && copy < copies; copy++) writeNotes(larger, notes, `copy ${copy}`);
  const [theirs = {}, ours = {}, scaled = {}] = inTurn(
    () => measureTheirs(data, folder),
    () => measureOurs(data, folder),
    () => (copies > 1 ? measureOurs(data, larger) : {}),
  );
  printRow('Measure', 'Lemma', 'MiniSearch', 'Ratio', `Lemma, ${copies} copies`, 'Growth');
  for (const [name, value] of Object.entries(ours)) {
    const beside = (other?: number): string[] =>
      other === undefined ? ['', ''] : [other.toFixed(1), value > 0 ? (other / value).toFixed(1) : ''];
    printRow(name, value.toFixed(1), ...beside(theirs[name]), ...beside(scaled[name]));
  }
}

const [given, option = '10', job, folder = ''] = process.argv.slice(2);
const data = dataFolder(given);
if (option !== '--job') compare(data, Number(option));
else console.log(JSON.stringify(await JOBS[job as keyof typeof JOBS](folder, sentenceQueries(data))));
