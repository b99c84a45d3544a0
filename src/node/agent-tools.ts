/** Our tools for an agent that we started: MCP over HTTP, on loopback, for the holder of a random token. */
import { createMcpHandler } from '@modelcontextprotocol/server';
import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { TOOLS } from '../../engine/tools/table';
import { toolServer } from './tool-server';

export interface ServedTools {
  url: string;
  authorization: string;
  close: () => void;
}

const LARGEST_REQUEST = 4 * 1024 * 1024;

export async function serveAgentTools(
  call: (name: string, input: unknown) => Promise<{ text: string; isError: boolean }>,
): Promise<ServedTools> {
  const authorization = `Bearer ${randomBytes(32).toString('hex')}`;
  const handler = createMcpHandler(() =>
    toolServer(TOOLS, async ({ name }, input) => {
      const { text, isError } = await call(name, input);
      return { content: [{ type: 'text', text }], isError };
    }),
  );
  const refusal = ({ headers, method }: IncomingMessage): number | null => {
    // Only a web page sends an Origin, and a rebound name shows in Host.
    if (headers.origin !== undefined || headers.host !== host) return 403;
    const [given, expected] = [Buffer.from(headers.authorization ?? ''), Buffer.from(authorization)];
    if (given.length !== expected.length || !timingSafeEqual(given, expected)) return 401;
    return method === 'POST' ? null : 405;
  };
  const serve = async (request: IncomingMessage, response: ServerResponse): Promise<unknown> => {
    const status = refusal(request);
    if (status) return response.writeHead(status).end();
    let body = '';
    for await (const piece of request.setEncoding('utf8')) {
      body += piece as string;
      if (body.length > LARGEST_REQUEST) return response.writeHead(413).end();
    }
    const headers = request.headers as Record<string, string>;
    const answer = await handler.fetch(new Request(url, { method: 'POST', headers, body }));
    response.writeHead(answer.status, Object.fromEntries(answer.headers));
    await answer.body?.pipeTo(new WritableStream({ write: (bytes) => void response.write(bytes) }));
    return response.end();
  };
  const server = createServer(
    (request, response) => void serve(request, response).catch(() => response.destroy()),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const url = `http://${host}/mcp`;
  return {
    url,
    authorization,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
