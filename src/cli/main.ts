import { Command, CommanderError } from 'commander';
import { codeOf, messageOf } from '../../engine/errors';
import { version } from '../../manifest.json';
import { addAgentCommands } from './agent-commands';
import { addCardCommands } from './card-commands';
import { warn } from './command';
import { addConceptCommands } from './concept-commands';
import { addHealthCommands } from './health-commands';
import { addLibraryCommands } from './library-commands';
import { addProposalCommands } from './proposal-commands';
import { addReadCommands } from './read-commands';
import { addReviewCommands } from './review-commands';
import { addSafekeepingCommands } from './safekeeping-commands';
import { addSessionCommands } from './session-commands';
import { addWriteCommands } from './write-commands';

const program = new Command('lemma')
  .description('Recall and correct the memory kept in a folder of Markdown.')
  .version(version)
  .option('--vault <dir>', 'the vault (default: the nearest one at or above the working folder)')
  .option('--json', 'print one JSON value')
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ outputError: () => undefined })
  .exitOverride();
addReadCommands(program);
addWriteCommands(program);
addCardCommands(program);
addProposalCommands(program);
addSafekeepingCommands(program);
addSessionCommands(program);
addLibraryCommands(program);
addReviewCommands(program);
addConceptCommands(program);
addHealthCommands(program);
addAgentCommands(program);

function fail(error: unknown): void {
  const isUsage = error instanceof CommanderError;
  if (isUsage && error.exitCode === 0) return;
  const code = isUsage ? 'bad_request' : codeOf(error);
  const usage = messageOf(error)
    .replace(/^error: /, '')
    .replace('(outputHelp)', 'Name a command.');
  const message = isUsage ? `${usage}\nSee lemma --help.` : messageOf(error);
  if (process.argv.includes('--json'))
    process.stdout.write(`${JSON.stringify({ error: { code, message } })}\n`);
  else if (!isUsage || error.code !== 'commander.help') warn(`lemma: ${message}`);
  process.exitCode = code === 'bad_request' ? 2 : 1;
}

// `lemma recall … | head` closes the pipe early, which is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});
program.parseAsync().catch(fail);
