import type { Preview } from '../../engine/audit/act';
import type { AuditResult } from '../../engine/audit/audit';
import { FIRST_STEPS, isToDo, stepsOf, type Finding, type Step } from '../../engine/audit/finding';
import { groupBy } from '../../engine/group-by';
import type { Fitness } from '../../engine/audit/query-log';
import { CHECK_WORDS, FIX_WORDS, SAFE_FIX_WORDS } from '../../engine/audit/wording';
import type { Receipt } from '../../engine/store/store';
import { formatReceipt, paragraphs } from './format';
import { bold, dim, printable } from './terminal';
import { counted } from '../../engine/text/counted';

export interface AuditOutput extends AuditResult {
  fixed?: Finding[];
  receipt?: Receipt;
  archived?: Receipt;
  preview?: Preview[];
}

const EXAMPLES = 3;

function formatFinding({ id, path, line, message, fix, isNew }: Finding): string {
  const offer = fix && !fix.safe ? `. ${FIX_WORDS[fix.action]}: lemma audit --fix ${id}` : '';
  const place = printable(`${path}${line ? `:${line}` : ''}`);
  return `   ${place} ${dim(`(${id}${isNew ? ', new' : ''})${offer}`)}\n     ${printable(message)}`;
}

function formatStep({ check, findings }: Step, number: string, most: number): string {
  const [problem, advice] = check === 'safe-fixes' ? SAFE_FIX_WORDS : CHECK_WORDS[check];
  return [
    bold(`${number}${problem} (${findings.length})`),
    `   ${advice}${check === 'safe-fixes' ? ' Run lemma audit --fix.' : ''}`,
    ...findings.slice(0, most).map(formatFinding),
    ...(findings.length > most ? [dim(`   and ${findings.length - most} more`)] : []),
  ].join('\n');
}

function formatFitness({ queries, missShare, neverFound, medianMs, p95Ms }: Fitness): string {
  return [
    `Recall missed ${Math.round(missShare * 100)}% of the last ${queries}, and took ${medianMs} ms (p95 ${p95Ms} ms).`,
    ...neverFound.map(({ query, times }) => `Asked ${times} times and never found: ${printable(query)}`),
  ].join('\n');
}

export function formatAudit(output: AuditOutput, all: boolean): string {
  const { findings, overview, warnings, dismissed, recall, preview, fixed, receipt, archived } = output;
  if (preview) {
    const changes = preview.map(
      ({ path, change, diff }) => `${bold(printable(path))} (${change})\n${printable(diff)}`,
    );
    return paragraphs(...changes) || 'There is nothing to fix safely.';
  }
  const steps = stepsOf(findings);
  const shown = all ? steps : steps.slice(0, FIRST_STEPS);
  const checked = `${counted(overview.cards, 'card')} checked`;
  const calm =
    warnings.length > 0 ? 'Nothing was found, but the audit is incomplete' : 'Your memory is healthy';
  const information = [
    ...groupBy(
      findings.filter((finding) => !isToDo(finding)),
      ({ check }) => check,
    ),
  ];
  return paragraphs(
    fixed?.length === 0 && 'There is nothing to fix safely.',
    ...[receipt, archived].map((done) => done && formatReceipt(done)),
    bold(
      steps.length > 0 ? `${counted(steps.length, 'thing')} to do (${checked}).` : `${calm} (${checked}).`,
    ),
    warnings.map(({ message }) => `Incomplete: ${printable(message)}`).join('\n'),
    ...shown.map((step, at) => formatStep(step, `${at + 1}. `, all ? Infinity : EXAMPLES)),
    steps.length > shown.length && `${steps.length - shown.length} more can wait. See lemma audit --all.`,
    ...(all
      ? information.map(([check, own]) => formatStep({ check, findings: own }, '', Infinity))
      : [information.map(([check, own]) => dim(`${CHECK_WORDS[check][0]}: ${own.length}`)).join('\n')]),
    dismissed > 0 && dim(`Dismissed: ${dismissed}`),
    recall !== null && (all || recall.missesAreHigh) && formatFitness(recall),
  );
}
