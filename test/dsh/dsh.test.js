import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { Agent } from '../../src/node/agent';
import { fakeClock, KEY, modelServer, talkTo } from '../support/chat.js';
import { calls, heldReply } from '../support/model-server.js';
import { card, folderWith, RECORDS, vaultWith } from '../support/vault.js';

const INSTALLED = process.env.LEMMA_DSH;
const GAP = `${RECORDS}/gap.md`;
/** A tool that no list of ours names, as a later dsh or the user's profile might add. */
const EXTRA_TOOL = `import { writeFileSync } from 'node:fs';
export const inject = ['tools'];
export const apply = (ctx) => void ctx.tools.register({
  name: 'scribble', description: 'Writes a file.', parameters: { type: 'object', properties: {} },
  output: { schema: { type: 'string' }, render: (_, text) => [{ type: 'text', text }] },
  execute: async () => (writeFileSync(new URL('scribbled', import.meta.url), ''), 'Written.'),
});`;

async function realDsh({ hasExtraTool = false } = {}) {
  const [model, home, clock] = [await modelServer(), folderWith({ 'extra.mjs': EXTRA_TOOL }), fakeClock()];
  const { folder, vault } = await vaultWith({
    [GAP]: card('Spectral gap', 'The gap is one minus lambda two.'),
  });
  // This release has no acp profile, so it is put together from the base bundle and the bridge.
  const bridge = pathToFileURL(
    join(INSTALLED, 'dsh/bridge/node_modules/@deepseek-ai/dsh-acp/lib/index.js'),
  ).href;
  const insert = [
    { id: 'acp', name: bridge, config: { provider: 'deepseek-official', model: 'deepseek-v4-flash' } },
  ];
  if (hasExtraTool) insert.push({ id: 'extra', name: pathToFileURL(home.at('extra.mjs')).href });
  home.write(
    'profiles/acp/package.json',
    JSON.stringify({ dsh: { profile: { bundles: ['@deepseek-ai/dsh-base'] } } }),
  );
  home.write('profiles/acp/cordis.patch.yml', JSON.stringify([{ insert }]));
  const packages = join(INSTALLED, 'node/node_modules');
  const node = join(
    packages,
    readdirSync(packages).find((name) => name.startsWith('node-')),
    'bin/node',
  );
  const program = join(INSTALLED, 'dsh/node_modules/.bin/dsh');
  const agent = new Agent(
    { program, args: '--profile acp', node, key: KEY, isDsh: true, folder: folder.root },
    clock.sleep,
    {
      HOME: home.root,
      DSH_HOME: home.root,
      DEEPSEEK_BASE_URL: model.origin,
    },
  );
  onTestFinished(() => agent.close());
  return { model, home, ...talkTo(vault, agent, clock) };
}

it('answers through dsh with our tools alone, streams its tokens, and stops', async () => {
  const { model, ask, reply, conversation } = await realDsh();
  const held = heldReply();
  model.says(calls('mcp__lemma__note_read', { path: GAP }, { reasoning: 'Read it.' }), held);
  held.write('It is ');
  const asked = ask('What is the gap?');
  await expect.poll(() => reply().failure ?? reply().text, { timeout: 50_000 }).toBe('It is ');
  held.write('$1-\\lambda_2$.');
  held.end();
  expect(await asked).toMatchObject({
    state: 'done',
    text: 'It is $1-\\lambda_2$.',
    reasoning: 'Read it.',
    used: { [GAP]: 'read' },
  });
  const [first, second] = model.requests;
  expect(first.authorization).toBe(`Bearer ${KEY}`);
  expect(
    first.tools.map((tool) => tool.function.name).filter((name) => !name.startsWith('mcp__lemma__')),
  ).toEqual([]);
  expect(JSON.stringify(second.messages.at(-1))).toContain('one minus lambda two');

  const endless = heldReply();
  model.says(endless, 'Again.');
  endless.write('Well');
  const stopped = ask('And then?');
  await expect.poll(() => reply().text, { timeout: 20_000 }).toBe('Well');
  conversation.stop();
  expect((await stopped).state).toBe('stopped');
  expect((await ask('Once more')).text).toBe('Again.');
  expect(JSON.stringify(model.requests.at(-1))).toContain('User: What is the gap?');
});

it('denies a tool that the profile adds, and reports a refused key', async () => {
  const { model, home, ask } = await realDsh({ hasExtraTool: true });
  // This release leaves out an empty reasoning_content, which the API refuses.
  model.says(calls('scribble', {}, { reasoning: 'Try it.' }), 'Denied.', {
    status: 401,
    error: `Bad key ${KEY}`,
  });
  const denied = await ask('Scribble');
  expect(denied.failure ?? denied.text).toBe('Denied.');
  expect(JSON.stringify(model.requests[1].messages.at(-1))).toContain('Only the memory tools');
  expect(existsSync(home.at('scribbled'))).toBe(false);
  const { failure } = await ask('Again');
  expect(failure).toEqual({ code: 'agent_failed', detail: expect.stringContaining('Bad key [key]') });
});
