/** An agent's process: its streams, its last words, and ending all that it started. */
import { spawn, type ChildProcess } from 'node:child_process';
import type { Readable } from 'node:stream';
import type { Sleep } from '../../engine/chat/chat';
import type { Environment } from './agent-program';

const STDERR_KEPT = 4000;
const GRACE_MS = 2000;
const IS_WINDOWS = process.platform === 'win32';

export class AgentProcess {
  /** Settles when the process is gone, with its exit status and the end of its standard error. */
  readonly ended: Promise<string>;
  readonly input: WritableStream<Uint8Array>;
  readonly output: ReadableStream<Uint8Array>;
  stderr = '';
  private readonly child: ChildProcess;

  constructor(
    command: string,
    args: string[],
    { cwd, env, hasSideChannel }: { cwd: string; env: Environment; hasSideChannel: boolean },
    private readonly sleep: Sleep,
  ) {
    const stdio = Array<'pipe'>(hasSideChannel ? 4 : 3).fill('pipe');
    // In a group of its own, so that one signal reaches its children too.
    const child = spawn(command, args, { cwd, env, stdio, detached: !IS_WINDOWS, windowsHide: true });
    this.child = child;
    child.stderr
      .setEncoding('utf8')
      .on('data', (text: string) => (this.stderr = (this.stderr + text).slice(-STDERR_KEPT)));
    // A broken pipe is told by `ended`.
    for (const pipe of child.stdio) pipe?.on('error', () => undefined);
    this.ended = new Promise((resolve) => {
      child.on('error', (error) => resolve(error.message));
      // Children that outlive it would hold its pipes open.
      child.on('exit', () => this.signal('SIGKILL'));
      child.on('close', (code, signal) => resolve(`${this.stderr.trim()}\n(exit ${code ?? signal})`));
    });
    // Node's own adapters give Node's stream classes, which a window's do not accept.
    this.input = new WritableStream({ write: (bytes) => void child.stdin.write(bytes) });
    let isRead = true;
    this.output = new ReadableStream({
      start: (controller) =>
        void child.stdout.on('data', (bytes: Buffer) => isRead && controller.enqueue(new Uint8Array(bytes))),
      cancel: () => void (isRead = false),
    });
  }

  get sideChannel(): Readable {
    return this.child.stdio[3] as Readable;
  }

  async end(): Promise<void> {
    const { child } = this;
    if (child.exitCode !== null || child.signalCode !== null) return;
    const gone = new AbortController();
    void this.ended.then(() => gone.abort());
    if (IS_WINDOWS && child.pid)
      spawn('taskkill', ['/pid', String(child.pid), '/t', '/f'], { windowsHide: true }).on('error', () =>
        child.kill(),
      );
    this.signal('SIGTERM');
    await this.sleep(GRACE_MS, gone.signal);
    if (!gone.signal.aborted) this.signal('SIGKILL');
    await this.ended;
  }

  private signal(name: 'SIGTERM' | 'SIGKILL'): void {
    try {
      if (!IS_WINDOWS && this.child.pid) process.kill(-this.child.pid, name);
    } catch {
      // The whole group has gone already.
    }
  }
}
