/** What was recalled, as a model reads it in a briefing or from a tool. */
import type { Excluded, Match } from '../recall/match';
import { localDay } from '../text/dates';

export function matchLine({
  title,
  path,
  line,
  kind,
  snippet,
  verified,
  needsReview,
  status,
  notApplicableWhen,
  speaker,
  time,
  validFrom,
  validTo,
}: Match): string {
  const trust = needsReview ? 'marked wrong or in doubt' : status === 'candidate' ? 'unproven' : verified;
  const facts = [
    kind,
    trust,
    speaker,
    time && localDay(Date.parse(time)),
    validFrom && `true from ${validFrom}`,
    validTo && `true until ${validTo}`,
  ]
    .filter(Boolean)
    .join(', ');
  return `- ${title} [${facts}] (${path}:${line})${snippet && `\n  ${snippet}`}${notApplicableWhen ? `\n  Not when: ${notApplicableWhen}` : ''}`;
}

export function excludedLine({ title, path, boundaryHits }: Excluded): string {
  return `- Does not apply here (${boundaryHits.join('; ')}): ${title} (${path})`;
}
