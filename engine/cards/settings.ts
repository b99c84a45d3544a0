/** `config.md` and `capture-policy.md`. A missing file, key or bad value means the default. */
import { asBoolean, asKeyword, asList, asNumber, asTexts, field, readValue } from './field-value';
import { readFrontMatter, type Entry } from './frontmatter';

export const CONFIG_FILE = 'config.md';
export const POLICY_FILE = 'capture-policy.md';

export const BUDGETS = ['compact', 'standard', 'rich'] as const;
export type Budget = (typeof BUDGETS)[number];

const SWITCHES = {
  enabled: true,
  dialogueIndex: true,
  reminders: true,
  audit: true,
  autoArchive: false,
  queryLog: true,
  sessionCapture: false,
  captureSubagents: false,
};
const DAILY_REVIEWS = 50;
export type Config = typeof SWITCHES & { budget: Budget; dailyReviews: number; exclude: string[] };

const POLICY_MODES = ['auto', 'ask', 'off'] as const;
export type PolicyMode = (typeof POLICY_MODES)[number];
export type Policy = Record<'idea' | 'fact' | 'preference' | 'structure', PolicyMode>;
const DEFAULT_POLICY: Policy = { idea: 'ask', fact: 'ask', preference: 'ask', structure: 'auto' };

export function readConfig(text: string): Config {
  const { fields, entries } = readFrontMatter(text);
  const switches = { ...SWITCHES };
  for (const key of Object.keys(SWITCHES) as (keyof typeof SWITCHES)[]) {
    switches[key] = asBoolean(field(fields, key)) ?? SWITCHES[key];
  }
  const budget = BUDGETS.find((name) => name === asKeyword(field(fields, 'budget'))) ?? 'standard';
  const limit = asNumber(field(fields, 'dailyReviews'));
  return {
    ...switches,
    budget,
    dailyReviews: limit !== null && limit >= 1 ? Math.round(limit) : DAILY_REVIEWS,
    exclude: entries.filter(({ key }) => /^excluded?s?$/i.test(key)).flatMap(readExclusions),
  };
}

/** An entry that is misread lets private notes through, so every way of typing a list is taken. */
function readExclusions({ inline, nested }: Entry): string[] {
  const lines = [inline, ...nested.map((line) => line.text)].map((line) => line.trim());
  const values = lines[0]!.startsWith('[') ? [lines.join(' ')] : lines;
  return values.flatMap((line) => {
    const { value } = readValue(line.replace(/^[-*+•]\s+/, ''));
    const isOneItem = /^[-*+•]\s|^["'].*["']$/.test(line) && !/["']\s*[,，]/.test(line);
    return (isOneItem ? asTexts(value) : asList(value, /,/)).map((item) =>
      item.replace(/^["'“‘「【]{1,3}|["'”’」】]{1,3}$/g, ''),
    );
  });
}

export function readPolicy(text: string): Policy {
  const { fields } = readFrontMatter(text);
  const policy = { ...DEFAULT_POLICY };
  for (const key of Object.keys(policy) as (keyof Policy)[]) {
    const typed = asKeyword(field(fields, key));
    const mode = POLICY_MODES.find((name) => name === typed);
    // YAML 1.1 editors rewrite `off` as `false`.
    policy[key] = mode ?? (asBoolean(typed) === false ? 'off' : policy[key]);
  }
  return policy;
}
