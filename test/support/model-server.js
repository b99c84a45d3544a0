import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as bodyOf } from 'node:stream/consumers';

const USAGE = { prompt_tokens: 120, completion_tokens: 30, prompt_cache_hit_tokens: 100 };

export const calls = (name, input, more) => ({ call: { name, input }, ...more });
export const wordsOf = ({ messages }) => messages.map(({ content }) => content).join('\n');

/**
 * A scripted chat-completions server on loopback, as strict as DeepSeek about `reasoning_content`.
 * Each request takes the next of `script`: a string, `{ text, reasoning, call, drop }`, `{ status }`, or a function
 * of the request that gives one. `text` may be an iterable of pieces, which may be asynchronous.
 */
export async function startModelServer({ allowsCors = true } = {}) {
  const script = [];
  const requests = [];
  const server = createServer(async (request, response) => {
    if (allowsCors) {
      response.setHeader('access-control-allow-origin', '*');
      response.setHeader('access-control-allow-headers', 'authorization, content-type');
    }
    if (request.method === 'OPTIONS') return response.end();
    const body = { ...JSON.parse(await bodyOf(request)), authorization: request.headers.authorization };
    requests.push(body);
    const lacksReasoning = body.messages.some(
      (message) => message.tool_calls && !('reasoning_content' in message),
    );
    const next = lacksReasoning
      ? { status: 400, error: 'reasoning_content is missing' }
      : (script.shift() ?? 'OK.');
    const step = typeof next === 'function' ? await next(body) : next;
    await answer(response, body.stream, typeof step === 'string' ? { text: step } : step, requests.length);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    requests,
    says: (...steps) => script.push(...steps),
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

async function answer(
  response,
  isStreamed,
  { status, error, headers, text = '', reasoning, call, drop },
  number,
) {
  const json = (code, value) =>
    response.writeHead(code, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(value));
  if (status) return json(status, { error: { message: error ?? 'Refused.' } });
  if (!isStreamed)
    return json(200, { choices: [{ message: { content: text }, finish_reason: 'stop' }], usage: USAGE });

  const event = (value) => new Promise((done) => response.write(`data: ${JSON.stringify(value)}\n\n`, done));
  const delta = (value, finish = null) =>
    event({ choices: [{ index: 0, delta: value, finish_reason: finish }] });
  response.writeHead(200, { 'content-type': 'text/event-stream' }).write(': keep-alive\n\n');
  await delta({ role: 'assistant', content: null, reasoning_content: '' });
  if (reasoning) await delta({ reasoning_content: reasoning });
  for await (const content of typeof text === 'string' ? [text] : text) await delta({ content });
  if (drop) return response.end();
  if (call) {
    const input = typeof call.input === 'string' ? call.input : JSON.stringify(call.input);
    const opening = { name: call.name, arguments: input.slice(0, 5) };
    await delta({ tool_calls: [{ index: 0, id: `call_${number}`, type: 'function', function: opening }] });
    await delta({ tool_calls: [{ index: 0, function: { arguments: input.slice(5) } }] });
  }
  await delta({}, call ? 'tool_calls' : 'stop');
  await event({ choices: [], usage: USAGE });
  response.end('data: [DONE]\n\n');
}

/** A reply that the test writes piece by piece. */
export function heldReply() {
  let controller;
  const text = new ReadableStream({ start: (given) => void (controller = given) });
  return { text, write: (piece) => controller.enqueue(piece), end: () => controller.close() };
}
