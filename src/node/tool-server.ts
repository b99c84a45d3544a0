/** The tool table as an MCP server, for `lemma mcp` and for the sidebar's agents. */
import { McpServer, type CallToolResult } from '@modelcontextprotocol/server';
import { PROTOCOL } from '../../engine/setup/protocol';
import type { Tool } from '../../engine/tools/tool';
import { version } from '../../manifest.json';

export function toolServer(
  tools: readonly Tool[],
  call: (tool: Tool, input: unknown) => Promise<CallToolResult>,
): McpServer {
  const server = new McpServer({ name: 'lemma', version }, { instructions: PROTOCOL });
  for (const tool of tools) {
    const { name, description, schema, writes } = tool;
    const annotations = { readOnlyHint: !writes, destructiveHint: false, openWorldHint: false };
    server.registerTool(name, { description, inputSchema: schema, annotations }, (input) =>
      call(tool, input),
    );
  }
  return server;
}
