import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { dismissNoticed, noticedPoints } from '../../../engine/learning/concepts/noticed';
import {
  recordStickingPoint,
  resolveStickingPoint,
  type NewPoint,
} from '../../../engine/learning/concepts/sticking-points';
import { withQuotes, type Point } from '../../../engine/learning/concepts/understanding';
import { LinkButton } from '../markdown/markdown';
import { OneLine } from '../markdown/one-line';
import { useLoaded, usePanel } from '../panel/context';
import { Form } from '../panel/form';
import { WordingForm } from '../panel/wording-form';
import { strings } from '../strings';
import { NameInput } from './name-input';

export function PointList({ points }: { points: Point[] }): VNode {
  const { vault } = usePanel();
  const quoted = useLoaded(() => withQuotes(vault, points), [points]).value;
  return (
    <>
      {points.map((point) => (
        <OpenPoint key={point.path} point={quoted?.find(({ path }) => path === point.path) ?? point} />
      ))}
    </>
  );
}

function OpenPoint({ point: { path, title, quote } }: { point: Point }): VNode {
  const { memory, vault, open } = usePanel();
  const { concepts: words } = strings();
  const [isResolving, setResolving] = useState(false);
  const resolve = ({ text }: { text: string }): Promise<unknown> =>
    memory.act(
      () => resolveStickingPoint(vault, path, text),
      (receipt) => ({ text: words.resolved, receipt }),
    );
  return (
    <div class="lemma-point" data-path={path}>
      <div class="lemma-title">
        <LinkButton open={() => open({ path })}>
          <OneLine text={title} />
        </LinkButton>
      </div>
      {quote && (
        <p class="lemma-quote">
          {quote.text !== title && <OneLine text={`“${quote.text}” `} />}
          <LinkButton open={() => open({ path: quote.path, line: quote.line })}>
            {words.whereItArose}
          </LinkButton>
        </p>
      )}
      {isResolving ? (
        <WordingForm
          start={{ title, text: '' }}
          hasTitle={false}
          labels={{ title, text: words.whatHelped }}
          submit={words.resolve}
          onSubmit={resolve}
          onCancel={() => setResolving(false)}
        />
      ) : (
        <div class="lemma-actions">
          <button onClick={() => setResolving(true)}>{words.nowClear}</button>
        </div>
      )}
    </div>
  );
}

export function PointForm({
  start,
  names,
  onClose,
}: {
  start: NewPoint;
  names: string[];
  onClose: () => void;
}): VNode {
  const { memory, vault } = usePanel();
  const { concepts: words } = strings();
  const [point, setPoint] = useState({ concept: '', ...start });
  const save = async (): Promise<void> => {
    const saved = await memory.act(
      () => recordStickingPoint(vault, point, 'user'),
      (receipt) => ({ text: words.recorded, receipt }),
    );
    if (saved) onClose();
  };
  return (
    <section class="lemma-item" aria-label={words.stuck}>
      <Form submit={words.record} canSubmit={point.title.trim() !== ''} onSubmit={save} onCancel={onClose}>
        {start.quote && (
          <p class="lemma-quote">
            <OneLine text={`“${start.quote}”`} />
          </p>
        )}
        <NameInput
          label={words.whatIsUnclear}
          value={point.title}
          onInput={(title) => setPoint({ ...point, title })}
        />
        <NameInput
          label={words.concept}
          names={names}
          value={point.concept}
          onInput={(concept) => setPoint({ ...point, concept })}
        />
      </Form>
    </section>
  );
}

export function NoticedList({ onRecord }: { onRecord: (point: NewPoint) => void }): VNode | null {
  const { memory, vault } = usePanel();
  const { concepts: words } = strings();
  const noticed = useLoaded(() => noticedPoints(vault), [memory.version]).value ?? [];
  const dismiss = (source: string): Promise<unknown> =>
    memory.act(
      () => dismissNoticed(vault, source),
      (receipt) => ({ text: words.dismissed, receipt }),
    );
  if (noticed.length === 0) return null;
  return (
    <section class="lemma-item" aria-label={words.noticed}>
      <h2 class="lemma-title">{words.noticed}</h2>
      {noticed.map(({ source, quote }) => (
        <div key={source} class="lemma-point">
          <p class="lemma-quote">
            <OneLine text={`“${quote}”`} />
          </p>
          <div class="lemma-actions">
            <button onClick={() => onRecord({ title: quote, source, quote })}>{words.recordIt}</button>
            <button onClick={() => void dismiss(source)}>{words.notStuck}</button>
          </div>
        </div>
      ))}
    </section>
  );
}
