/** The tool table over MCP, on standard input and output. */
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { LemmaError, messageOf } from '../../engine/errors';
import { Queue } from '../../engine/files/queue';
import { PROTOCOL } from '../../engine/setup/protocol';
import { TOOLS } from '../../engine/tools/table';
import type { ToolContext } from '../../engine/tools/tool';
import { version } from '../../manifest.json';

/** `catchUp` runs before each call, since nothing tells this process what others have changed. */
export function serveTools(context: ToolContext, catchUp: () => Promise<void>): void {
  const calls = new Queue();
  serveStdio(() => {
    const server = new McpServer({ name: 'lemma', version }, { instructions: PROTOCOL });
    for (const { name, description, schema, writes, run } of TOOLS.filter(
      (tool) => !(tool.writes && context.readOnly),
    )) {
      const annotations = { readOnlyHint: !writes, destructiveHint: false, openWorldHint: false };
      server.registerTool(name, { description, inputSchema: schema, annotations }, (input) =>
        calls.run(async () => {
          try {
            await catchUp();
            const { text, data } = await run(context, input);
            // A cache that cannot be written costs only the next start.
            if (!context.readOnly) await context.vault.saveIndex().catch(() => undefined);
            return {
              content: [{ type: 'text' as const, text }],
              structuredContent: data as Record<string, unknown>,
            };
          } catch (thrown) {
            const error = {
              code: thrown instanceof LemmaError ? thrown.code : 'failed',
              message: messageOf(thrown),
            };
            return {
              content: [{ type: 'text' as const, text: `${error.code}: ${error.message}` }],
              structuredContent: { error },
              isError: true,
            };
          }
        }),
      );
    }
    return server;
  });
}
