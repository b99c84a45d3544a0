import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { onTestFinished } from 'vitest';
import { folderWith, PROJECT } from './vault.js';

/** The official client, on a `lemma mcp` process of its own. */
export async function connect(
  folder,
  flags = [],
  args = [join(PROJECT, 'dist/lemma.cjs'), 'mcp', '--vault', folder.root, ...flags],
) {
  const client = new Client({ name: 'test', version: '1' });
  const home = folderWith().root;
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, env: { HOME: home, USERPROFILE: home } }),
  );
  onTestFinished(() => client.close());
  const call = async (name, input = {}) => {
    const { structuredContent, content, isError } = await client.callTool({ name, arguments: input });
    return { ...structuredContent, said: content[0].text, isError };
  };
  return { call, tools: async () => (await client.listTools()).tools };
}
