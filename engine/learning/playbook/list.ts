/** The whole playbook, for a person to look through. */
import { cardsInUse } from '../../cards/in-use';
import { trustOf, type Trust } from '../../recall/match';
import type { Vault } from '../../vault';
import { pairUp, trialsIn, type Partners } from './pairs';
import { recordOf, type MoveRecord } from './record';

export interface Played extends Partial<Trust>, Partners {
  path: string;
  title: string;
  summary: string;
  record: MoveRecord;
}

/** What has worked most often comes first. */
export function listPlaybook(vault: Vault): Played[] {
  const partnersOf = pairUp(trialsIn(vault));
  return cardsInUse(vault, 'strategy')
    .map(({ path, title, summary = '', card }) => ({
      path,
      title,
      summary,
      ...trustOf(card!, path, vault.log),
      ...partnersOf(path),
      record: recordOf(vault.log, card!),
    }))
    .sort(
      (a, b) =>
        b.record.worked - a.record.worked ||
        a.record.failed - b.record.failed ||
        a.title.localeCompare(b.title),
    );
}
