import type { VNode } from 'preact';
import type { Proposal } from '../../../engine/store/inbox';
import { strings } from '../strings';
import { usePanel } from './context';
import { accept, ProposalItem, reject } from './proposal-item';

export function InboxTab({ proposals }: { proposals: Proposal[] }): VNode {
  const { store } = strings();
  const [recent, old] = [proposals.filter(({ isOld }) => !isOld), proposals.filter(({ isOld }) => isOld)];
  return (
    <div class="lemma-scroll">
      {recent.length === 0 && <p class="lemma-note">{store.emptyInbox}</p>}
      <ProposalList proposals={recent} />
      {old.length > 0 && (
        <details class="lemma-month">
          <summary>{store.old(old.length)}</summary>
          <ProposalList proposals={old} />
        </details>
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
