/** What may be remembered, and the Markdown that it becomes. */
import type { FieldValue } from '../cards/field-value';
import { setFields, type FieldEdit, type FieldPath } from '../cards/frontmatter-edit';
import { CARD_FOLDERS, type CardKind } from '../cards/layers';
import type { Policy } from '../cards/settings';
import { badInput, LemmaError } from '../errors';
import { randomId } from '../files/text-file';
import { localDay, typedDay } from '../text/dates';
import { maskedJson, scrub } from '../text/secrets';
import type { Actor } from './history';

/** Each type with its layer, and the policy that governs it. */
export const MEMORY_TYPES = {
  fact: ['record', 'fact'],
  event: ['record', 'fact'],
  instruction: ['record', 'fact'],
  artifact: ['record', 'fact'],
  preference: ['record', 'preference'],
  strategy: ['strategy', 'structure'],
  template: ['template', 'structure'],
  theorem: ['theorem', 'structure'],
  topic: ['topic', 'structure'],
  memo: ['memo', 'idea'],
  concept: ['concept', 'structure'],
  'sticking-point': ['sticking-point', 'fact'],
  flashcard: ['flashcard', 'fact'],
  profile: ['profile', 'preference'],
  notation: ['notation', 'preference'],
} as const satisfies Record<string, [CardKind | 'profile' | 'notation', keyof Policy]>;
export type MemoryType = keyof typeof MEMORY_TYPES;
export const TYPE_NAMES = Object.keys(MEMORY_TYPES) as [MemoryType, ...MemoryType[]];

export interface NewMemory {
  title: string;
  text: string;
  type?: MemoryType;
  /** Paths. A source may add `#` and the id of a turn. */
  source?: string[];
  related?: string[];
  dependsOn?: string[];
  supersedes?: string;
  importance?: number;
  topic?: string;
  notApplicableWhen?: string;
  validFrom?: string;
  validTo?: string;
  operator?: string;
  pattern?: string;
  techniques?: string[];
  difficulty?: string;
  moves?: string[];
  prefer?: string;
  avoid?: string;
  /** Set by the playbook alone: the id under which a move's attempts are logged, and whether the user vouched for them. */
  tried?: { id: string; byUser: boolean };
  /** For a sticking point: words of a note, or their place in a turn as `START-END`. */
  quote?: string;
  quoteSpan?: string;
}

export type CheckedMemory = NewMemory & { type: MemoryType };

/** In characters. A card states one thing; longer text belongs in a note. */
const TEXT_LIMIT = 100_000;
const TITLE_LIMIT = 1000;
const PREFIXES: Record<CardKind, string> = {
  record: 'rec',
  template: 'tpl',
  strategy: 'strat',
  memo: 'memo',
  source: 'src',
  topic: 'topic',
  theorem: 'thm',
  concept: 'concept',
  'sticking-point': 'stuck',
  flashcard: 'flash',
};

export function cleanText(name: string, text: string, limit = TEXT_LIMIT): string {
  if (text.length > limit)
    throw new LemmaError('too_large', `The ${name} is over the limit of ${limit} characters.`);
  if (/[\b\f][a-z]|\r[a-z]{2}|\t(?:heta|imes|ext|ilde|frac)/.test(text)) {
    throw badInput(
      'lost_backslash',
      `The ${name} has a control character where a LaTeX command such as \\frac lost its backslash. In JSON, write \\\\frac.`,
    );
  }
  const clean = scrub(text.replace(/\r\n?/g, '\n')).trim();
  if (clean === '') throw badInput('empty', `The ${name} is empty.`);
  return clean;
}

export function cleanTitle(title: string): string {
  return cleanText('title', title, TITLE_LIMIT).replace(/\s+/g, ' ').replace(/^#+ /, '');
}

/** The request with its text tidied and its secrets masked, or the reason why it cannot be kept. */
export function checkNewMemory(request: NewMemory): CheckedMemory {
  const { importance, type = 'fact' } = request;
  if (importance !== undefined && !(importance >= 0 && importance <= 1))
    throw new LemmaError('bad_request', 'Importance goes from 0 to 1.');
  const [validFrom, validTo] = [request.validFrom, request.validTo].map((typed) =>
    typed === undefined ? undefined : typedDay(typed),
  );
  if (validFrom && validTo && validFrom > validTo)
    throw new LemmaError('bad_request', 'The fact would stop being true before it began.');
  const extras = maskedJson({ ...request, title: '', text: '' });
  if (extras.length > TEXT_LIMIT)
    throw new LemmaError('too_large', `The fields are over the limit of ${TEXT_LIMIT} characters.`);
  return {
    ...(JSON.parse(extras) as NewMemory),
    type,
    validFrom,
    validTo,
    title: cleanTitle(request.title),
    text: cleanText('text', request.text),
  };
}

/** The random part keeps names apart across titles, cases and devices. */
export function newCardName(
  kind: CardKind,
  title: string,
  random = randomId(6),
): { id: string; pathInRoot: string } {
  const words = title
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\\[a-z]+|[^\p{L}\p{N}]+/gu, ' ');
  const slug = [...words.trim().replace(/ +/g, '-')].slice(0, 40).join('').replace(/-$/, '');
  const name = [PREFIXES[kind], slug, random.slice(0, 4)].filter(Boolean).join('-');
  return { id: `${PREFIXES[kind]}-${random}`, pathInRoot: `${CARD_FOLDERS[kind]}/${name}.md` };
}

/** True of the ids made above, which no other card will ever have. */
export function isUniqueId(id: string): boolean {
  return /^[a-z]+-[\da-f]{12}$/.test(id);
}

export interface CardLinks {
  source: string[];
  related: string[];
  dependsOn: string[];
}

export function oneOrMany(links: string[]): FieldValue {
  return links.length === 1 ? links[0]! : links;
}

export function newCardText(
  id: string,
  request: CheckedMemory,
  links: CardLinks,
  origin: Actor,
  now: number,
): string {
  const { type, title, text } = request;
  const statuses: Partial<Record<MemoryType, string>> = {
    memo: 'inbox',
    'sticking-point': 'open',
    strategy: origin === 'model' ? 'candidate' : 'active',
  };
  const values: Record<string, FieldValue | undefined> = {
    id,
    type: type === 'template' ? 'solution' : type,
    status: statuses[type] ?? 'active',
    created: localDay(now),
    updated: localDay(now),
    origin: origin === 'model' ? 'agent' : 'user',
    source: oneOrMany(links.source),
    related: links.related,
    depends_on: links.dependsOn,
    importance: request.importance,
    topic: request.topic,
    quote: request.quote,
    quote_span: request.quoteSpan,
    not_applicable_when: request.notApplicableWhen,
    valid_from: request.validFrom,
    valid_to: request.validTo,
    difficulty: request.difficulty,
    strategies: request.moves?.map((move) => ({ move })),
    'decision_guidance.prefer': request.prefer,
    'decision_guidance.avoid': request.avoid,
    'hook.operator': request.operator,
    'hook.pattern': request.pattern,
    'hook.techniques': request.techniques,
    'hook.verified': 'single-source',
  };
  const edits = Object.entries(values).flatMap(([key, value]): FieldEdit[] => {
    const isEmpty = value === undefined || value === '' || (Array.isArray(value) && value.length === 0);
    return isEmpty ? [] : [[key.split('.') as unknown as FieldPath, value]];
  });
  return setFields(`\n# ${title}\n${text && `\n${text}\n`}`, edits, id);
}
