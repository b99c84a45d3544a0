/** Old conversations move to `episodes/archive/` under the same name, and are still recalled and cited from there. */
import { EPISODE_FOLDER } from '../cards/layers';
import { join, nameOf, parentOf } from '../files/paths';

export const SHELF_AFTER_DAYS = 90;

/** Where this episode would be shelved; `null` for any other file, and for one that is there already. */
export function shelfPath(root: string, path: string): string | null {
  const folder = join(root, EPISODE_FOLDER);
  return parentOf(path) === folder ? join(folder, 'archive', nameOf(path)) : null;
}
