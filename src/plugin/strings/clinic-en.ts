import { BASIS_WORDS } from '../../../engine/sessions/clinic/diagnose';
import {
  DIAGNOSIS_WORDS,
  FIGURE_WORDS,
  LACK_WORDS,
  REMEDY_WORDS,
} from '../../../engine/sessions/clinic/wording';

export const clinicEn = {
  name: 'Agent diagnostics',
  summary: (findings: number, sessions: number) => `Sessions read: ${sessions}. Findings: ${findings}.`,
  savedOnly: "Agents' logs can be read only on a desktop, so these are the saved conversations.",
  diagnoses: DIAGNOSIS_WORDS,
  figures: FIGURE_WORDS,
  bases: BASIS_WORDS,
  lacks: LACK_WORDS,
  remedies: REMEDY_WORDS,
  suspected: 'Suspected',
  evidence: 'Evidence',
  cut: (characters: number) => ` [${characters} more characters]`,
  makeCard: 'Make a card',
  toTry: 'What to try',
  caveats: (risk: string, verify: string) => `Risk: ${risk} Check: ${verify}`,
  omitted: (count: number) => `${count} more not shown.`,
  clear: 'Nothing found',
  unchecked: 'Not enough data',
  skipped: 'Could not be read',
};
