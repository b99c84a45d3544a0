/** A hit as callers see it. */
import type { Card, Level } from '../cards/card';
import { headingText } from '../cards/document';
import type { Kind } from '../cards/layers';
import { rated } from '../learning/playbook/record';
import { IMAGE_FOLDER, imagesIn } from '../sessions/images';
import type { Role } from '../sessions/model';
import { readTurns } from '../sessions/turn-format';
import type { EventLog } from '../store/event-log';
import { lineEnd, lineNumber } from '../text/scanner';
import type { Vault } from '../vault';
import { searchableText } from './entry';
import type { Hit, ScoreParts } from './ranking';
import type { Search } from './search';
import { cardSnippet, makeSnippet } from './snippet';

/** How far a card can be relied on, and why. */
export interface Trust {
  id: string;
  status: string;
  verified: Level;
  needsReview: boolean;
  uses: number;
  successRate: number | null;
  source: string;
  hookOperator: string;
  notApplicableWhen: string;
  /** The days on which it was true, where the card says. */
  validFrom?: string;
  validTo?: string;
}

export interface Match extends Partial<Trust> {
  path: string;
  kind: Kind;
  title: string;
  heading: string;
  line: number;
  snippet: string;
  highlights: [number, number][];
  score: number;
  coverage: number;
  /** For a turn of a conversation: the source message's id, who said it, and when. */
  turn?: string;
  role?: Role;
  speaker?: string;
  time?: string;
  images?: string[];
  explain?: ScoreParts;
}

export interface Excluded {
  path: string;
  kind: Kind;
  title: string;
  boundary: string;
  /** The phrases of the boundary that the query contains. */
  boundaryHits: string[];
}

function rounded(value: number): number {
  return Math.round(value * 1e4) / 1e4;
}

export function trustOf(card: Card, path: string, log: EventLog): Trust {
  const { id, status, verified, needsReview, successRate, source } = rated(log, card);
  const uses = log.usesOf(card, path);
  return {
    id,
    status,
    verified,
    needsReview,
    uses,
    successRate,
    source,
    hookOperator: card.operator,
    notApplicableWhen: card.boundary,
    validFrom: card.validFrom || undefined,
    validTo: card.validTo || undefined,
  };
}

export function toMatch(hit: Hit, found: Search, { log, layout }: Vault, explain = false): Match {
  const { path, kind, title, card } = hit.entry;
  const text = found.textOf(hit);
  const snippet = (card ? cardSnippet : makeSnippet)(searchableText(text, hit, kind), found.query);
  const anchorLine = hit.anchor < 0 ? '' : text.slice(hit.anchor, lineEnd(text, hit.anchor));
  const match: Match = {
    path,
    kind,
    title,
    heading: headingText(/^\uFEFF?#+\s(.*)/.exec(anchorLine)?.[1] ?? ''),
    line: lineNumber(text, hit.start + snippet.offset),
    snippet: snippet.text,
    highlights: snippet.highlights,
    score: rounded(hit.score),
    coverage: rounded(hit.coverage),
    ...(card && trustOf(card, path, log)),
  };
  if (explain) {
    match.explain = { ...hit.parts };
    for (const name of Object.keys(hit.parts) as (keyof ScoreParts)[])
      match.explain[name] = rounded(hit.parts[name]);
  }
  const images = kind === 'episode' ? imagesIn(text.slice(hit.start, hit.end)) : [];
  if (images.length > 0) match.images = images.map((name) => layout.inRoot(IMAGE_FOLDER, name));
  // A marked turn is read from its own line; a 0.7.8 one is numbered from the top of the file.
  const turn = hit.isTurn ? readTurns(match.heading ? anchorLine : text.slice(0, hit.end)).at(-1) : undefined;
  if (!turn) return match;
  const time = Number.isNaN(turn.time) ? undefined : new Date(turn.time).toISOString();
  return { ...match, turn: turn.id, role: turn.role, speaker: turn.speaker || turn.role, time };
}

export function toExcluded({ excluded }: Search): Excluded[] {
  return excluded.map(({ hit: { entry }, phrases }) => ({
    path: entry.path,
    kind: entry.kind,
    title: entry.title,
    boundary: entry.card!.boundary,
    boundaryHits: phrases,
  }));
}
