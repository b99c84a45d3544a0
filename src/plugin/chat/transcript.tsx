import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Conversation } from '../../../engine/chat/conversation';
import type { Proposal } from '../../../engine/store/inbox';
import { IconButton } from '../panel/icon';
import { strings } from '../strings';
import { ExchangeView } from './exchange';

/** Exchanges mounted at once, and how far the window moves at a time. */
const WINDOW = 10;
const STRIDE = 5;
const EXCHANGES_A_FRAME = 4;
const NEAR_END_PX = 24;

interface Props {
  conversation: Conversation;
  proposals: Proposal[];
  /** Shown after the last message. */
  children: ComponentChildren;
}

export function Transcript({ conversation, proposals, children }: Props): VNode {
  const { exchanges } = conversation.chat;
  const { card, chat } = strings();
  const scroller = useRef<HTMLDivElement>(null);
  /** Where the window ends while the user reads back. `null` follows the newest text. */
  const [heldEnd, setHeldEnd] = useState<number | null>(null);
  const position = useRef({ isFollowing: true, isSteered: false, top: 0 });
  const end = Math.min(exchanges.length, heldEnd ?? Infinity);
  // The newest come first, and the rest of the window in later frames.
  const [mounted, setMounted] = useState(EXCHANGES_A_FRAME);
  useEffect(() => setMounted(Math.min(WINDOW, mounted + EXCHANGES_A_FRAME)), [mounted]);
  const start = Math.max(0, end - mounted);

  const hold = (at: number | null): void => {
    position.current.isFollowing = at === null;
    setHeldEnd(at);
  };
  const follow = (): void => {
    const box = scroller.current;
    if (!box || !position.current.isFollowing) return;
    box.scrollTop = box.scrollHeight;
    position.current.top = box.scrollTop;
  };
  const steer = (): void => void (position.current.isSteered = true);
  const onScroll = (): void => {
    const { scrollTop, scrollHeight, clientHeight } = scroller.current!;
    const isAtEnd = scrollHeight - scrollTop - clientHeight < NEAR_END_PX;
    if (isAtEnd && end === exchanges.length) hold(null);
    // A reply that is redrawn shorter for a moment moves the view up too.
    else if (scrollTop < position.current.top && position.current.isSteered) hold(end);
    position.current.top = scrollTop;
  };
  useLayoutEffect(() => {
    // Formulas are typeset after a draw, so it is the size that must be followed.
    const sizes = new ResizeObserver(follow);
    for (const box of [scroller.current!, scroller.current!.firstElementChild!]) sizes.observe(box);
    return () => sizes.disconnect();
  }, []);
  useLayoutEffect(() => {
    position.current.isSteered = false;
    hold(null);
  }, [exchanges.at(-1)?.reply.id]);
  useLayoutEffect(follow, [heldEnd]);

  const archived = exchanges.findLast(({ reply }) => reply.sent)?.reply.sent?.from ?? 0;
  return (
    <div class="lemma-transcript">
      <div
        ref={scroller}
        class="lemma-scroll"
        tabIndex={0}
        onScroll={onScroll}
        onWheel={steer}
        // What is unfolded is read from its start.
        onClick={({ target }) => (target as Element).closest('.callout-title') && hold(end)}
        onPointerDown={steer}
        onKeyUp={steer}
        onKeyDown={steer}
      >
        <div>
          {end > WINDOW && (
            <button class="lemma-more" onClick={() => hold(Math.max(WINDOW, end - STRIDE))}>
              {card.earlier}
            </button>
          )}
          {exchanges.slice(start, end).map((exchange, at) => (
            <div key={exchange.reply.id}>
              {archived > 0 && start + at === archived && <p class="lemma-note">{chat.archived}</p>}
              <ExchangeView conversation={conversation} at={start + at} proposals={proposals} />
            </div>
          ))}
          {end < exchanges.length && (
            <button class="lemma-more" onClick={() => hold(end + STRIDE)}>
              {card.later}
            </button>
          )}
          {children}
        </div>
      </div>
      {heldEnd !== null && <IconButton icon="arrow-down" label={chat.toEnd} onClick={() => hold(null)} />}
    </div>
  );
}
