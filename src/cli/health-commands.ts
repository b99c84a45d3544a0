import { Option, type Command } from 'commander';
import {
  applyFixes,
  dismiss,
  findingsById,
  previewFixes,
  routineAudit,
  safeFixes,
} from '../../engine/audit/act';
import { audit } from '../../engine/audit/audit';
import { LemmaError } from '../../engine/errors';
import { clinic } from '../../engine/sessions/clinic/clinic';
import { PAGE_OF_LINES, readLocator } from '../../engine/sessions/clinic/evidence';
import { agentLogs } from '../node/log-sources';
import { formatAudit, type AuditOutput } from './audit-format';
import { formatClinic, formatEvidence } from './clinic-format';
import { repeated, runCommand, wholeNumber, type Context } from './command';
import { checkDshHome } from './given-files';

interface AuditOptions {
  all?: boolean;
  fix?: true | string[];
  dryRun?: boolean;
  dismiss?: string[];
}

async function runAudit({ vault, index, progress }: Context, options: AuditOptions): Promise<AuditOutput> {
  const { fix, dryRun } = options;
  if (dryRun && !fix) throw new LemmaError('bad_request', '--dry-run goes with --fix.');
  await index();
  if (options.dismiss) {
    const receipt = await dismiss(vault, await findingsById(vault, options.dismiss));
    return { ...(await audit(vault)), receipt };
  }
  if (!fix) return routineAudit(vault, progress('Checking'));
  const fixed =
    fix === true ? safeFixes(await audit(vault, progress('Checking'))) : await findingsById(vault, fix);
  if (dryRun) return { ...(await audit(vault)), preview: await previewFixes(vault, fixed) };
  const receipt = fixed.length > 0 ? await applyFixes(vault, fixed) : undefined;
  return { ...(await audit(vault)), fixed, receipt };
}

interface ClinicOptions {
  dshHome?: string;
  all?: boolean;
  set?: string[];
  show?: string;
  offset: number;
  limit: number;
}

function runClinic(
  { dshHome, all, set, show, offset, limit }: ClinicOptions,
  command: Command,
): Promise<void> {
  checkDshHome(dshHome);
  if (show !== undefined) {
    const read = ({ vault, folder }: Context): ReturnType<typeof readLocator> =>
      readLocator(vault, agentLogs(folder, dshHome, true).logs, show, offset, limit);
    return runCommand(command, read, formatEvidence);
  }
  return runCommand(
    command,
    ({ vault, folder, progress }) =>
      clinic(vault, {
        ...agentLogs(folder, dshHome, all),
        withSaved: dshHome === undefined,
        overrides: set,
        progress: progress('Reading'),
      }),
    formatClinic,
  );
}

export function addHealthCommands(program: Command): void {
  program
    .command('audit')
    .description('find what is wrong with the memory, and what to do first')
    .option('--all', 'list every finding, and not only the first things to do')
    .option('--fix [ids...]', 'apply the safe fixes, or those of these findings')
    .option('--dry-run', 'with --fix: show the changes and make none')
    .addOption(
      new Option('--dismiss <ids...>', 'hide these findings until their evidence changes').conflicts('fix'),
    )
    .action((options: AuditOptions, command: Command) =>
      runCommand(
        command,
        (context) => runAudit(context, options),
        (output) => formatAudit(output, options.all === true),
      ),
    );

  program
    .command('clinic')
    .description("diagnose agents' sessions: loops, waste and questions asked again")
    .option('--dsh-home <dir>', 'look only in this dsh home')
    .option('--all', "other folders' sessions too")
    .option('--set <threshold=n>', 'override a threshold, such as E1.failures=5', repeated)
    .option('--show <locator>', "print a finding's evidence")
    .option('--offset <n>', 'with --show: how many lines to pass over', wholeNumber, 0)
    .option('--limit <n>', 'with --show: how many lines to give', wholeNumber, PAGE_OF_LINES)
    .action(runClinic);
}
