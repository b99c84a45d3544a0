/** What a model tool is. One table of them serves every surface that a model uses. */
import * as z from 'zod';
import { LemmaError } from '../errors';
import { maskedJson, maskSecrets } from '../text/secrets';
import type { Vault } from '../vault';

export interface ToolContext {
  vault: Vault;
  /** Names the conversation. A card counts as used once in each. */
  session: string;
  readOnly: boolean;
  /** Whether `note_edit` writes at once, or makes a proposal. */
  mayEditNotes: boolean;
}

export interface ToolResult {
  /** Compact, for the model. */
  text: string;
  /** What `lemma --json` gives. */
  data: object;
}

export interface Tool {
  name: string;
  description: string;
  writes: boolean;
  schema: z.ZodObject;
  /** Checks the arguments, and throws a `LemmaError` to refuse. */
  run: (context: ToolContext, input: unknown) => Promise<ToolResult>;
}

/** In characters: room for an edit that quotes a whole note and replaces it. */
const ARGUMENTS_LIMIT = 4_000_000;

export function defineTool<Shape extends z.ZodRawShape>(
  {
    name,
    description,
    writes = false,
    input,
  }: { name: string; description: string; writes?: boolean; input: Shape },
  handle: (context: ToolContext, input: z.infer<z.ZodObject<Shape>>) => Promise<ToolResult>,
): Tool {
  const schema = z.object(input);
  const run: Tool['run'] = async (context, given) => {
    if (writes && context.readOnly)
      throw new LemmaError('read_only', 'This memory is open for reading only.');
    const parsed = schema.safeParse(given);
    if (!parsed.success) throw new LemmaError('bad_request', z.prettifyError(parsed.error));
    if (JSON.stringify(parsed.data).length > ARGUMENTS_LIMIT)
      throw new LemmaError('too_large', `The arguments are over the limit of ${ARGUMENTS_LIMIT} characters.`);
    const { text, data } = await handle(context, parsed.data);
    // Some agents show the model the data in place of the text.
    return { text, data: JSON.parse(maskedJson(data, maskSecrets)) as object };
  };
  return { name, description, writes, schema, run };
}
