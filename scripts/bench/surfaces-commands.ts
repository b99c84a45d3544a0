/** Each feature through `lemma`, as a whole process, and through `lemma mcp`, with the official client. */
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { bin } from '../../package.json';
import { scratchFolder } from './data';
import { millisecondsOf } from './measures';
import { newFact, QUESTIONS, type Feature, type Round, type Surface } from './surfaces-round';
import { SAMPLE_NOTE } from './surfaces-vault';
import { lemma } from './timing';

/** The parts of an answer that a later step needs. */
interface Answer {
  id: string;
  path: string;
  revision: string;
  due: { id: string }[];
  proposals: { id: string }[];
}

type Call<Input> = (action: string, input: Input, expected: string | RegExp) => Promise<Answer>;

function checking<Input>({ record }: Round, send: (input: Input) => string | Promise<string>): Call<Input> {
  return async (action, input, expected) => {
    let json = '';
    const ms = await millisecondsOf(async () => (json = await send(input)));
    if (!(typeof expected === 'string' ? json.includes(expected) : expected.test(json)))
      throw new Error(`"${action}" did not answer with ${String(expected)}: ${json.slice(0, 500)}`);
    record(action, { ms });
    return JSON.parse(json) as Answer;
  };
}

const SAMPLE_CARD = '.deepseek/memory/records/rec-spectral-gap.md';
const SAMPLE_STRATEGY = '.deepseek/strategy/strat-coupling.md';

export const cli: Surface = (folder) => {
  const inRound = (work: (run: Call<string[]>, round: Round) => Promise<unknown>) => (round: Round) =>
    work(
      checking(round, (args) => lemma(folder, ...args, '--json')),
      round,
    );
  const once = (action: string, args: string[], expected: string | RegExp): Feature =>
    inRound((run) => run(action, args, expected));
  const features = {
    recall: inRound((run, { number }) => {
      const { query, finds } = QUESTIONS[number % QUESTIONS.length]!;
      return run('recall', ['recall', query], finds);
    }),
    browse: once('browse', ['recall', '--kind', 'record'], '"kind":"record"'),
    show: once('show', ['show', SAMPLE_CARD], '"body"'),
    brief: once('brief', ['brief', QUESTIONS[0]!.query], 'rec-spectral-gap'),
    resume: once('resume', ['resume', 'support group'], 'episodes/'),
    timeline: once('timeline', ['timeline'], '2023-05'),
    strategy: inRound(async (run) => {
      const problem = QUESTIONS[0]!.query;
      await run('strategy', ['strategy', problem], SAMPLE_STRATEGY);
      const { id } = await run(
        'attempt',
        ['attempt', SAMPLE_STRATEGY, 'worked', '--problem', problem],
        'worked',
      );
      lemma(folder, 'undo', id);
    }),
    audit: once('audit', ['audit'], '"check"'),
    review: inRound(async (run) => {
      const { due } = await run('review', ['review', '--more', '100'], '"due":[{');
      const { id } = await run('review: grade', ['review', 'grade', due[0]!.id, 'good'], '"message"');
      lemma(folder, 'undo', id);
    }),
    concepts: once('concepts', ['concepts'], 'Concept 1'),
    sources: once('sources', ['sources', 'novak'], 'paper_'),
    ideas: once('ideas', ['ideas'], 'inbox/'),
    proposals: inRound(async (run) => {
      const { proposals } = await run('proposals', ['proposals'], '"action":"remember"');
      const { id } = await run('proposals: accept', ['proposals', 'accept', proposals[0]!.id], '"accept"');
      lemma(folder, 'undo', id);
    }),
    backup: inRound((run) => run('backup', ['backup', join(scratchFolder(), 'memory.zip')], /"files":[1-9]/)),
    card: inRound(async (run) => {
      const { title, text } = newFact();
      const { path, revision } = await run(
        'remember',
        ['remember', '--title', title, '--text', text],
        'created',
      );
      await run('correct', ['correct', path, '--expect', revision, '--text', `${text} Twice.`], '"correct"');
      const { id } = await run('feedback', ['feedback', path, 'confirm'], '"confirm"');
      await run('undo', ['undo', id], '"undo"');
      const archived = await run('forget', ['forget', path, '--yes'], 'archive/');
      await run('erase', ['forget', archived.path, '--yes', '--erase'], '"erase":true');
    }),
  };
  // Whatever another surface changed is taken in first, so that every run is a warm one.
  lemma(folder, 'recall', 'warm');
  return Promise.resolve({ features });
};

export const mcp: Surface = async (folder) => {
  const client = new Client({ name: 'bench', version: '1' });
  const args = [bin.lemma, 'mcp', '--vault', folder];
  const env = { HOME: process.env.HOME!, USERPROFILE: process.env.HOME! };
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
  const send = async ([name, input]: [string, Record<string, unknown>]): Promise<string> =>
    JSON.stringify((await client.callTool({ name, arguments: input })).structuredContent);
  const once =
    (action: string, name: string, input: Record<string, unknown>, expected: string) => (round: Round) =>
      checking(round, send)(action, [name, input], expected);
  const features = {
    recall: (round: Round) => {
      const { query, finds } = QUESTIONS[round.number % QUESTIONS.length]!;
      return once('recall', 'note_recall', { query }, finds)(round);
    },
    browse: once('browse', 'note_search', { query: 'Markov chains' }, SAMPLE_NOTE),
    show: once('show', 'note_read', { path: SAMPLE_CARD }, '"revision"'),
    links: once('links', 'note_links', { note: SAMPLE_NOTE }, 'records/'),
    brief: once('brief', 'memory_brief', { query: QUESTIONS[0]!.query }, '"text"'),
    resume: once('resume', 'memory_resume', { query: 'support group' }, 'episodes/'),
    strategy: async (round: Round) => {
      const { query } = QUESTIONS[0]!;
      await once('strategy', 'note_strategy', { query }, SAMPLE_STRATEGY)(round);
      const attempt = { action: 'worked', move: SAMPLE_STRATEGY, text: `${query} ${newFact().title}` };
      await once('attempt', 'learning_record', attempt, '"revision"')(round);
    },
    concepts: once(
      'concepts: a sign',
      'learning_record',
      { action: 'did_well', concept: 'Concept 1' },
      '"id"',
    ),
    card: async (round: Round) => {
      const call = checking(round, send);
      const fact = newFact();
      await call('remember', ['memory_remember', { ...fact, source: SAMPLE_NOTE }], '"outcome"');
      const { revision } = JSON.parse(await send(['note_read', { path: SAMPLE_CARD }])) as Answer;
      await call('correct', ['memory_correct', { path: SAMPLE_CARD, revision, text: fact.text }], '"action"');
    },
  };
  await send(['note_recall', { query: 'warm' }]);
  return { features, close: () => client.close() };
};
