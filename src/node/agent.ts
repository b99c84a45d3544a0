/** An ACP agent on this computer. It starts at the first message, and again after it dies. */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AcpClient } from '../../engine/chat/acp';
import type { Responder, Sleep, Turn } from '../../engine/chat/chat';
import { ChatError, untilAborted, withoutKey } from '../../engine/chat/failure';
import { messageOf } from '../../engine/errors';
import { DSH_ENVIRONMENT, listenToBridge, writeDshPatch } from './agent-dsh';
import { AgentProcess } from './agent-process';
import { findLaunch, splitArguments, type Environment } from './agent-program';
import { serveAgentTools } from './agent-tools';

export interface AgentSettings {
  program: string;
  args: string;
  node: string;
  /** For dsh, which otherwise finds its own. */
  key: string;
  isDsh: boolean;
  /** The vault. */
  folder: string;
}

/** One life of the process. */
interface Run {
  client: Promise<AcpClient>;
  life: AbortController;
  cleanUps: (() => unknown)[];
  stderr: () => string;
}

const CONFINEMENT_WAIT_MS = 30_000;

export class Agent implements Responder {
  private run: Run | null = null;

  constructor(
    private readonly settings: AgentSettings,
    private readonly sleep: Sleep,
    private readonly env: Environment = process.env,
  ) {}

  check(): Promise<void> {
    return this.using(() => Promise.resolve());
  }

  async respond(turn: Turn): Promise<void> {
    const { signal } = turn;
    let isPrompted = false;
    try {
      const answered = this.using((client) => {
        isPrompted = true;
        return client.respond(turn);
      });
      await untilAborted(answered, signal);
    } catch (error) {
      // An agent that hangs would hang the retry too.
      if (signal.aborted && (!isPrompted || signal.reason instanceof ChatError)) void this.close();
      throw error;
    }
  }

  async close(): Promise<void> {
    const { run } = this;
    this.run = null;
    if (run) await end(run, new ChatError('agent_died'));
  }

  private async using(work: (client: AcpClient) => Promise<void>): Promise<void> {
    if (!this.run || this.run.life.signal.aborted) {
      const started = { life: new AbortController(), cleanUps: [], stderr: () => '' };
      this.run = Object.assign(started, { client: this.start(started) });
    }
    const { run } = this;
    try {
      const client = await run.client.catch(async (error: unknown) => {
        await end(run, error);
        throw error;
      });
      await untilAborted(work(client), run.life.signal);
    } catch (error) {
      const data = (error as { data?: unknown }).data;
      const { code, message } =
        error instanceof ChatError
          ? error
          : new ChatError(
              'agent_failed',
              [messageOf(error), data && JSON.stringify(data), run.stderr()].filter(Boolean).join('\n'),
            );
      throw new ChatError(code, withoutKey(message, this.settings.key));
    }
  }

  private async start(run: Omit<Run, 'client'>): Promise<AcpClient> {
    const { program, isDsh, key, folder } = this.settings;
    const { signal } = run.life;
    const launch = await findLaunch(this.settings, this.env);
    const tools = await serveAgentTools((name, input) => client.callTool(name, input));
    run.cleanUps.push(tools.close);
    // Away from the vault, dsh finds no AGENTS.md or .env there, and no note lies in its workspace.
    const cwd = isDsh ? await mkdtemp(join(tmpdir(), 'lemma-dsh-')) : folder;
    if (isDsh) run.cleanUps.push(() => rm(cwd, { recursive: true, force: true }));
    const args = [
      ...launch.args,
      ...splitArguments(this.settings.args),
      ...(isDsh ? await writeDshPatch(cwd, tools) : []),
    ];
    const env = {
      ...Object.fromEntries(Object.entries(this.env).filter(([name]) => name.toUpperCase() !== 'PATH')),
      PATH: launch.path,
      ...(isDsh && DSH_ENVIRONMENT),
      ...(isDsh && key && { DEEPSEEK_API_KEY: key }),
    };
    signal.throwIfAborted();
    const child = new AgentProcess(launch.command, args, { cwd, env, hasSideChannel: isDsh }, this.sleep);
    run.cleanUps.push(() => child.end());
    run.stderr = () => child.stderr;
    void child.ended.then((lastWords) => end(run, new ChatError('agent_died', lastWords)));

    const client: AcpClient = new AcpClient(child.input, child.output, {
      name: program,
      cwd,
      tools: isDsh ? undefined : tools,
    });
    const confined = isDsh && listenToBridge(child.sideChannel, client).then(() => true);
    await untilAborted(client.handshake(), signal);
    if (confined && !(await Promise.race([confined, this.sleep(CONFINEMENT_WAIT_MS, signal)]))) {
      signal.throwIfAborted();
      throw new ChatError('unconfined', child.stderr);
    }
    return client;
  }
}

/** The process goes first, and then what it was using. One step that fails must not keep back the rest. */
async function end({ life, cleanUps }: Omit<Run, 'client'>, reason: unknown): Promise<void> {
  life.abort(reason);
  for (const cleanUp of cleanUps.splice(0).reverse()) await Promise.allSettled([cleanUp()]);
}
