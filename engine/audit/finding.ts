/** What the audit can find, and what it can do about it. */
import type { Kind } from '../cards/layers';
import { groupBy } from '../group-by';

/** `info` is never something to do. */
export type Severity = 'error' | 'warning' | 'info';

/** Most urgent first. */
export const SEVERITIES = {
  secret: 'error',
  'conflict-copy': 'error',
  'unreadable-frontmatter': 'error',
  'needs-review': 'warning',
  contradiction: 'warning',
  'downstream-review': 'warning',
  'unfinished-proof': 'warning',
  'notation-clash': 'warning',
  'dependency-cycle': 'warning',
  'skipped-file': 'warning',
  'control-character': 'warning',
  weak: 'warning',
  harmed: 'warning',
  'unjustified-upgrade': 'warning',
  'unjustified-origin': 'warning',
  duplicate: 'warning',
  'broken-link': 'warning',
  'missing-file': 'warning',
  'missing-source': 'warning',
  'stray-field': 'warning',
  'missing-index-line': 'warning',
  'bad-index-line': 'warning',
  promotable: 'warning',
  oversized: 'warning',
  corroborated: 'info',
  unused: 'info',
  unverified: 'info',
  'old-episode': 'info',
} as const satisfies Record<string, Severity>;
export type CheckId = keyof typeof SEVERITIES;
export const CHECK_IDS = Object.keys(SEVERITIES) as CheckId[];

/** A fix is `safe` when it loses nothing and needs no judgement. */
export type Fix = { safe: boolean } & (
  | {
      action:
        | 'remove-strays'
        | 'mask'
        | 'new-id'
        | 'promote'
        | 'cross-reference'
        | 'credit-agent'
        | 'archive'
        | 'shelve';
    }
  | { action: 'repair-link'; from: string; to: string }
  | { action: 'add-index-line' | 'relabel'; kind: Kind; card: string }
  | { action: 'remove-line'; text: string }
  | { action: 'merge'; into: string }
);

/** What a check reports. */
export interface Spotted {
  check: CheckId;
  path: string;
  line?: number;
  /** A quotation or figures, in no particular language. */
  evidence?: string;
  /** Other files that are involved. */
  related?: string[];
  /** What a dismissal holds for, where that is not the evidence. */
  basis?: string;
  /** For a duplicate that is a hub: how many other cards link to it. */
  linkedFrom?: number;
  /** Why a file was skipped. */
  code?: string;
  fix?: Fix;
}

export interface Finding extends Omit<Spotted, 'basis'> {
  /** Names it to a fix or a dismissal. It changes with the evidence. */
  id: string;
  /** Like `id`, but the same after the card is renamed. */
  key: string;
  severity: Severity;
  title: string;
  message: string;
  /** Whether the last audit on this device did not have it. */
  isNew: boolean;
  firstSeen?: string;
}

export const isToDo = ({ severity }: { severity: Severity }): boolean => severity !== 'info';

/** The subject under which the event log holds a dismissal. */
export const dismissalOf = ({ key }: { key: string }): string => `finding ${key}`;

export interface Step {
  check: CheckId | 'safe-fixes';
  findings: Finding[];
}

export const stepOf = ({ check, fix }: Finding): Step['check'] => (fix?.safe ? 'safe-fixes' : check);

/** All that there is to do, in the order to do it: errors, then what fixes itself, then the rest. */
export function stepsOf(findings: readonly Finding[]): Step[] {
  const groups = groupBy(findings.filter(isToDo), stepOf);
  const rank = ({ check }: Step): number =>
    check === 'safe-fixes' ? 1 : SEVERITIES[check] === 'error' ? 0 : 2;
  return [...groups]
    .map(([check, own]): Step => ({ check, findings: own }))
    .sort((a, b) => rank(a) - rank(b));
}

/** How many steps are put before the person at once. */
export const FIRST_STEPS = 3;
