/** A move that keeps working, and has no card, is put to the user as a strategy. */
import { stemOf } from '../../files/paths';
import { groupBy } from '../../group-by';
import type { Entry } from '../../recall/entry';
import type { Draft } from '../../store/draft';
import { checkNewMemory } from '../../store/new-card';
import { pendingProposals, propose, requestKey } from '../../store/proposal';
import type { Request } from '../../store/proposal-file';
import { excerpt } from '../../text/excerpt';
import type { Vault } from '../../vault';
import { ENOUGH_OCCASIONS } from './promotion';
import { idOfMove, occasionsOf, separate, type Attempt } from './record';

const EXAMPLE_WIDTH = 300;

/** An episode keeps its name when it moves to the archive. */
export function sourceKey({ kind, path }: Entry): string {
  return `source ${kind === 'episode' ? stemOf(path) : path}`;
}

/** Gives the id of the proposal, if one is made now. */
export async function proposeIfProven(
  vault: Vault,
  draft: Draft,
  name: string,
  problem: string,
  attempts: readonly Attempt[],
): Promise<string | undefined> {
  const { log, layout, catalog, erasures } = vault;
  const successes = separate(occasionsOf(attempts)).filter(({ outcome }) => outcome === 'worked');
  if (successes.length < ENOUGH_OCCASIONS || layout.policy.structure === 'off') return undefined;

  const cited = successes.map(({ day, source }) => ({
    day,
    entry: source ? catalog.index.all().find((entry) => log.opensWith(sourceKey(entry))(source)) : undefined,
  }));
  const example = excerpt(problem, 0, EXAMPLE_WIDTH);
  const days = [...groupBy(cited, ({ day }) => day)].map(([day, { length }]) =>
    length > 1 ? `${day} (×${length})` : day,
  );
  const [worked, lastOn] = /\p{sc=Han}/u.test(name)
    ? [`“${name}”已奏效 ${cited.length} 次：${days.join('、')}。`, '最近一次用于：']
    : [`"${name}" worked on ${cited.length} occasions: ${days.join(', ')}.`, 'Last on: '];
  const request: Request = {
    action: 'remember',
    ...checkNewMemory({
      type: 'strategy',
      title: name,
      text: erasures.hasWords(name, problem) || example === '' ? worked : `${worked}\n\n${lastOn}${example}`,
      moves: [name],
      source: [...new Set(cited.flatMap(({ entry }) => (entry && !entry.archived ? entry.path : [])))],
      tried: {
        id: idOfMove(name),
        byUser: successes.filter(({ actor }) => actor === 'user').length >= ENOUGH_OCCASIONS,
      },
    }),
  };
  const key = requestKey(request);
  const isSettled =
    erasures.hasWords(name, request.text) ||
    log.about('rejected', key).length > 0 ||
    (await pendingProposals(vault)).some((pending) => requestKey(pending.request) === key);
  return isSettled ? undefined : (await propose(vault, draft, request)).proposal;
}
