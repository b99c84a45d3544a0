import type { Command } from 'commander';
import { brief, type BriefRequest } from '../../engine/briefing/brief';
import { BUDGETS } from '../../engine/cards/settings';
import { capture, type CaptureResult } from '../../engine/sessions/capture';
import { copilotLogs } from '../../engine/sessions/log-source';
import { resume } from '../../engine/sessions/resume';
import { resumedText } from '../../engine/sessions/thread-text';
import { timeline, type Month, type Summary } from '../../engine/sessions/timeline';
import type { Vault } from '../../engine/vault';
import { expandHome } from '../node/home';
import { agentLogs, namedLog } from '../node/log-sources';
import { oneOf, queryWord, runCommand, type Context } from './command';
import { paragraphs, skippedLine } from './format';
import { checkDshHome } from './given-files';
import { bold, dim, printable } from './terminal';
import { counted } from '../../engine/text/counted';

interface CaptureOptions {
  dshHome?: string;
  from?: string[];
  event?: string;
}

async function captureLogs(
  { vault, folder, progress }: Pick<Context, 'vault' | 'folder' | 'progress'>,
  { dshHome, from, event }: CaptureOptions,
): Promise<CaptureResult> {
  checkDshHome(dshHome);
  const found = from && dshHome === undefined ? { logs: [], skipped: [] } : agentLogs(folder, dshHome);
  const saved = (from ?? dshHome) ? [] : await copilotLogs(vault, vault.layout.listed);
  const logs = [...(from ?? []).map((path) => namedLog(expandHome(path))), ...found.logs, ...saved];
  const result = await capture(vault, logs, { event, progress: progress('Capturing') });
  return { ...result, skipped: [...found.skipped, ...result.skipped] };
}

/** With `sessionCapture` on, what was just said needs no separate command to be known. */
export async function captureIfOn(vault: Vault, folder: string): Promise<void> {
  const { enabled, sessionCapture } = vault.layout.config;
  if (enabled && sessionCapture) await captureLogs({ vault, folder, progress: () => () => undefined }, {});
}

async function catchUp({ vault, folder, index }: Context): Promise<void> {
  await index();
  await captureIfOn(vault, folder);
}

function formatCapture({ sessions, messages, skipped, event }: CaptureResult): string {
  const saved = `Saved ${counted(messages, 'message')} from ${counted(sessions, 'conversation')}${event ? `, labelled "${event}"` : ''}.`;
  const problems = skipped.map(skippedLine);
  return printable([messages > 0 ? saved : 'Nothing new to save.', ...problems].join('\n'));
}

function formatTimeline({ months }: { months: Month[] }): string {
  const size = ({ conversations, messages }: Summary): string =>
    dim(counted(conversations, 'conversation') + (messages > 0 ? `, ${counted(messages, 'message')}` : ''));
  const blocks = months.map((month) =>
    [
      `${bold(month.month || 'Undated')}  ${size(month)}`,
      ...month.days.flatMap((day) => [
        `  ${day.day}  ${size(day)}`,
        ...day.episodes.map(({ title, path }) => `    ${printable(title)}  ${dim(path)}`),
      ]),
    ].join('\n'),
  );
  return paragraphs(...blocks) || 'No conversations are saved yet. Run lemma capture.';
}

export function addSessionCommands(program: Command): void {
  program
    .command('capture')
    .description("save this vault's conversations with dsh, Claude Code, Codex and Copilot")
    .option('--dsh-home <dir>', 'look only in this dsh home')
    .option('--from <files...>', 'save these logs or transcripts, wherever they ran')
    .option('--event <label>', 'label the new episodes, for recall --event')
    .action((options: CaptureOptions, command: Command) =>
      runCommand(command, (context) => captureLogs(context, options), formatCapture),
    );

  program
    .command('resume')
    .description('pick up a conversation: what was decided and why, and what is still open')
    .argument('[query...]', 'what it was about (default: the latest)', queryWord)
    .allowUnknownOption()
    .action((words: string[], _: unknown, command: Command) =>
      runCommand(
        command,
        (context) => catchUp(context).then(() => resume(context.vault, words.join(' '))),
        (resumed) => printable(resumedText(resumed)),
      ),
    );

  program
    .command('timeline')
    .description('list conversations by month and day')
    .action((_: unknown, command: Command) =>
      runCommand(
        command,
        ({ vault, index }) => index().then(() => ({ months: timeline(vault) })),
        formatTimeline,
      ),
    );

  program
    .command('brief')
    .description('print what an agent is told before a turn')
    .argument('[query...]', "the user's message", queryWord)
    .allowUnknownOption()
    .option('--budget <size>', `${BUDGETS.join(', ')} (default: from config.md)`, oneOf(BUDGETS))
    .option('--session <id>', 'name the chat, so that it is not shown the same thing twice')
    .action((words: string[], options: BriefRequest, command: Command) =>
      runCommand(
        command,
        (context) =>
          catchUp(context).then(() => brief(context.vault, { ...options, query: words.join(' ') })),
        ({ text }) => printable(text) || 'Memory is switched off: enabled is false in config.md.',
      ),
    );
}
