/** Finds an agent and its Node. An app started from a dock or a menu lacks the PATH of the user's terminal. */
import { execFile } from 'node:child_process';
import { open, readdir, readFile, stat } from 'node:fs/promises';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import { ChatError } from '../../engine/chat/failure';
import { expandHome } from './home';

export type Environment = Record<string, string | undefined>;

export interface Launch {
  command: string;
  args: string[];
  /** For the agent's own children. */
  path: string;
}

const SHELL_WAIT_MS = 5000;
const SYSTEM_FOLDERS = ['/opt/homebrew/bin', '/usr/local/bin', '/home/linuxbrew/.linuxbrew/bin'];
const HOME_FOLDERS = [
  '.local/bin',
  '.volta/bin',
  '.bun/bin',
  '.npm-global/bin',
  '.local/share/pnpm',
  'Library/pnpm',
];
const VERSION_MANAGERS: [versions: string, programs: string][] = [
  ['.nvm/versions/node', 'bin'],
  ['.local/share/fnm/node-versions', 'installation/bin'],
  ['Library/Application Support/fnm/node-versions', 'installation/bin'],
  ['.local/share/mise/installs/node', 'bin'],
  ['.asdf/installs/nodejs', 'bin'],
];

export function splitArguments(line: string): string[] {
  return [...line.matchAll(/"([^"]*)"|'([^']*)'|\S+/g)].map(
    ([all, double, single]) => double ?? single ?? all,
  );
}

export async function findLaunch(
  wanted: { program: string; node: string },
  env: Environment,
  isWindows = process.platform === 'win32',
): Promise<Launch> {
  const home = env.HOME ?? env.USERPROFILE ?? '';
  const folders = await usualFolders(env, home);
  let hasAskedShell = isWindows;
  const find = async (typed: string, first: string[] = []): Promise<string | null> => {
    const name = expandHome(typed.trim().replace(/^"(.*)"$/, '$1'), home);
    const endings = isWindows && !/\.(?:exe|cmd|[cm]?js)$/i.test(name) ? ['.exe', '.cmd'] : [''];
    for (const base of isAbsolute(name) ? [name] : [...first, ...folders].map((folder) => join(folder, name)))
      for (const ending of endings)
        if ((await stat(base + ending).catch(() => null))?.isFile()) return base + ending;
    if (hasAskedShell || isAbsolute(name)) return null;
    hasAskedShell = true;
    folders.unshift(...(await shellFolders(env)));
    return find(typed, first);
  };

  const found = await find(wanted.program);
  if (!found) throw new ChatError('agent_missing', wanted.program);
  const program = /\.cmd$/i.test(found) ? await behindShim(found) : found;
  // The Node beside a program is the one that it was installed for.
  const node = await find(wanted.node || 'node', [dirname(found)]);
  const path = [...(node ? [dirname(node)] : []), dirname(found), ...folders].join(delimiter);
  if (!(await isNodeScript(program))) return { command: program, args: [], path };
  if (!node) throw new ChatError('node_missing', wanted.node);
  return { command: node, args: [program], path };
}

async function usualFolders(env: Environment, home: string): Promise<string[]> {
  const managed: string[] = [];
  for (const [versions, programs] of VERSION_MANAGERS) {
    const names = await readdir(join(home, versions)).catch((): string[] => []);
    names.sort((a, b) => b.localeCompare(a, 'en', { numeric: true }));
    managed.push(...names.map((name) => join(home, versions, name, programs)));
  }
  return [
    ...(env.PATH ?? env.Path ?? '').split(delimiter),
    ...managed,
    ...HOME_FOLDERS.map((folder) => join(home, folder)),
    ...SYSTEM_FOLDERS,
    join(env.APPDATA ?? '', 'npm'),
    join(env.LOCALAPPDATA ?? '', 'pnpm'),
    join(env.ProgramFiles ?? '', 'nodejs'),
  ].filter((folder) => isAbsolute(folder));
}

function shellFolders(env: Environment): Promise<string[]> {
  const { SHELL: shell } = env;
  if (!shell) return Promise.resolve([]);
  return new Promise((resolve) => {
    const options = { env, timeout: SHELL_WAIT_MS, killSignal: 'SIGKILL' as const };
    execFile(shell, ['-ilc', 'echo; /usr/bin/env'], options, (_, output) =>
      resolve(
        (/^PATH=(.*)$/m.exec(output)?.[1] ?? '').split(delimiter).filter((folder) => isAbsolute(folder)),
      ),
    ).stdin?.end();
  });
}

/** What an npm or pnpm shim would start. Going round `cmd.exe` avoids its quoting and its code page. */
async function behindShim(shim: string): Promise<string> {
  const targets = [...(await readFile(shim, 'utf8')).matchAll(/"%~?dp0%?\\([^"]+)"\s+%\*/g)];
  const target = targets.at(-1)?.[1];
  if (!target) throw new ChatError('agent_missing', `${shim} does not say which program it starts.`);
  return join(dirname(shim), ...target.split('\\'));
}

async function isNodeScript(path: string): Promise<boolean> {
  if (/\.[cm]?js$/i.test(path)) return true;
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(100), 0, 100, 0).finally(() => file.close());
  return /^#!.*\bnode\b/.test(buffer.toString('latin1'));
}
