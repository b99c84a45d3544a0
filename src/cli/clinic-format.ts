import { groupBy } from '../../engine/group-by';
import type { ClinicResult } from '../../engine/sessions/clinic/clinic';
import { BASIS_WORDS, figuresText, type Diagnosis } from '../../engine/sessions/clinic/diagnose';
import type { Evidence } from '../../engine/sessions/clinic/evidence';
import { DIAGNOSIS_WORDS, FIGURE_WORDS } from '../../engine/sessions/clinic/wording';
import { paragraphs, skippedLine } from './format';
import { bold, dim, printable } from './terminal';
import { counted } from '../../engine/text/counted';

const EXAMPLES = 3;

function formatGroup(findings: Diagnosis[]): string {
  const { check, severity, confidence } = findings[0]!;
  const lines = findings
    .slice(0, EXAMPLES)
    .flatMap(({ subject, figures, locator }) => [
      printable(subject.replace(/\s+/g, ' ')),
      figuresText(figures, FIGURE_WORDS, BASIS_WORDS),
      dim(printable(locator)),
    ]);
  if (findings.length > EXAMPLES)
    lines.push(dim(`and ${findings.length - EXAMPLES} more, which --json lists`));
  const heading = `${bold(DIAGNOSIS_WORDS[check])} ${dim(`(${check}, ${severity}, ${confidence})`)}`;
  return [heading, ...lines.filter(Boolean)].join('\n  ');
}

export function formatClinic(result: ClinicResult): string {
  const { sessions, findings, checks, prescriptions, prescriptionsOmitted, skipped } = result;
  const problems = skipped.map(skippedLine);
  if (sessions === 0)
    return paragraphs(
      "No sessions were found for this vault. Add --all for other folders' sessions.",
      problems.join('\n'),
    );
  const idsOf = (own: typeof checks): string => own.map(({ check }) => check).join(', ');
  const rest = groupBy(
    checks.filter(({ state }) => state !== 'found'),
    ({ reason }) => reason,
  );
  const remedies = prescriptions.map(
    ({ check, action, risk, verify }, at) =>
      `${at + 1}. ${action} (${check})\n   ${dim(`Risk: ${risk} Check: ${verify}`)}`,
  );
  return paragraphs(
    bold(`${counted(findings.length, 'finding')} in ${counted(sessions, 'session')}.`),
    ...[...groupBy(findings, ({ check }) => check).values()].map(formatGroup),
    remedies.length > 0 && [bold('What to try'), ...remedies].join('\n'),
    prescriptionsOmitted > 0 && `${prescriptionsOmitted} more can wait.`,
    findings.length > 0 && 'To see the evidence, add --show and its locator.',
    [...rest]
      .map(([reason, own]) =>
        dim(reason ? `Not checked: ${idsOf(own)}. ${reason}` : `Nothing found: ${idsOf(own)}.`),
      )
      .join('\n'),
    problems.join('\n'),
  );
}

export function formatEvidence({ lines, omitted }: Evidence): string {
  return paragraphs(
    lines
      .map(
        ({ line, text, cut }) =>
          `${dim(String(line))} ${printable(text)}${cut > 0 ? dim(` [${cut} more characters]`) : ''}`,
      )
      .join('\n') || 'The file has no such lines.',
    omitted > 0 && `${counted(omitted, 'more line')}: raise --offset by ${lines.length}.`,
  );
}
