import * as z from 'zod';
import { loggedRecall } from '../audit/query-log';
import { brief } from '../briefing/brief';
import { fenced } from '../briefing/fence';
import { excludedLine, matchLine } from '../briefing/match-lines';
import { KINDS } from '../cards/layers';
import { show } from '../cards/show';
import { suggestApproach, type Suggestion } from '../learning/playbook/suggest';
import { nextMoveWords, reasonsOf } from '../learning/playbook/wording';
import { findBacklinks, findText } from '../recall/exact';
import { readingOf, recall } from '../recall/recall';
import { resume } from '../sessions/resume';
import { resumedText } from '../sessions/thread-text';
import { recordUses } from '../store/uses';
import { lineNumber } from '../text/scanner';
import { readablePath } from './readable-path';
import { defineTool, type Tool } from './tool';

/** Characters of one file in one answer. */
const PAGE = 16_000;

const lines = (...parts: (string | false | undefined)[]): string => fenced(parts.filter(Boolean).join('\n'));
const count = (most: number): z.ZodOptional<z.ZodNumber> => z.number().min(1).max(most).optional();

function strategyLines(match: Suggestion): string {
  const details = {
    Moves: match.moves.join(' → '),
    'Then recall': match.retrieve.join(', '),
    Prefer: match.prefer.join('; '),
    Avoid: match.avoid.join('; '),
    ...reasonsOf(match),
  };
  return [
    matchLine(match),
    ...Object.entries(details).flatMap(([label, text]) => (text ? `  ${label}: ${text}` : [])),
  ].join('\n');
}

export const READING_TOOLS: Tool[] = [
  defineTool(
    {
      name: 'note_recall',
      description:
        "Search the user's notes, memory cards and past conversations. Use it before answering. If the status is weak or none, say that the vault has no answer.",
      input: {
        query: z
          .string()
          .optional()
          .describe('Words or a formula, in any language. May name a time, such as "last week"'),
        tag: z.string().optional(),
        operator: z.string().optional(),
        from: z.string().optional().describe('YYYY-MM-DD'),
        to: z.string().optional(),
        event: z.string().optional(),
        kind: z.enum(KINDS).optional(),
        maxResults: count(50),
        offset: z.number().min(0).optional(),
      },
    },
    async ({ vault, readOnly }, { kind, maxResults, ...request }) => {
      const data = await (readOnly ? recall : loggedRecall)(vault, {
        ...request,
        kinds: kind && [kind],
        limit: maxResults,
      });
      const { status, miss, time, matches, excluded, omitted } = data;
      const text = lines(
        `Status: ${status}. ${miss?.message ?? ''}`,
        readingOf(data),
        time?.widened && `Nothing good in "${time.phrase}", so the time was widened.`,
        ...matches.map(matchLine),
        ...excluded.map(excludedLine),
        omitted > 0 && `${omitted} more: call again with offset ${(request.offset ?? 0) + matches.length}.`,
      );
      return { text, data };
    },
  ),
  defineTool(
    {
      name: 'note_strategy',
      description:
        'Find ways through a problem, with their record. After a failure, ask in the same words for the next move. Candidates are unproven leads: do not cite them as established.',
      input: { query: z.string(), difficulty: z.string().optional(), maxResults: count(10) },
    },
    async ({ vault }, { maxResults = 3, ...request }) => {
      const data = await suggestApproach(vault, { ...request, limit: maxResults });
      const { hint, matches, candidates, excluded, omitted } = data;
      const leads = candidates.length > 0 ? ['Candidates:', ...candidates.map(strategyLines)] : [];
      return {
        text: lines(
          nextMoveWords(data),
          hint,
          ...matches.map(strategyLines),
          ...leads,
          ...excluded.map(excludedLine),
          omitted > 0 && `${omitted} more: raise maxResults.`,
        ),
        data,
      };
    },
  ),
  defineTool(
    {
      name: 'note_search',
      description: "Find the user's notes that contain an exact string, in any case, or that have a tag.",
      input: { query: z.string().optional(), tag: z.string().optional(), maxResults: count(200) },
    },
    async ({ vault }, { query = '', tag = '', maxResults = 50 }) => {
      const data = await findText(vault, query, tag, maxResults);
      const found = data.matches.map(
        ({ title, path, line, snippet }) => `- ${title} (${path}:${line}) ${snippet}`,
      );
      return {
        text: lines(
          found.length === 0 && 'No note has that. Try note_recall.',
          ...found,
          data.omitted > 0 && `${data.omitted} more: narrow the query.`,
        ),
        data,
      };
    },
  ),
  defineTool(
    {
      name: 'note_links',
      description: 'List the files that link to a note or card; with no note, the most linked.',
      input: { note: z.string().optional() },
    },
    async ({ vault }, { note }) => {
      const data = await findBacklinks(vault, note);
      const found = Object.entries(data.backlinks).map(
        ([target, sources]) => `- ${target} ← ${sources.join(', ')}`,
      );
      return {
        text: lines(
          data.exists === false && `There is no file ${note}.`,
          found.length === 0 && 'No links.',
          ...found,
          data.omitted > 0 && `${data.omitted} more links are not shown.`,
        ),
        data,
      };
    },
  ),
  defineTool(
    {
      name: 'note_read',
      description: 'Read a note, card or conversation, with the revision that a change to it needs.',
      input: {
        path: z.string(),
        line: z.number().min(1).optional().describe('Start here'),
        offset: z.number().min(0).optional(),
      },
    },
    async ({ vault, session, readOnly }, { path: typed, line = 1, offset }) => {
      const shown = await show(vault, await readablePath(vault, typed.replace(/(\.md):\d+$/i, '$1')));
      const { path, revision, head, body, trust, retired } = shown;
      const whole = head + body;
      const start =
        offset ?? whole.split('\n', line - 1).reduce((length, text) => length + text.length + 1, 0);
      const end = Math.min(whole.length, start + PAGE);
      // A reply must not fail because its use could not be counted.
      if (trust && !readOnly) await recordUses(vault, [path], session).catch(() => undefined);
      const text = lines(
        `${path}, revision ${revision}, from line ${lineNumber(whole, start)}`,
        retired && 'This card is out of date. Do not rely on it.',
        trust?.needsReview && 'This card is marked wrong or in doubt.',
        whole.slice(start, end),
        end < whole.length && `[Cut: ${whole.length - end} more characters. Call again with offset ${end}.]`,
      );
      return {
        text,
        data: { ...shown, body: whole.slice(Math.max(start, head.length), end), omitted: whole.length - end },
      };
    },
  ),
  defineTool(
    {
      name: 'memory_brief',
      description:
        "Call this first: the user's profile, notation, standing instructions and the memory relevant to their message.",
      input: { query: z.string().optional() },
    },
    async ({ vault, session, readOnly }, { query }) => {
      const data = await brief(vault, { query, session: readOnly ? undefined : session });
      return { text: data.text || 'The user has switched memory off.', data };
    },
  ),
  defineTool(
    {
      name: 'memory_resume',
      description:
        'Pick up an earlier conversation: the task, what was decided and why, and what is open. With no query, the latest.',
      input: { query: z.string().optional() },
    },
    async ({ vault }, { query }) => {
      const data = await resume(vault, query);
      return { text: lines(resumedText(data)), data };
    },
  ),
];
