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
import { formatAudit, type AuditOutput } from './audit-format';
import { runCommand, type Context } from './command';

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
}
