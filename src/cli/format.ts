/** Results as people read them in a terminal. */
import { isClaimKind, type Kind } from '../../engine/cards/layers';
import type { Shown } from '../../engine/cards/show';
import type { Excluded, Match, Trust } from '../../engine/recall/match';
import { readingOf, type RecallResult, type SearchedTime } from '../../engine/recall/recall';
import type { Approach, Suggestion } from '../../engine/learning/playbook/suggest';
import { nextMoveWords, reasonsOf } from '../../engine/learning/playbook/wording';
import type { SkippedLog } from '../../engine/sessions/log-source';
import type { Similar } from '../../engine/store/likeness';
import type { Receipt } from '../../engine/store/store';
import { bold, dim, highlighted, printable } from './terminal';
import { counted } from '../../engine/text/counted';

export function paragraphs(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

function trustWords(
  kind: Kind,
  { verified, needsReview, status, uses, validFrom, validTo }: Partial<Trust>,
): string[] {
  if (!verified) return [];
  const state: string[] = status === 'superseded' || status === 'retracted' ? [status] : [];
  if (validFrom) state.push(`true from ${validFrom}`);
  if (validTo) state.push(`true until ${validTo}`);
  if (!isClaimKind(kind)) return needsReview ? [...state, 'needs review'] : state;
  return [...state, needsReview ? 'needs review' : verified, counted(uses ?? 0, 'use')];
}

function formatMatch(match: Match, number: number, details: string[] = []): string {
  const { title, heading, path, line, kind, snippet, highlights, explain, score, coverage } = match;
  const parts = Object.entries(explain ?? {}).map(([name, value]) => `${name} ${value}`);
  const lines = [
    dim([`${path}:${line}`, kind, ...trustWords(kind, match)].join(' · ')),
    highlighted(snippet, highlights),
    ...[...details, ...(match.images ?? []).map((image) => `Image: ${image}`)].map(printable),
    explain &&
      dim(`score ${score} = ${parts.join(' × ')}; covers ${Math.round(coverage * 100)}% of the query`),
  ];
  const name = heading && heading !== title ? `${title} › ${heading}` : title;
  return [`${number}. ${bold(name)}`, ...lines.filter(Boolean)].join('\n   ');
}

function formatExcluded(excluded: Excluded[]): string | false {
  const lines = excluded.map(
    ({ title, path, boundaryHits }) => `- ${title} (${path}): not when ${boundaryHits.join('; ')}`,
  );
  return (
    lines.length > 0 && printable(['Set aside, since they do not apply to this case:', ...lines].join('\n'))
  );
}

function formatTime({ from, to, phrase, widened }: SearchedTime): string {
  const span = from === to ? (from ?? 'all times') : `${from ?? 'the start'} to ${to ?? 'now'}`;
  return dim(
    widened
      ? `Nothing good in "${phrase}", so the search widened to ${span}.`
      : `${phrase ? 'Favoured' : 'Searched'} ${span}.`,
  );
}

export function formatRecall(result: RecallResult, offset: number): string {
  const { matches, miss, mode, excluded, omitted, status } = result;
  return paragraphs(
    printable(readingOf(result)),
    miss && printable(miss.message),
    result.time && formatTime(result.time),
    mode === 'fallback' && 'No card has that operator, so it was ignored.',
    status !== 'none' && matches.length === 0 && 'There are no more matches at that offset.',
    ...matches.map((match, at) => formatMatch(match, offset + at + 1)),
    formatExcluded(excluded),
    omitted > 0 && dim(`${omitted} more. Add --offset ${offset + matches.length} to see them.`),
  );
}

function formatStrategy(match: Suggestion, at: number): string {
  const details = {
    Moves: match.moves.join(' → '),
    'Look up': match.retrieve.join(', '),
    Prefer: match.prefer.join('; '),
    Avoid: match.avoid.join('; '),
    'Not when': match.notApplicableWhen,
    ...reasonsOf(match),
  };
  return formatMatch(
    match,
    at + 1,
    Object.entries(details).flatMap(([label, text]) => (text ? `${label}: ${text}` : [])),
  );
}

export function formatStrategies(approach: Approach): string {
  const { matches, candidates, excluded, omitted, hint } = approach;
  return paragraphs(
    printable(nextMoveWords(approach) ?? ''),
    hint,
    ...matches.map(formatStrategy),
    candidates.length > 0 && 'Candidates, not yet proven:',
    ...candidates.map(formatStrategy),
    formatExcluded(excluded),
    omitted > 0 && dim(`${omitted} more. Raise --limit to see them.`),
  );
}

export function formatShown({
  title,
  path,
  kind,
  revision,
  trust,
  problems,
  head,
  body,
  lineage,
}: Shown): string {
  const relatives = {
    'Comes from': lineage?.sources,
    'Rests on': lineage?.dependsOn,
    Supports: lineage?.dependents,
  };
  return paragraphs(
    `${bold(title)}\n${dim([path, kind, ...trustWords(kind, trust ?? {}), `revision ${revision}`].join(' · '))}`,
    ...problems.map(({ line, message }) => printable(`Line ${line}: ${message}.`)),
    printable(head + body).trim(),
    Object.entries(relatives)
      .flatMap(([label, list = []]) =>
        list.map((file) => dim(`${label}: ${file.title} (${file.path ?? 'missing'})`)),
      )
      .join('\n'),
  );
}

export function formatReceipt({ message, id }: Receipt): string {
  return `${printable(message)}\n${dim(`To take it back: lemma undo ${id}`)}`;
}

export function similarLines(similar: Similar[] = []): string[] {
  return similar.map(({ relation, title, path }) =>
    printable(`${relation === 'near-duplicate' ? 'Much like' : 'May contradict'} "${title}" (${path})`),
  );
}

export function skippedLine({ path, line, reason }: SkippedLog): string {
  return printable(`Skipped ${path}${line ? `, line ${line}` : ''}: ${reason}`);
}
