import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { show, type Shown } from '../../../engine/cards/show';
import { putInReview } from '../learn/learn-actions';
import { OneLine } from '../markdown/one-line';
import { strings, titleOf } from '../strings';
import { Body } from './body';
import { useLoaded, usePanel, type Target } from './context';
import { ThreadOf } from './continue';
import { Editor } from './editor';
import { IconButton } from './icon';
import { Standing, type Subject } from './item';
import { LoadState } from './load-state';
import { PastNote } from './past';
import { HistoryList, LineageList } from './provenance';

interface Props {
  target: Target;
  onBack: () => void;
  onMoved: (path: string) => void;
}

/** Obsidian has no editor tab for a file in a hidden folder, so memory is read and edited here. */
export function Reader({ target: { path, line, editing }, onBack, onMoved }: Props): VNode {
  const { memory, vault, asOf } = usePanel();
  const { card } = strings();
  const { value: shown, error } = useLoaded(() => show(vault, path), [path, vault, memory.version]);
  const [isEditing, setEditing] = useState(!asOf && (editing === true || memory.unsavedEdits.has(path)));
  const page = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => page.current!.focus(), []);

  const hasEditor = isEditing && (shown !== undefined || memory.unsavedEdits.has(path));
  return (
    <div class="lemma-page lemma-reader" ref={page} tabIndex={-1}>
      <div class="lemma-page-bar">
        <IconButton icon="arrow-left" label={card.back} onClick={onBack} />
        <h2 class="lemma-title">
          <OneLine text={shown ? titleOf(shown) : ''} />
        </h2>
        {shown?.kind === 'theorem-index' && !isEditing && (
          <IconButton
            icon="layers"
            label={strings().review.addCard}
            onClick={() => void putInReview(memory, path)}
          />
        )}
        {shown && shown.kind !== 'note' && !isEditing && !asOf && (
          <IconButton icon="pencil" label={card.edit} onClick={() => setEditing(true)} />
        )}
      </div>
      {hasEditor ? (
        <Editor path={path} shown={shown} onClose={() => setEditing(false)} />
      ) : (
        <div class="lemma-scroll">
          <PastNote />
          <LoadState value={shown} error={error} />
          {shown && <Reading shown={shown} line={line} onMoved={onMoved} />}
        </div>
      )}
    </div>
  );
}

function Reading({
  shown,
  line,
  onMoved,
}: {
  shown: Shown;
  line?: number;
  onMoved: Props['onMoved'];
}): VNode {
  const { card } = strings();
  const { path, kind, title, trust, strategy, archived, retired, problems } = shown;
  const state = archived ? 'archived' : retired ? 'retired' : 'current';
  const subject: Subject = { ...trust, path, kind, title, state, problemLine: problems[0]?.line };
  const details = [
    [card.moves, strategy?.moves.join(' → ')],
    [card.principle, strategy?.abstraction.principle],
    [card.prefer, strategy?.prefer.join('; ')],
    [card.avoid, strategy?.avoid.join('; ')],
    [card.boundary, trust?.notApplicableWhen],
  ].filter(([, text]) => text);
  return (
    <>
      <Standing subject={subject} onMoved={onMoved} />
      {details.length > 0 && (
        <dl class="lemma-details">
          {details.map(([label, text]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>
                <OneLine text={text!} />
              </dd>
            </div>
          ))}
        </dl>
      )}
      {kind === 'episode' && <ThreadOf path={path} />}
      <Body shown={shown} line={line} />
      {shown.lineage && <LineageList lineage={shown.lineage} />}
      <HistoryList path={path} />
    </>
  );
}
