import type { VNode } from 'preact';
import type { Proposal } from '../../../engine/store/inbox';
import { strings } from '../strings';
import { usePanel, type Loaded } from './context';
import { Fold } from './fold';
import { LoadState } from './load-state';
import { accept, ProposalItem, reject } from './proposal-item';

export function InboxTab({ value, error }: Loaded<Proposal[]>): VNode {
  const { store } = strings();
  const proposals = value ?? [];
  const [recent, old] = [proposals.filter(({ isOld }) => !isOld), proposals.filter(({ isOld }) => isOld)];
  return (
    <div class="lemma-scroll">
      <LoadState value={value} error={error} />
      {value && recent.length === 0 && <p class="lemma-empty">{store.emptyInbox}</p>}
      <ProposalList proposals={recent} />
      {old.length > 0 && (
        <Fold label={store.old(old.length)}>
          <ProposalList proposals={old} />
        </Fold>
      )}
    </div>
  );
}

function ProposalList({ proposals }: { proposals: Proposal[] }): VNode {
  const { memory } = usePanel();
  const { store } = strings();
  const idsOf = (list: Proposal[]): string[] => list.map(({ id }) => id);
  return (
    <>
      {proposals.length > 1 && (
        <div class="lemma-actions">
          <button onClick={() => void accept(memory, idsOf(proposals.filter(({ diff }) => diff !== null)))}>
            {store.acceptAll}
          </button>
          <button onClick={() => void reject(memory, idsOf(proposals))}>{store.rejectAll}</button>
        </div>
      )}
      {proposals.map((proposal) => (
        <ProposalItem key={proposal.id} proposal={proposal} />
      ))}
    </>
  );
}
