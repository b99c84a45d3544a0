import type { Command } from 'commander';
import { LemmaError } from '../../engine/errors';
import { acceptProposals, listProposals, rejectProposals, type Compared } from '../../engine/store/inbox';
import { counted } from '../../engine/text/counted';
import { oneOf, runCommand, type Context } from './command';
import { formatReceipt, paragraphs, similarLines } from './format';
import { bold, dim, printable } from './terminal';

function formatProposals({ proposals, folded }: { proposals: Compared[]; folded: number }): string {
  const blocks = proposals.map((proposal) => {
    const { id, title, text, repeats, diff, similar } = proposal;
    const about =
      proposal.action === 'remember'
        ? `new ${proposal.type}${proposal.source?.length ? `, from ${proposal.source.join(', ')}` : ''}`
        : `change to ${proposal.path}`;
    const replaces =
      proposal.action === 'remember' && proposal.supersedes && `replaces ${proposal.supersedes}`;
    const facts = [
      id,
      about,
      replaces,
      repeats > 1 && `proposed ${repeats} times`,
      diff === null && 'the file has changed since',
    ].filter(Boolean);
    return [bold(title), dim(facts.join(' · ')), printable(diff ?? text), ...similarLines(similar)].join(
      '\n',
    );
  });
  return paragraphs(
    ...blocks,
    blocks.length > 0
      ? dim('Decide with: lemma proposals accept|reject ID…')
      : folded === 0 && 'No proposals are waiting.',
    folded > 0 && `${counted(folded, 'old proposal')} folded away. Add --all to see them.`,
  );
}

interface ProposalOptions {
  all?: boolean;
  title?: string;
  text?: string;
  supersedes?: string;
}

async function waiting({ vault }: Context, all: boolean): Promise<{ proposals: Compared[]; folded: number }> {
  const listed = await listProposals(vault);
  const proposals = listed.filter(({ isOld }) => all || !isOld);
  return { proposals, folded: listed.length - proposals.length };
}

function runProposals(
  decision: string | undefined,
  typedIds: string[],
  { all = false, ...edited }: ProposalOptions,
  command: Command,
): Promise<void> {
  if (Object.keys(edited).length > 0 && (decision !== 'accept' || typedIds.length !== 1))
    throw new LemmaError('bad_request', '--title, --text and --supersedes go with accepting one proposal.');
  if (!decision) return runCommand(command, (context) => waiting(context, all), formatProposals);
  return runCommand(
    command,
    async ({ vault, path }) => {
      const ids = all && typedIds.length === 0 ? (await listProposals(vault)).map(({ id }) => id) : typedIds;
      if (decision === 'reject') return rejectProposals(vault, ids);
      return acceptProposals(vault, ids, {
        ...edited,
        supersedes: edited.supersedes && path(edited.supersedes),
      });
    },
    formatReceipt,
  );
}

export function addProposalCommands(program: Command): void {
  program
    .command('proposals')
    .description('list, accept or reject what a model has proposed')
    .argument('[decision]', 'accept or reject', oneOf(['accept', 'reject']))
    .argument('[ids...]')
    .option('--all', 'list the old ones too, or decide on every one')
    .option('--title <title>', 'accept one with your own title')
    .option('--text <text>', 'accept one in your own words')
    .option('--supersedes <path>', 'accept one in place of this card')
    .action(runProposals);
}
