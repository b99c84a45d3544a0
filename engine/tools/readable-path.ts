import { placeIn } from '../recall/entry';
import { nameOf, within } from '../files/paths';
import { isMachinery } from '../cards/layers';
import { LemmaError } from '../errors';
import type { Vault } from '../vault';

/** Proposals, history and the archive hold what the user has not accepted, or has put away. */
export async function readablePath({ layout }: Vault, typed: string): Promise<string> {
  const path = await layout.admit(typed);
  const inRoot = within(layout.root.toLowerCase(), path.toLowerCase());
  const place = placeIn(layout.root.toLowerCase(), path.toLowerCase());
  if (
    inRoot === null ||
    (!isMachinery(inRoot) && (place ? !place.archived : /^(?:index|_readme)\.md$/.test(nameOf(inRoot))))
  )
    return path;
  throw new LemmaError('excluded', `${path} is not part of the memory in use.`, { path });
}
