/** What a model is given with a question, and afterwards which of it the reply drew on. */
import { brief } from '../briefing/brief';
import { fenced } from '../briefing/fence';
import { fitText } from '../briefing/fit';
import { matchLine } from '../briefing/match-lines';
import { linkGraph } from '../cards/link-graph';
import { show } from '../cards/show';
import { faultOf, LemmaError } from '../errors';
import { advanceLesson } from '../learning/tutor/lesson';
import { moveIn } from '../learning/tutor/moves';
import { lessonPrompt } from '../learning/tutor/prompts';
import { toMatch } from '../recall/match';
import { QUERY_LIMIT } from '../recall/query';
import { search } from '../recall/search';
import { PROTOCOL } from '../setup/protocol';
import { recordUses } from '../store/uses';
import { localDay } from '../text/dates';
import { findLinks } from '../text/links';
import { readablePath } from '../tools/readable-path';
import type { Attachment, Turn } from './chat';
import { episodesOf } from './saved-chats';
import { noteUse } from './used-files';

const INSTRUCTIONS = `You are a study assistant in the user's Obsidian vault. Answer in the user's language. Write maths between $ or $$.
Cite a note or card that you use as a [[path]] link. The briefing comes with each message, so do not call memory_brief.

${PROTOCOL}`;
/** Characters of one attached note, and of all of them. */
const NOTE_BUDGET = 8000;
const ATTACHED_BUDGET = 24_000;
const ARCHIVED_MATCHES = 4;
const NAMED_PATH = /\(([^()\n]+\.md)(?::\d+)?\)/g;

/** Sets `turn.system` and `reply.context`. `epoch` changes whenever the model has lost earlier briefings. */
export async function addContext(turn: Turn, epoch: string): Promise<void> {
  const { vault, chat, exchange, reply } = turn;
  const session = chat.isTemporary ? undefined : chat.id;
  const { text, stableLength, matches } = await brief(vault, { query: exchange.text, session, epoch });
  const [stable, changing] = [text.slice(0, stableLength), text.slice(stableLength)].map((part) =>
    part.replace(/<\/?lemma-memory>/g, '').trim(),
  ) as [string, string];
  turn.system = [INSTRUCTIONS, stable && fenced(stable)].filter(Boolean).join('\n\n');
  for (const { path } of matches) noteUse(reply, path, 'offered');
  for (const [, path] of stable.matchAll(NAMED_PATH))
    if (vault.catalog.index.get(path!)?.card) noteUse(reply, path!, 'offered');

  const episode = episodesOf(vault, chat.id).at(-1)?.path;
  const source = episode ? ` The source of what the user says here is ${episode}#${exchange.id}` : '';
  const parts = [`Today is ${localDay(vault.host.now())}.${source}`, changing, ...(await attached(turn))];
  reply.context = fenced(parts.filter(Boolean).join('\n\n'));
  await addLesson(turn);
}

async function addLesson({ vault, chat, exchange, reply }: Turn): Promise<void> {
  // A stage whose reply never came has not happened.
  const answered = chat.exchanges.filter((one) => one === exchange || one.reply.text.trim() !== '');
  const lesson = await advanceLesson(
    vault,
    chat.id,
    answered.map(({ id }) => id),
    exchange.move ?? moveIn(exchange.text),
  );
  if (!lesson) return;
  const given = Object.keys(reply.used).filter(
    (path) =>
      reply.used[path] === 'attached' &&
      !exchange.attachments.some((one) => one.path === path && one.selection),
  );
  const { text, notes } = await lessonPrompt(vault, lesson, given);
  for (const path of notes) noteUse(reply, path, 'attached');
  reply.context += `\n${text}`;
}

async function attached({ vault, exchange, reply }: Turn): Promise<string[]> {
  const mentioned = findLinks(exchange.text).flatMap(({ target }): Attachment[] => {
    const path = linkGraph(vault).resolve(target, '');
    return path && !exchange.attachments.some((own) => own.path === path) ? [{ path }] : [];
  });
  const all = [...new Map([...exchange.attachments, ...mentioned].map((one) => [one.path, one])).values()];
  const budget = Math.min(NOTE_BUDGET, Math.floor(ATTACHED_BUDGET / all.length));
  const sections: string[] = [];
  for (const { path, selection } of all) {
    try {
      const { body, revision } = await show(vault, await readablePath(vault, path));
      const heading = `## ${selection ? 'Selected in' : 'Attached'}: ${path}, revision ${revision}`;
      sections.push(`${heading}\n${fitText(path, selection || body, budget, path).text}`);
      noteUse(reply, path, 'attached');
    } catch (error) {
      if (!(error instanceof LemmaError)) throw error;
      // The user is told; the model does not learn so much as the name.
      reply.tools.push({ name: 'note_read', subject: path, state: 'failed', fault: faultOf(error) });
    }
  }
  return sections;
}

/** Brings back what the question needs from the first `count` exchanges, which the model no longer sees. */
export async function addArchived({ vault, chat, exchange, reply }: Turn, count: number): Promise<void> {
  const paths = episodesOf(vault, chat.id).map(({ path }) => path);
  if (paths.length === 0) return;
  const archived = new Set(chat.exchanges.slice(0, count).flatMap(({ id, reply: own }) => [id, own.id]));
  const found = await search(vault, {
    text: exchange.text.slice(0, QUERY_LIMIT),
    accepts: ({ path }) => paths.includes(path),
    offset: 0,
    limit: 50,
  });
  const matches = found.hits
    .map((hit) => toMatch(hit, found, vault))
    .filter(({ turn }) => archived.has(turn ?? ''))
    .slice(0, ARCHIVED_MATCHES);
  const heading = `The first ${count} exchanges of this chat are archived in ${paths.join(', ')}. Recall or read them when needed.`;
  reply.context += `\n${fenced([heading, ...matches.map(matchLine)].join('\n'))}`;
}

/** A citation counts only for a file that this chat really put before the model. */
export async function recordCitations({ vault, chat, reply }: Turn): Promise<void> {
  const given = new Set(chat.exchanges.flatMap((exchange) => Object.keys(exchange.reply.used)));
  const linked = findLinks(reply.text).map(({ target }) => linkGraph(vault).resolve(target, ''));
  const cited = [...given].filter((path) => linked.includes(path) || reply.text.includes(path));
  for (const path of cited) noteUse(reply, path, 'cited');
  if (!chat.isTemporary) await recordUses(vault, cited, chat.id);
}
