import type { VNode } from 'preact';
import { readTurns } from '../../../engine/sessions/turn-format';
import { historyOf } from '../../../engine/store/card-history';
import type { Lineage, Relative } from '../../../engine/store/lineage';
import { localClock, localDay } from '../../../engine/text/dates';
import { lineNumber } from '../../../engine/text/scanner';
import { LinkButton } from '../markdown/markdown';
import { OneLine } from '../markdown/one-line';
import { strings } from '../strings';
import { useLoaded, usePanel } from './context';
import { Diff } from './diff';
import { Fold } from './fold';
import { LoadState } from './load-state';

const MOST_VERSIONS = 30;

/** Where a card came from, and what rests on it. */
export function LineageList({ lineage }: { lineage: Lineage }): VNode | null {
  const { vault, open } = usePanel();
  const { store, thread } = strings();
  const groups = (['sources', 'dependsOn', 'dependents'] as const).filter((key) => lineage[key].length > 0);
  const visit = async (path: string, turn: string | undefined): Promise<void> => {
    const entry = vault.catalog.index.get(path);
    const text = (turn && entry && (await vault.catalog.textOf(entry))) || '';
    const anchor = readTurns(text).find(({ id }) => id === turn)?.anchor;
    open({ path, line: anchor === undefined ? undefined : lineNumber(text, anchor) });
  };
  const row = ({ path, title, turn }: Relative): VNode => (
    <dd>
      {path ? (
        <LinkButton open={() => void visit(path, turn)}>
          <OneLine text={title} />
        </LinkButton>
      ) : (
        `${title} (${thread.references.gone})`
      )}
    </dd>
  );
  if (groups.length === 0) return null;
  return (
    <dl class="lemma-details">
      {groups.map((key) => (
        <div key={key}>
          <dt>{store.lineage[key]}</dt>
          {lineage[key].map(row)}
        </div>
      ))}
    </dl>
  );
}

export function HistoryList({ path }: { path: string }): VNode | null {
  if (usePanel().asOf) return null;
  return (
    <Fold label={strings().store.history}>
      <Versions path={path} />
    </Fold>
  );
}

function Versions({ path }: { path: string }): VNode {
  const { memory, vault } = usePanel();
  const { store, receipts } = strings();
  const { value, error } = useLoaded(() => historyOf(vault, path), [path, memory.version]);
  const { versions, damaged = [] } = value ?? {};
  return (
    <>
      <LoadState value={versions} error={error} />
      {versions?.length === 0 && <p class="lemma-caption">{store.noHistory}</p>}
      {damaged.map((file) => (
        <p key={file} class="lemma-note is-warning">
          {store.damagedChange(file)}
        </p>
      ))}
      {versions && versions.length > MOST_VERSIONS && (
        <p class="lemma-caption">{strings().thread.latest(MOST_VERSIONS, versions.length)}</p>
      )}
      {versions?.slice(0, MOST_VERSIONS).map(({ id, at, action, actor, diff }) => (
        <div key={id}>
          <div class="lemma-actions lemma-bar">
            <span>{`${localDay(Date.parse(at))} ${localClock(Date.parse(at))} · ${store.actors[actor]} · ${store.actions[action] ?? action}`}</span>
            <button onClick={() => void memory.undo({ id })}>{receipts.undo}</button>
          </div>
          {diff && <Diff diff={diff} />}
        </div>
      ))}
    </>
  );
}
