/** Decisions, constraints, open questions and outcomes, quoted from a message. Missing one beats making one up. */

import { assertions, type Assertion } from './assertions';
import { fires } from './cue';
import { IN_PLACE_OF, PLAIN_CHOICE, PROOF_HEADING, PROOF_MOVE, STATED_CHOICE } from './decision-cues';
import { statedReason } from './reason';
import { splitSentences, type Part } from './sentences';
import { CHECKED_RESULT, CONSTRAINT, LEFT_TO_SHOW, OPEN, TRIED_RESULT } from './state-cues';

export interface Statement {
  kind: 'decision' | 'constraint' | 'open' | 'outcome';
  /** A sentence of the message, or its clauses when it says things of several kinds. */
  quote: string;
  /** Only of a decision, and only when the message states it. */
  reason?: string;
}

type Role = 'user' | 'assistant' | 'other';

interface Setting {
  role: Role;
  inProof: boolean;
  endsMessage: boolean;
  hasReason: boolean;
}

const GIVES_REASON = /\b(?:because|since|so that)\b|因为|由于|为了/;

export function findStatements(text: string, role: Role): Statement[] {
  const sentences = splitSentences(text);
  const statements: Statement[] = [];
  let inProof = false;
  for (const [index, sentence] of sentences.entries()) {
    inProof ||= PROOF_HEADING.test(sentence.words);
    const next = sentences[index + 1];
    const endsMessage = !next || (index === sentences.length - 2 && /[?？]$/.test(next.words));
    const found = firstOfEachKind(sentence, {
      role,
      inProof,
      endsMessage,
      hasReason: GIVES_REASON.test(sentence.words),
    });
    for (const [place, [kind, clause]] of found.entries()) {
      const start = place === 0 ? sentence.start : clause.start;
      const following = found[place + 1]?.[1];
      const end = following ? endBefore(sentence, following) : sentence.end;
      const reason = kind === 'decision' ? statedReason(sentence, clause, next) : undefined;
      statements.push({
        kind,
        quote: text.slice(start, end),
        ...(reason && { reason: text.slice(reason.start, reason.end) }),
      });
    }
  }
  return statements;
}

function firstOfEachKind(sentence: Part, setting: Setting): [Statement['kind'], Assertion][] {
  const found = new Map<Statement['kind'], Assertion>();
  for (const clause of assertions(sentence)) {
    const kind = kindOf(clause.gist, setting);
    if (kind && !found.has(kind)) found.set(kind, clause);
  }
  return [...found];
}

function kindOf(clause: string, setting: Setting): Statement['kind'] | null {
  const { role, endsMessage } = setting;
  const isPerson = role !== 'assistant';
  if (isDecision(clause, setting)) return 'decision';
  if (role === 'user' && fires(CONSTRAINT, clause)) return 'constraint';
  if (fires(LEFT_TO_SHOW, clause)) return endsMessage || (isPerson && fires(OPEN, clause)) ? 'open' : null;
  if (fires(OPEN, clause)) return 'open';
  if (fires(CHECKED_RESULT, clause) || (isPerson && fires(TRIED_RESULT, clause))) return 'outcome';
  return null;
}

function isDecision(clause: string, { role, inProof, hasReason }: Setting): boolean {
  // A doubt within the reason does not unmake the choice.
  const choice = clause.slice(0, GIVES_REASON.exec(clause)?.index || undefined);
  if (PROOF_MOVE.test(choice) || (role === 'assistant' && inProof)) return false;
  if (fires(STATED_CHOICE, choice)) return true;
  return fires(PLAIN_CHOICE, choice) && (role !== 'assistant' || hasReason || IN_PLACE_OF.test(clause));
}

function endBefore(sentence: Part, clause: Part): number {
  let end = clause.start;
  while (/[\s,，;；—–-]/.test(sentence.words.charAt(end - sentence.start - 1))) end--;
  return end;
}
