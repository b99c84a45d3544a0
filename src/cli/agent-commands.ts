import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { stringify } from 'yaml';
import { LemmaError } from '../../engine/errors';
import { vaultPath } from '../../engine/files/paths';
import { randomId } from '../../engine/files/text-file';
import { writeProtocol } from '../../engine/setup/protocol';
import { isFolder } from '../node/node-files';
import { oneOf, repeated, runCommand } from './command';
import { paragraphs } from './format';
import { findVault, openVault, pathInVault } from './open-vault';
import { captureIfOn } from './session-commands';
import { printable } from './terminal';

interface ServerOptions {
  readOnly?: boolean;
  allowEdits?: boolean;
  scope?: string[];
}

const AGENTS = ['dsh', 'claude', 'codex'] as const;
type Agent = (typeof AGENTS)[number];

function withServerOptions(command: Command): Command {
  return command
    .option('--read-only', 'offer no tool that writes')
    .option(
      '--scope <folder>',
      'show only the notes in this folder, and no conversations (may be repeated)',
      repeated,
    )
    .option('--allow-edits', 'let note_edit write at once, in place of making a proposal');
}

function scopeOf(folder: string, { scope }: ServerOptions): string[] | undefined {
  return scope?.map((typed) => {
    const path = vaultPath(pathInVault(folder, typed));
    if (isFolder(join(folder, path))) return path;
    throw new LemmaError('not_found', `${typed} is not a folder of this vault.`);
  });
}

/** Full paths, since an agent started from an app has no shell's PATH. */
function configuration(agent: Agent, args: string[]): { file: string; config: string } {
  const command = process.execPath;
  if (agent === 'claude')
    return {
      file: '.mcp.json in the vault',
      config: JSON.stringify({ mcpServers: { lemma: { command, args } } }, null, 2),
    };
  if (agent === 'codex') {
    return {
      file: '~/.codex/config.toml',
      config: `[mcp_servers.lemma]\ncommand = ${JSON.stringify(command)}\nargs = ${JSON.stringify(args)}`,
    };
  }
  const row = {
    id: 'mcp-lemma',
    name: '@deepseek-ai/dsh-mcp-client',
    config: { serverName: 'lemma', transport: 'stdio', command, args },
  };
  return {
    file: '~/.dsh/cordis.patch.yml, or a file given to dsh --patch',
    config: stringify([{ insert: [row] }], { lineWidth: 0 }).trim(),
  };
}

export function addAgentCommands(program: Command): void {
  withServerOptions(
    program.command('mcp').description('serve the memory to an agent over MCP, on standard input and output'),
  ).action(async (options: ServerOptions, command: Command) => {
    const folder = findVault(command.optsWithGlobals<{ vault?: string }>().vault);
    const scope = scopeOf(folder, options);
    const vault = await openVault(folder, scope);
    const readOnly = options.readOnly === true;
    const { serveTools } = await import('./mcp-server');
    serveTools(
      { vault, session: randomId(8), readOnly, mayEditNotes: options.allowEdits === true },
      async () => {
        await vault.sweep();
        if (!readOnly && !scope) await captureIfOn(vault, folder);
      },
    );
  });

  withServerOptions(
    program
      .command('connect')
      .description("print an agent's configuration, and put the memory protocol in AGENTS.md"),
  )
    .argument('<agent>', AGENTS.join(', '), oneOf(AGENTS))
    .action((agent: Agent, options: ServerOptions, command: Command) =>
      runCommand(
        command,
        async ({ vault, folder }) => {
          const flags = [
            ...(options.readOnly ? ['--read-only'] : []),
            ...(options.allowEdits ? ['--allow-edits'] : []),
          ];
          const scopes = (scopeOf(folder, options) ?? []).map((path) => `--scope=${path}`);
          const args = [realpathSync(process.argv[1]!), 'mcp', '--vault', folder, ...flags, ...scopes];
          const receipt = await writeProtocol(
            vault,
            agent === 'claude' ? ['AGENTS.md', 'CLAUDE.md'] : ['AGENTS.md'],
          );
          return { ...receipt, agent, command: process.execPath, args, ...configuration(agent, args) };
        },
        ({ file, config, message }) => printable(paragraphs(`Add this to ${file}:`, config, message)),
      ),
    );
}
