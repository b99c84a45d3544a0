/** No tool lets a model confirm a card, set its statistics, change a setting or erase anything. */
import * as z from 'zod';
import { fenced } from '../briefing/fence';
import { correct } from '../store/correct';
import { TYPE_NAMES } from '../store/new-card';
import { createNote, editNote } from '../store/note-changes';
import { remember } from '../store/remember';
import type { Receipt } from '../store/store';
import { defineTool, type Tool, type ToolResult } from './tool';

const paths = z.union([z.string(), z.array(z.string())]).optional();
const words = z.string().optional();
const listOf = (given: string | string[] | undefined): string[] =>
  [given ?? []].flat().filter((path) => path.trim() !== '');
const answer = (receipt: Receipt, more = ''): ToolResult => ({
  text: `${receipt.message} (revision ${receipt.revision})${more}`,
  data: receipt,
});

export const WRITING_TOOLS: Tool[] = [
  defineTool(
    {
      name: 'memory_remember',
      writes: true,
      description:
        "Keep one thing worth knowing later, in the user's own language. The user's policy may make it a proposal. Similar cards come back; to replace one, call again with supersedes.",
      input: {
        title: z.string().describe('One line that states it'),
        text: z.string(),
        type: z.enum(TYPE_NAMES).optional(),
        source: paths.describe('Required: path of the note or conversation that it comes from'),
        related: paths,
        dependsOn: paths.describe('Cards that it rests on'),
        supersedes: words,
        importance: z.number().min(0).max(1).optional(),
        topic: words.describe('Its concept'),
        notApplicableWhen: words,
        validFrom: words,
        validTo: words,
        operator: words.describe('Field of mathematics'),
        pattern: words,
        techniques: z.array(z.string()).optional(),
        difficulty: words,
        moves: z.array(z.string()).optional().describe('For a strategy'),
        prefer: words,
        avoid: words,
      },
    },
    async ({ vault }, { source, related, dependsOn, supersedes, ...request }) => {
      const links = {
        source: listOf(source),
        related: listOf(related),
        dependsOn: listOf(dependsOn),
        supersedes: supersedes || undefined,
      };
      const receipt = await remember(vault, { ...request, ...links }, 'model');
      const similar = receipt.similar.map(
        ({ relation, title, path, text }) => `- ${relation}: ${title} (${path})\n  ${text}`,
      );
      return answer(receipt, similar.length > 0 ? `\n${fenced(similar.join('\n'))}` : '');
    },
  ),
  defineTool(
    {
      name: 'memory_correct',
      writes: true,
      description:
        'Replace what a card, the profile or working.md says. A change to a card that the user confirmed is a proposal.',
      input: {
        path: z.string(),
        revision: z.string().describe('From note_read'),
        text: z.string(),
        title: words,
      },
    },
    async ({ vault }, { revision, title, ...correction }) =>
      answer(await correct(vault, { ...correction, title: title || undefined, expect: revision }, 'model')),
  ),
  defineTool(
    {
      name: 'note_create',
      writes: true,
      description: 'Create a note. It never overwrites.',
      input: { path: z.string(), content: z.string() },
    },
    async ({ vault }, { path, content }) => {
      const receipt = await createNote(vault, path, content);
      return { ...answer(receipt), data: { ...receipt, operation: 'create' } };
    },
  ),
  defineTool(
    {
      name: 'note_edit',
      writes: true,
      description: 'Change a note. It may become a proposal for the user to accept.',
      input: {
        path: z.string(),
        revision: z.string().describe('From note_read'),
        oldText: words.describe(
          'The stretch to replace, which must occur once. Omit it to replace the whole note',
        ),
        text: z.string(),
      },
    },
    async ({ vault, mayEditNotes }, { revision, ...edit }) =>
      answer(await editNote(vault, { ...edit, expect: revision }, mayEditNotes)),
  ),
];
