/** The tool table over MCP, on standard input and output. */
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { cardLinks } from '../../engine/chat/card-links';
import { codeOf, messageOf } from '../../engine/errors';
import { Queue } from '../../engine/files/queue';
import { TOOLS } from '../../engine/tools/table';
import type { ToolContext } from '../../engine/tools/tool';
import { toolServer } from '../node/tool-server';

/** `catchUp` runs before each call, since nothing tells this process what others have changed. */
export function serveTools(context: ToolContext, catchUp: () => Promise<void>): void {
  const calls = new Queue();
  const tools = TOOLS.filter((tool) => !(tool.writes && context.readOnly));
  serveStdio(() =>
    toolServer(tools, ({ run }, input) =>
      calls.run(async () => {
        try {
          await catchUp();
          const { text, data } = await run(context, input);
          // A cache that cannot be written costs only the next start.
          if (!context.readOnly) await context.vault.saveIndex().catch(() => undefined);
          return {
            content: [{ type: 'text' as const, text: text + cardLinks(context.vault, data) }],
            structuredContent: data as Record<string, unknown>,
          };
        } catch (thrown) {
          const error = {
            code: codeOf(thrown),
            message: messageOf(thrown),
          };
          return {
            content: [{ type: 'text' as const, text: `${error.code}: ${error.message}` }],
            structuredContent: { error },
            isError: true,
          };
        }
      }),
    ),
  );
}
