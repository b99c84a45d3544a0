/** Conversations that have been quiet for long. Their own dates decide, since sync and backups reset a file's. */
import { groupBy } from '../../group-by';
import { SHELF_AFTER_DAYS, shelfPath } from '../../sessions/shelf';
import { DAY_MS, localDay } from '../../text/dates';
import type { Spotted } from '../finding';
import type { Survey } from '../survey';

export function* oldEpisodes({ vault: { catalog, layout, host } }: Survey): Generator<Spotted> {
  const episodes = catalog.index.all().filter(({ kind, archived }) => kind === 'episode' && !archived);
  const isOld = (time = Infinity): boolean => host.now() - time > SHELF_AFTER_DAYS * DAY_MS;
  for (const parts of groupBy(episodes, ({ session, path }) => session ?? path).values()) {
    if (!parts.every(({ time }) => isOld(time))) continue;
    for (const { path, time } of parts) {
      const target = shelfPath(layout.root, path);
      // Under another name it would lose its links.
      if (target && !catalog.index.get(target))
        yield {
          check: 'old-episode',
          path,
          evidence: localDay(time!),
          fix: { action: 'shelve', safe: false },
        };
    }
  }
}
