import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { isClaimKind } from '../../../engine/cards/layers';
import { linkGraph } from '../../../engine/cards/link-graph';
import { giveFeedback, type FeedbackAction, type FeedbackOptions } from '../../../engine/store/feedback';
import { setPinned } from '../../../engine/store/pin';
import { putInReview } from '../learn/learn-actions';
import { strings } from '../strings';
import { usePanel } from './context';
import { Form } from './form';
import { Icon, IconButton } from './icon';
import type { Subject } from './item';
import { showMenuAt, type AddItem } from './menu';

interface Props {
  subject: Subject;
  /** The question that the card was recalled for. */
  query?: string;
  onMoved?: (path: string) => void;
}

/** Two plain buttons, and the rarer verdicts in a menu. */
export function CardActions({ subject, query, onMoved }: Props): VNode {
  const { memory, vault, open } = usePanel();
  const { card, receipts, store, forgetting } = strings();
  const { path, kind, title, state = 'current', verified, needsReview } = subject;
  const isClaim = isClaimKind(kind);
  const [isAskingWhen, setAskingWhen] = useState(false);
  const isBusy = useRef(false);

  const give = async (action: FeedbackAction, options: FeedbackOptions = {}): Promise<void> => {
    if (isBusy.current) return;
    isBusy.current = true;
    const text = options.when ? receipts.boundary(title, options.when) : receipts.feedback[action](title);
    const done = await memory.act(
      () => giveFeedback(vault, path, action, options),
      (receipt) => ({
        text: text + (receipt.flagged?.length ? store.flagged(receipt.flagged.length) : ''),
        receipt,
      }),
    );
    isBusy.current = false;
    if (done) setAskingWhen(false);
    if (done && done.path !== path) onMoved?.(done.path);
  };
  // The list reorders after a verdict, so the second half of a double click would land on another card.
  const onSingleClick = (action: FeedbackAction) => (event: MouseEvent) =>
    event.detail <= 1 && void give(action);

  const fillMenu = (add: AddItem): void => {
    if (!onMoved) add(card.edit, 'pencil', () => open({ path, editing: true }));
    if (verified && state === 'current') {
      if (query) add(card.notForQuestion, 'circle-slash', () => give('inapplicable', { query }));
      if (isClaim) add(card.notWhen, 'fence', () => setAskingWhen(true));
      if (kind !== 'source') add(strings().review.addCard, 'layers', () => putInReview(memory, path));
      add(card.stale, 'clock', () => give('stale'));
    }
    const pinned = vault.catalog.index.get(path)?.card?.pinned;
    if (pinned || (verified && state === 'current')) {
      add(pinned ? store.unpin : store.pin, 'pin', () =>
        memory.act(
          () => setPinned(vault, path, !pinned),
          (receipt) => ({ text: store.pinReceipt(title, !pinned), receipt }),
        ),
      );
    }
    // When cards rest on it, the user sees first what else would change.
    const isSupport = linkGraph(vault).restingOn(path).length > 0;
    if (state !== 'archived')
      add(card.archive, 'archive', () =>
        isSupport ? open({ path, forget: { paths: [path] } }) : give('archive'),
      );
    add(forgetting.menu, 'trash-2', () =>
      open({ path, forget: { paths: [subject.turn ? `${path}#${subject.turn}` : path], erase: true } }),
    );
    add(card.copyPath, 'copy', () => navigator.clipboard.writeText(path));
  };

  if (isAskingWhen)
    return (
      <WhenForm onSubmit={(when) => give('inapplicable', { when })} onCancel={() => setAskingWhen(false)} />
    );
  return (
    <div class="lemma-actions">
      {state !== 'current' && (
        <button onClick={onSingleClick('restore')}>
          <Icon name="undo-2" />
          {card.restore}
        </button>
      )}
      {state === 'current' && verified && (isClaim || needsReview) && (
        <>
          <button
            class="is-right"
            title={card.rightHint}
            aria-pressed={verified === 'user-confirmed' && !needsReview}
            onClick={onSingleClick('confirm')}
          >
            <Icon name="check" />
            {card.right}
          </button>
          <button
            class="is-wrong"
            title={card.wrongHint}
            aria-pressed={needsReview}
            onClick={onSingleClick('wrong')}
          >
            <Icon name="x" />
            {card.wrong}
          </button>
        </>
      )}
      <IconButton icon="ellipsis" label={card.more} onClick={(event) => showMenuAt(event, fillMenu)} />
    </div>
  );
}

function WhenForm({
  onSubmit,
  onCancel,
}: {
  onSubmit: (phrase: string) => Promise<void>;
  onCancel: () => void;
}): VNode {
  const { card } = strings();
  const [phrase, setPhrase] = useState('');
  return (
    <Form canSubmit={phrase.trim() !== ''} onSubmit={() => onSubmit(phrase.trim())} onCancel={onCancel}>
      <input
        type="text"
        aria-label={card.boundary}
        placeholder={card.notWhenPlaceholder}
        onInput={(event) => setPhrase(event.currentTarget.value)}
      />
    </Form>
  );
}
