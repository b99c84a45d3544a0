import type { VNode } from 'preact';
import { useCallback, useState } from 'preact/hooks';
import { stemOf, splitTurn } from '../../../engine/files/paths';
import { Queue } from '../../../engine/files/queue';
import { acceptProposals, rejectProposals, similarTo, type Proposal } from '../../../engine/store/inbox';
import { MEMORY_TYPES } from '../../../engine/store/new-card';
import { LinkButton, Markdown } from '../markdown/markdown';
import { OneLine } from '../markdown/one-line';
import type { MemoryService } from '../memory-service';
import { strings } from '../strings';
import { useLoaded, usePanel } from './context';
import { Diff } from './diff';
import { WordingForm } from './wording-form';

/** Each proposal needs a search, and the window must draw between them. */
const searches = new Queue();

export function accept(
  memory: MemoryService,
  ids: string[],
  edited?: Parameters<typeof acceptProposals>[2],
): Promise<unknown> {
  return memory.act(
    (vault) => acceptProposals(vault, ids, edited),
    (receipt) => ({ text: strings().store.accepted(ids.length), receipt }),
  );
}

export function reject(memory: MemoryService, ids: string[]): Promise<unknown> {
  return memory.act(
    (vault) => rejectProposals(vault, ids),
    (receipt) => ({ text: strings().store.rejected(ids.length), receipt }),
  );
}

export function ProposalItem({ proposal }: { proposal: Proposal }): VNode {
  const { memory, vault, open, follow } = usePanel();
  const { store, kinds, card } = strings();
  const { id, title, text, repeats, diff } = proposal;
  const { value: similar = [] } = useLoaded(
    () => searches.run(() => similarTo(vault, proposal)),
    [id, vault.catalog.version],
  );
  const [isEditing, setEditing] = useState(false);
  const onLink = useCallback((target: string) => follow(target, ''), [follow]);
  const link = (typed: string): VNode => {
    const path = splitTurn(typed).file;
    return (
      <LinkButton open={() => follow(path, '')}>
        <OneLine text={vault.catalog.index.get(path)?.title ?? stemOf(path)} />
      </LinkButton>
    );
  };
  // The next proposal moves up into the same place, where a double click would decide it too.
  const once = (decide: () => Promise<unknown>) => (event: MouseEvent) => event.detail <= 1 && void decide();

  const isNew = proposal.action === 'remember';
  return (
    <article class="lemma-item lemma-proposal">
      <h2 class="lemma-title">
        <OneLine text={title} />
      </h2>
      {!isEditing &&
        (diff ? <Diff diff={diff} /> : text !== title && <Markdown text={text} onLink={onLink} />)}
      <div class="lemma-facts">
        <span class="lemma-kind">
          {isNew ? kinds[MEMORY_TYPES[proposal.type ?? 'fact'][0]] : store.change}
        </span>
        {repeats > 1 && <span>{store.repeats(repeats)}</span>}
        {isNew ? (
          proposal.source?.map((path) => (
            <span>
              {card.source} {link(path)}
            </span>
          ))
        ) : (
          <span>{link(proposal.path)}</span>
        )}
        {isNew && proposal.supersedes && (
          <span class="is-warning">
            {store.replaces} {link(proposal.supersedes)}
          </span>
        )}
        {isNew && proposal.notApplicableWhen && (
          <span>{strings().search.notWhen([proposal.notApplicableWhen])}</span>
        )}
        {isNew && proposal.moves && <span>{`${card.moves}: ${proposal.moves.join(' → ')}`}</span>}
        {diff === null && <span class="is-bad">{store.outdated}</span>}
      </div>
      {isNew &&
        !proposal.supersedes &&
        similar.slice(0, 2).map(({ path, title: other, relation }) => (
          <div key={path + other} class="lemma-note is-warning">
            <p>
              {store.relations[relation]}{' '}
              <LinkButton open={() => open({ path })}>
                <OneLine text={other} />
              </LinkButton>
            </p>
            <button onClick={once(() => accept(memory, [id], { supersedes: path }))}>
              {store.acceptInstead}
            </button>
          </div>
        ))}
      {isEditing ? (
        <WordingForm
          start={{ title, text }}
          hasTitle={proposal.action !== 'edit'}
          submit={store.accept}
          onSubmit={(wording) => accept(memory, [id], wording)}
          onCancel={() => setEditing(false)}
        />
      ) : (
        <div class="lemma-actions">
          <button class="mod-cta" disabled={diff === null} onClick={once(() => accept(memory, [id]))}>
            {store.accept}
          </button>
          <button disabled={diff === null} onClick={() => setEditing(true)}>
            {card.edit}
          </button>
          <button onClick={once(() => reject(memory, [id]))}>{store.reject}</button>
        </div>
      )}
    </article>
  );
}
