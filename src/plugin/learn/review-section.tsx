import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { addPassage } from '../../../engine/learning/review/enrol';
import { reviewQueue, type ReviewQueue } from '../../../engine/learning/review/queue';
import type { NewMemory } from '../../../engine/store/new-card';
import { Bars } from '../panel/chart';
import { LinkButton } from '../markdown/markdown';
import { OneLine } from '../markdown/one-line';
import { useLoaded, usePanel } from '../panel/context';
import { IconButton } from '../panel/icon';
import { LoadState } from '../panel/load-state';
import { WordingForm } from '../panel/wording-form';
import { strings } from '../strings';
import { exportForAnki } from './learn-actions';
import type { SectionProps } from './learn-tab';
import { ReviewCard } from './review-card';

/** How many more to take at a time, past the daily limit. */
const MORE = 10;

export function ReviewSection({ asked }: SectionProps): VNode {
  const { memory, vault } = usePanel();
  const { review: words } = strings();
  const [extra, setExtra] = useState(0);
  const [adding, setAdding] = useState<NewMemory | null>(null);
  const { value: queue, error } = useLoaded(() => reviewQueue(vault, extra), [memory.version, extra]);
  useEffect(() => setAdding(asked?.remember ?? null), [asked]);
  const add = async (wording: Pick<NewMemory, 'title' | 'text'>): Promise<void> => {
    const added = await memory.act(
      () => addPassage(vault, { ...adding, ...wording }),
      (receipt) => ({ text: words.added, receipt }),
    );
    if (added) setAdding(null);
  };
  return (
    <div class="lemma-scroll lemma-review">
      <div class="lemma-row">
        <span aria-live="polite">
          {queue && queue.total > 0 && words.tally(queue.due.length, queue.reviewedToday, queue.total)}
        </span>
        <IconButton icon="plus" label={words.newCard} onClick={() => setAdding({ title: '', text: '' })} />
        {Boolean(queue?.total) && (
          <IconButton icon="download" label={words.exportAnki} onClick={() => void exportForAnki(memory)} />
        )}
      </div>
      <LoadState value={queue} error={error} />
      {adding && (
        <section class="lemma-item" aria-label={words.newCard}>
          <p class="lemma-caption">{words.clozeHint}</p>
          <WordingForm
            key={adding.text}
            start={adding}
            labels={{ title: words.question, text: words.answer }}
            needsTitle={false}
            submit={words.add}
            onSubmit={add}
            onCancel={() => setAdding(null)}
          />
        </section>
      )}
      {queue && !adding && (
        <ReviewCard due={queue.due}>
          <Rest
            queue={queue}
            onMore={() => setExtra(Math.max(0, queue.reviewedToday - queue.limit) + MORE)}
          />
        </ReviewCard>
      )}
      {queue && <Held paths={queue.held} why={words.held} />}
      {queue && <Held paths={queue.lost} why={words.lost} />}
      {queue && <Bars caption={words.forecast} points={queue.forecast} />}
    </div>
  );
}

function Rest({
  queue: { total, overLimit, limit, next },
  onMore,
}: {
  queue: ReviewQueue;
  onMore: () => void;
}): VNode {
  const { review: words } = strings();
  return (
    <div class="lemma-empty">
      <p>
        {total === 0 ? words.empty : overLimit > 0 ? words.overLimit(limit, overLimit) : words.done(next)}
      </p>
      {overLimit > 0 && <button onClick={onMore}>{words.more(Math.min(MORE, overLimit))}</button>}
    </div>
  );
}

function Held({ paths, why }: { paths: string[]; why: string }): VNode | null {
  const { vault, open } = usePanel();
  if (paths.length === 0) return null;
  return (
    <div class="lemma-note is-warning">
      <p>{why}</p>
      {paths.map((path) => (
        <p key={path}>
          <LinkButton open={() => open({ path })}>
            <OneLine text={vault.catalog.index.get(path)?.title ?? path} />
          </LinkButton>
        </p>
      ))}
    </div>
  );
}
