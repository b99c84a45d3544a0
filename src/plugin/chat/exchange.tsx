import type { VNode } from 'preact';
import type { Reply } from '../../../engine/chat/chat';
import type { Conversation } from '../../../engine/chat/conversation';
import { episodesOf } from '../../../engine/chat/saved-chats';
import type { Proposal } from '../../../engine/store/inbox';
import { Fold } from '../panel/fold';
import type { Problem } from '../learn/playbook-attempt';
import { usePanel } from '../panel/context';
import { Icon, IconButton } from '../panel/icon';
import { ProposalItem } from '../panel/proposal-item';
import { describeFault, strings } from '../strings';
import { Thumbnail } from './picture';
import { ReplyActions } from './reply-actions';
import { ReplyBody } from './reply-body';
import { ReceiptLine, Used } from './used';

const TOOL_ICONS = { running: 'loader', done: 'check', failed: 'x' };

interface Props {
  conversation: Conversation;
  at: number;
  proposals: Proposal[];
}

export function ExchangeView({ conversation: { chat, isBusy, approvals }, at, proposals }: Props): VNode {
  const { memory, vault } = usePanel();
  const words = strings().chat;
  const exchange = chat.exchanges[at]!;
  const { reply } = exchange;
  const isWriting = reply.state === 'writing';
  const mayRetry = !isBusy && at === chat.exchanges.length - 1;
  // In the words that the assistant looked strategies up by, its next look-up finds the outcome.
  const problem = (): Problem => ({
    problem: reply.tools.filter(({ name }) => name === 'note_strategy').at(-1)?.subject || exchange.text,
    source: episodesOf(vault, chat.id).at(-1)?.path,
  });
  return (
    <>
      <div class="lemma-question">
        <div>
          <ReplyBody text={exchange.text} />
          {exchange.images.map((picture) => (
            <Thumbnail picture={picture} />
          ))}
        </div>
        {!isBusy && (
          <IconButton icon="pencil" label={words.edit} onClick={() => memory.chat.edit(exchange)} />
        )}
      </div>
      <div class="lemma-reply" aria-busy={isWriting}>
        {reply.reasoning.trim() !== '' && (
          <Fold label={words.reasoning}>
            <div class="lemma-plain">{reply.reasoning.trim()}</div>
          </Fold>
        )}
        {reply.tools.map(({ name, subject, state, fault }) => (
          <div class={`lemma-tool is-${state}`}>
            <Icon name={TOOL_ICONS[state]} />
            <span>
              {[words.tools[name] ?? name, subject, fault && describeFault(fault)]
                .filter(Boolean)
                .join(' · ')}
            </span>
          </div>
        ))}
        <ReplyBody text={reply.text} isGrowing={isWriting} />
        {isWriting ? (
          <div class="lemma-writing" role="status">
            {approvals.length > 0 ? words.waiting : words.writing}
          </div>
        ) : (
          <>
            <Ending reply={reply} onRetry={mayRetry ? () => memory.chat.retry() : undefined} />
            <ReplyActions chat={chat} at={at} mayRegenerate={mayRetry && reply.state === 'done'} />
            <Used used={reply.used} problem={problem} />
            {reply.receipts.map((receipt) => (
              <ReceiptLine key={receipt.id} receipt={receipt} text={words.changed} showsFile />
            ))}
            {proposals
              .filter(({ id }) => reply.proposals.includes(id))
              .map((proposal) => (
                <ProposalItem key={proposal.id} proposal={proposal} />
              ))}
          </>
        )}
      </div>
    </>
  );
}

function Ending({
  reply: { state, failure, notice },
  onRetry,
}: {
  reply: Reply;
  onRetry?: () => void;
}): VNode | null {
  const { chat, status } = strings();
  if (state === 'done') return notice ? <p class="lemma-note">{chat.notices[notice]}</p> : null;
  return (
    <div class={`lemma-note${failure ? ' is-error' : ''}`} role={failure && onRetry ? 'alert' : undefined}>
      <p>{failure ? chat.failures[failure.code] : chat.stopped}</p>
      {failure?.detail && <pre tabIndex={0}>{failure.detail}</pre>}
      {onRetry && <button onClick={onRetry}>{status.retry}</button>}
    </div>
  );
}
