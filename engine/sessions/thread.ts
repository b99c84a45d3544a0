/** A conversation as a task: what was decided and why, and what is still open. Every item is a quotation. */
import { readDocument } from '../cards/document';
import { asText, field } from '../cards/field-value';
import type { Entry } from '../recall/entry';
import { splitPassages } from '../recall/passages';
import { excerpt } from '../text/excerpt';
import { lineNumber } from '../text/scanner';
import type { Vault } from '../vault';
import type { Role } from './model';
import { checkReference, type CheckedReference } from './references';
import { closingCue } from './statements/closing-cue';
import { findReferences } from './statements/find-references';
import { findStatements, type Statement } from './statements/find-statements';
import { isQuestion } from './statements/is-question';
import { replacedBy } from './statements/replacing';
import { readTurns, turnText } from './turn-format';

export interface Quote {
  quote: string;
  path: string;
  line: number;
  turn?: string;
  role: Role;
}

export interface Thread {
  path: string;
  title: string;
  /** The first thing that the user asked. */
  task: Quote | null;
  /** A guess from the user's last closing words, which `basis` quotes. */
  state: 'active' | 'done' | 'abandoned';
  basis: Quote | null;
  updated: string | null;
  /** `reason` is `null` when none was stated. `replacedBy` is a later choice or constraint that took it back. */
  decisions: (Quote & { reason: string | null; replacedBy?: Quote })[];
  constraints: Quote[];
  open: Quote[];
  outcomes: Quote[];
  references: CheckedReference[];
  /** The later of the last thing left open and the last decision; else the last message. */
  start: Quote | null;
}

interface Message {
  text: string;
  role: Role;
  time: number;
  folder: string;
  quote: (words?: string) => Quote;
}

const QUOTE_WIDTH = 240;
/** A later decision settles an open point of this sort. */
const UNDECIDED = /decid|chosen|made up|决定|想好|定下/i;

/** `parts` are the episodes of one session. */
export async function threadOf(vault: Vault, parts: readonly Entry[]): Promise<Thread> {
  const messages = await messagesOf(vault, parts);
  const statements: (Statement & { message: Message; at: number })[] = [];
  let closedAt = -1;
  for (const [at, message] of messages.entries()) {
    const { text, role } = message;
    for (const statement of findStatements(text, role)) statements.push({ ...statement, message, at });
    if (role !== 'assistant' && closingCue(text) !== null) closedAt = at;
    await vault.host.breathe();
  }
  const last = messages.at(-1);
  const isReopened =
    statements.some(
      ({ kind, at, message }) => kind === 'open' && at > closedAt && message.role !== 'assistant',
    ) || messages.slice(closedAt + 1).some(({ role, text }) => role === 'user' && isQuestion(text));
  const closing = isReopened ? undefined : messages[closedAt];

  const ofKind = (kind: Statement['kind'], from = 0): typeof statements => [
    ...new Map(
      statements
        .filter((found) => found.kind === kind && found.at >= from)
        .map((found) => [found.quote, found]),
    ).values(),
  ];
  const quotes = (found: typeof statements): Quote[] =>
    found.map(({ message, quote }) => message.quote(quote));
  const lastDecidedAt = ofKind('decision').reduce((latest, { at }) => Math.max(latest, at), -1);
  const unsettled = ofKind('open', closing ? Infinity : closedAt + 1).filter(
    ({ quote, at }) => at >= lastDecidedAt || !UNDECIDED.test(quote),
  );
  const open = quotes(unsettled);
  const isUnanswered =
    last?.role === 'user' && isQuestion(last.text) && !open.some(({ quote }) => last.text.includes(quote));
  if (isUnanswered) open.push(last.quote());
  const replacements = new Map<string, Quote>();
  const standing = new Set<string>();
  for (const { kind, quote, message } of statements) {
    if (kind !== 'decision' && kind !== 'constraint') continue;
    const others = [...standing].filter((other) => other !== quote);
    const old = others[replacedBy(quote, others, kind === 'decision')];
    if (old !== undefined && standing.delete(old)) replacements.set(old, message.quote(quote));
    if (kind === 'decision') standing.add(quote);
  }
  const decisions = ofKind('decision')
    .sort((a, b) => a.at - b.at)
    .map(({ message, quote, reason }) => ({
      ...message.quote(quote),
      reason: reason ?? null,
      ...(!standing.has(quote) && { replacedBy: replacements.get(quote) }),
    }));
  const latest = decisions.at(-1);

  const references = new Map<string, CheckedReference>();
  for (const { text, folder } of messages) {
    for (const cited of findReferences(text)) {
      if (!references.has(cited.target) && !/^images\/[\da-f]{16}\./.test(cited.target))
        references.set(cited.target, await checkReference(vault, cited, folder, text));
    }
    await vault.host.breathe();
  }
  const updated = last?.time || parts.at(-1)!.time;
  return {
    path: parts.at(-1)!.path,
    title: parts[0]!.title,
    task: (messages.find(({ role }) => role === 'user') ?? messages[0])?.quote() ?? null,
    state: (closing && closingCue(closing.text)) ?? 'active',
    basis: closing?.quote() ?? null,
    updated: updated ? new Date(updated).toISOString() : null,
    decisions,
    constraints: quotes(ofKind('constraint')),
    open,
    outcomes: quotes(ofKind('outcome')),
    references: [...references.values()],
    start:
      (isUnanswered || unsettled.some(({ at }) => at >= lastDecidedAt)
        ? open.at(-1)
        : (latest?.replacedBy ?? latest)) ??
      last?.quote() ??
      null,
  };
}

async function messagesOf(vault: Vault, parts: readonly Entry[]): Promise<Message[]> {
  const messages = new Map<string, Message>();
  for (const entry of parts) {
    const { path } = entry;
    const episode = (await vault.catalog.textOf(entry)) ?? '';
    const document = readDocument(path, episode);
    const folder = asText(field(document.fields, 'folder'));
    const turns = readTurns(episode);
    // An episode that a model wrote has sections in place of turns.
    const spans =
      turns.length > 0
        ? turns
        : splitPassages(document, 'episode').map((passage) => ({
            ...passage,
            id: undefined,
            role: 'other' as const,
            time: 0,
          }));
    for (const span of spans) {
      const text = turnText(episode, span);
      const quote = (words?: string): Quote => {
        const line = lineNumber(
          episode,
          Math.max(span.start, episode.indexOf((words ?? text).slice(0, 40), span.start)),
        );
        return {
          quote: words ?? excerpt(text.slice(0, 5000), 0, QUOTE_WIDTH),
          path,
          line,
          turn: span.id,
          role: span.role,
        };
      };
      // Two devices may each have captured the same turn.
      if (text !== '')
        messages.set(`${span.id ?? span.start} ${text}`, {
          text,
          role: span.role,
          time: span.time,
          folder,
          quote,
        });
    }
  }
  return [...messages.values()];
}
