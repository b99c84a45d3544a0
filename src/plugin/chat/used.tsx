/** Under a reply: the files that it drew on, from our own record and not the model's word. */
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isClaimKind } from '../../../engine/cards/layers';
import type { Use } from '../../../engine/chat/chat';
import type { Entry } from '../../../engine/recall/entry';
import { giveFeedback } from '../../../engine/store/feedback';
import type { Receipt } from '../../../engine/store/store';
import { Fold } from '../panel/fold';
import { attempt, type Problem } from '../learn/playbook-attempt';
import { LinkButton } from '../markdown/markdown';
import { OneLine } from '../markdown/one-line';
import { usePanel } from '../panel/context';
import { IconButton } from '../panel/icon';
import { strings } from '../strings';

export function Used({ used, problem }: { used: Record<string, Use>; problem: () => Problem }): VNode {
  const { vault } = usePanel();
  const rows = (isOffered: boolean): VNode[] =>
    Object.entries(used).flatMap(([path, use]) => {
      const entry = (use === 'offered') === isOffered && vault.catalog.index.get(path);
      return entry ? <UsedFile key={path} entry={entry} use={use} problem={problem} /> : [];
    });
  const offered = rows(true);
  return (
    <div class="lemma-used">
      {rows(false)}
      {offered.length > 0 && <Fold label={strings().chat.offered(offered.length)}>{offered}</Fold>}
    </div>
  );
}

function UsedFile({
  entry: { path, title, kind },
  use,
  problem,
}: {
  entry: Entry;
  use: Use;
  problem: () => Problem;
}): VNode {
  const { memory, open } = usePanel();
  const { card, chat, receipts, playbook } = strings();
  const [given, setGiven] = useState<{ text: string; receipt: Receipt } | null>(null);
  const takesVerdict = isClaimKind(kind);
  const give =
    (action: 'confirm' | 'wrong') =>
    async (event: MouseEvent): Promise<void> => {
      if (event.detail > 1) return;
      const text = receipts.feedback[action](title);
      const receipt = await memory.act(
        (vault) => giveFeedback(vault, path, action),
        (done) => ({ text, receipt: done }),
      );
      if (!receipt) return;
      setGiven({ text, receipt });
      memory.show(null); // The receipt is shown here instead.
    };
  const judge = async (outcome: 'worked' | 'failed'): Promise<void> => {
    const shown = await attempt(memory, { ...problem(), move: path, outcome });
    if (!shown) return;
    setGiven(shown);
    memory.show(null);
  };
  return (
    <div data-path={path}>
      <div class="lemma-row">
        <span>
          <LinkButton open={() => open({ path })}>
            <OneLine text={title} />
          </LinkButton>
          {use !== 'offered' && ` · ${chat.uses[use]}`}
        </span>
        {takesVerdict && (
          <IconButton icon="check" label={card.right} onClick={(event) => void give('confirm')(event)} />
        )}
        {takesVerdict && (
          <IconButton icon="x" label={card.wrong} onClick={(event) => void give('wrong')(event)} />
        )}
        {kind === 'strategy' &&
          (['worked', 'failed'] as const).map((outcome) => (
            <IconButton
              icon={outcome === 'worked' ? 'thumbs-up' : 'thumbs-down'}
              label={playbook.outcomes[outcome]}
              onClick={(event) => event.detail <= 1 && void judge(outcome)}
            />
          ))}
      </div>
      {given && <ReceiptLine key={given.receipt.id} {...given} />}
    </div>
  );
}

export function ReceiptLine({
  receipt,
  text,
  showsFile,
}: {
  receipt: Receipt;
  text: string;
  showsFile?: boolean;
}): VNode {
  const { memory, vault, open } = usePanel();
  const { receipts } = strings();
  const { path } = receipt;
  const [isUndone, setUndone] = useState(false);
  return (
    <div class="lemma-row lemma-receipt" role="status">
      <span>
        <OneLine text={isUndone ? receipts.undone : text} />{' '}
        {showsFile && !isUndone && (
          <LinkButton open={() => open({ path })}>
            <OneLine text={vault.catalog.index.get(path)?.title ?? path} />
          </LinkButton>
        )}
      </span>
      {!isUndone && (
        <button onClick={() => void memory.undo(receipt).then((undone) => setUndone(undone !== null))}>
          {receipts.undo}
        </button>
      )}
    </div>
  );
}
