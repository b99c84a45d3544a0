import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Agent } from '../../src/node/agent';
import { findLaunch, splitArguments } from '../../src/node/agent-program';
import { serveAgentTools } from '../../src/node/agent-tools';
import { fakeClock, talkTo } from '../support/chat.js';
import { captureRows, talk } from '../support/conversations.js';
import { card, folderWith, PROJECT, RECORDS, vaultWith } from '../support/vault.js';

const GAP = `${RECORDS}/gap.md`;
const SCRIPT = '#!/usr/bin/env node\n';
const poll = (read) => expect.poll(read, { timeout: 20_000 });
/** A container may leave an ended process as a zombie, which still answers a signal. */
function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

async function agentChat(settings) {
  const { folder, vault } = await vaultWith({ [GAP]: card('Spectral gap', 'One minus lambda two.') });
  const clock = fakeClock();
  const program = join(PROJECT, 'test/support/fake-agent.mjs');
  const all = {
    program,
    args: '',
    node: process.execPath,
    key: '',
    isDsh: false,
    folder: folder.root,
    ...settings,
  };
  const agent = new Agent(all, clock.sleep, { HOME: folderWith().root });
  onTestFinished(() => agent.close());
  return { vault, agent, clock, ...talkTo(vault, agent, clock) };
}

describe('an agent', () => {
  it('uses our tools, keeps its session, and is left out of capture', async () => {
    const { vault, ask } = await agentChat();
    const reply = await ask(`read ${GAP}`);
    expect(reply.text).toContain('One minus lambda two');
    expect(reply).toMatchObject({ used: { [GAP]: 'cited' }, tools: [{ name: 'note_read', state: 'done' }] });
    const next = await ask('hello');
    expect(next).toMatchObject({
      text: 'In s1',
      usage: { input: 1100, cached: 1000, output: 100 },
      window: { used: 1200, size: 200_000 },
    });
    expect(next.sent.prompt).not.toContain('This chat so far');
    const rows = ['s1', 'other'].flatMap((session) => talk(session, '2026-09-01', 'hello', 'hi'));
    expect(await captureRows(vault, rows)).toMatchObject({ sessions: 1 });
  });

  it('gets no word of a prompt on its command line', async () => {
    const { ask } = await agentChat({ args: '--acp "张 三"' });
    expect((await ask('arguments & "echo" %PATH%')).text).toBe('["--acp","张 三"]');
  });

  it('has its permission request answered by the user', async () => {
    const { ask, conversation } = await agentChat();
    const asked = ask('permit');
    await poll(() => conversation.approvals).toMatchObject([
      { title: 'Shell', detail: expect.stringContaining('ls') },
    ]);
    conversation.approvals[0].answer('no');
    expect(await asked).toMatchObject({ text: 'no', tools: [{ name: 'Shell', state: 'failed' }] });
  });

  it('shows its last words when it dies, and starts again with the transcript', async () => {
    const { ask } = await agentChat();
    await ask('hello');
    expect((await ask('die')).failure).toEqual({ code: 'agent_died', detail: 'Out of memory\n(exit 3)' });
    expect(await ask('again')).toMatchObject({
      state: 'done',
      sent: { prompt: expect.stringContaining('User: hello') },
    });
  });

  it('can be stopped though it never answers, and ends with its children', async () => {
    const { ask, reply, conversation, agent } = await agentChat();
    const asked = ask('hang');
    await poll(() => reply().text).not.toBe('');
    conversation.stop();
    const pids = (await asked).text.split(' ');
    expect(pids.map(isRunning)).toEqual([true, true]);
    await agent.close();
    await poll(() => pids.map(isRunning)).toEqual([false, false]);
  });

  it('is sent nothing as dsh unless it proves to be confined', async () => {
    const { ask, reply, clock, agent } = await agentChat({ isDsh: true });
    const checked = agent.check().catch(({ code }) => code);
    let outcome;
    void checked.then((code) => (outcome = code));
    await poll(() => (clock.elapse(), outcome)).toBe('unconfined');
    const asked = ask('hello');
    await poll(() => (clock.elapse(), reply().state)).toBe('failed');
    expect((await asked).sent).toBeUndefined();
  });

  it('is not ready when it is missing, or fails before the handshake', async () => {
    await expect((await agentChat({ program: 'no-such-agent' })).agent.check()).rejects.toMatchObject({
      code: 'agent_missing',
    });
    const broken = folderWith({ 'a.js': 'console.error("Needs Node 22")' }).at('a.js');
    await expect((await agentChat({ program: broken })).agent.check()).rejects.toThrow('Needs Node 22');
  });
});

describe('finding a program', () => {
  it('looks where nvm puts it, newest first, and takes the Node beside it', async () => {
    const bin = (version) => `.nvm/versions/node/${version}/bin`;
    const files = ['v9.0.0', 'v22.19.0'].flatMap((version) => [
      [`${bin(version)}/tutor`, SCRIPT],
      [`${bin(version)}/node`, ''],
    ]);
    const home = folderWith(Object.fromEntries(files));
    expect(await findLaunch({ program: 'tutor', node: '' }, { HOME: home.root }, false)).toMatchObject({
      command: home.at(`${bin('v22.19.0')}/node`),
      args: [home.at(`${bin('v22.19.0')}/tutor`)],
    });
  });

  it.runIf(process.platform !== 'win32')('asks the login shell as a last resort', async () => {
    const home = folderWith({
      'odd/tutor': 'binary',
      shell: '#!/bin/sh\necho Welcome\necho "PATH=$HOME/odd"\n',
    });
    chmodSync(home.at('shell'), 0o755);
    const { command } = await findLaunch(
      { program: 'tutor', node: '' },
      { HOME: home.root, SHELL: home.at('shell') },
    );
    expect(command).toBe(home.at('odd/tutor'));
  });

  it('starts the script behind a Windows shim, in a folder with spaces and Chinese', async () => {
    const shim =
      '@ECHO off\r\nIF EXIST "%dp0%\\node.exe" ()\r\n"%_prog%"  "%dp0%\\node_modules\\tutor\\bin.js" %*\r\n';
    const home = folderWith({ '张 三/npm/tutor.cmd': shim, '张 三/npm/node.exe': '' });
    expect(
      await findLaunch({ program: 'tutor', node: '' }, { APPDATA: home.at('张 三') }, true),
    ).toMatchObject({
      command: home.at('张 三/npm/node.exe'),
      args: [home.at('张 三/npm/node_modules/tutor/bin.js')],
    });
    expect(splitArguments('--patch "C:\\张 三\\a.json"')).toEqual(['--patch', 'C:\\张 三\\a.json']);
  });
});

it('serves tools only to the holder of the token, and never to a web page', async () => {
  const { url, authorization, close } = await serveAgentTools(() =>
    Promise.resolve({ text: '', isError: false }),
  );
  onTestFinished(close);
  const statusWith = async (more) => {
    const headers = {
      accept: 'application/json, text/event-stream',
      'content-type': 'application/json',
      ...more,
    };
    return (
      await fetch(url, { method: 'POST', headers, body: '{"jsonrpc":"2.0","id":1,"method":"tools/list"}' })
    ).status;
  };
  const tries = [
    { authorization },
    {},
    { authorization: 'Bearer guess' },
    { authorization, origin: 'https://example.invalid' },
  ];
  expect(await Promise.all(tries.map(statusWith))).toEqual([200, 401, 401, 403]);
});
