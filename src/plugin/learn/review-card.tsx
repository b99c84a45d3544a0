import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { dropFromReview } from '../../../engine/learning/review/enrol';
import { askReview, gradeReview } from '../../../engine/learning/review/grade';
import type { Due } from '../../../engine/learning/review/queue';
import { GRADES, type Grade } from '../../../engine/learning/review/schedule';
import { Markdown } from '../markdown/markdown';
import { useLoaded, usePanel } from '../panel/context';
import { takeFocus } from '../panel/focus';
import { IconButton } from '../panel/icon';
import { strings } from '../strings';

interface Props {
  due: Due[];
  /** Shown when nothing is due. */
  children: ComponentChildren;
}

/** Question, answer, grade. Space reveals, 1 to 4 grade, and U takes the last step back. */
export function ReviewCard({ due, children }: Props): VNode {
  const { memory, vault, open, follow } = usePanel();
  const { review: words } = strings();
  const box = useRef<HTMLElement>(null);
  const isBusy = useRef(false);
  const given = useRef<{ item: string; id: string }[]>([]);
  /** The item stays on screen while the queue reorders, and is not asked again from a list made before its grade. */
  const [turn, setTurn] = useState<{ id?: string; isRevealed?: boolean; spent?: Due[] }>({});
  const id = (due.find((item) => item.id === turn.id) ?? due[0])?.id;
  const { value, error } = useLoaded(
    async () => (id ? { ...(await askReview(vault, id)), due } : null),
    [id, due],
  );
  const asked = value && value.due !== turn.spent ? value : null;
  const isRevealed = turn.isRevealed === true && turn.id === asked?.id;
  useEffect(() => takeFocus(box.current!), []);

  const once = async (work: () => Promise<void>): Promise<void> => {
    if (isBusy.current) return;
    isBusy.current = true;
    box.current!.focus({ preventScroll: true });
    await work().finally(() => (isBusy.current = false));
  };
  const reveal = (): Promise<void> =>
    once(() => Promise.resolve(setTurn({ id: asked!.id, isRevealed: true })));
  const grade = (chosen: Grade): Promise<void> =>
    once(async () => {
      const receipt = await memory.act(
        () => gradeReview(vault, asked!.id, chosen),
        (done) => ({ text: words.graded(words.grades[chosen], done.days), receipt: done }),
      );
      if (!receipt) return;
      given.current.push({ item: asked!.id, id: receipt.id });
      setTurn({ spent: due });
      box.current?.scrollIntoView({ block: 'nearest' });
    });
  const undo = (): Promise<void> =>
    once(async () => {
      const last = given.current.pop();
      if (last && (await memory.undo(last))) setTurn({ id: last.item });
    });
  const drop = (): Promise<void> =>
    once(async () => {
      const dropped = await memory.act(
        () => dropFromReview(vault, asked!.id),
        (receipt) => ({ text: words.dropped, receipt }),
      );
      if (dropped) given.current.push({ item: asked!.id, id: dropped.id });
    });

  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, repeat, ctrlKey, metaKey, altKey, target } = event;
    const isPlain = !ctrlKey && !metaKey && !altKey;
    const isGo = isPlain && target === box.current && (key === ' ' || key === 'Enter');
    const chosen = isPlain && isRevealed && key !== ' ' ? GRADES[Number(key) - 1] : undefined;
    const isUndo = key.toLowerCase() === (isPlain ? 'u' : 'z');
    if (!isGo && !chosen && !isUndo) return;
    event.preventDefault();
    if (repeat) return;
    if (isUndo) void undo();
    else if (chosen) void grade(chosen);
    else if (asked && !isRevealed) void reveal();
  };

  const draw = (text: string): VNode => <Markdown text={text} onLink={(link) => follow(link, asked!.card)} />;
  return (
    <section ref={box} class="lemma-review-card" tabIndex={0} aria-label={words.title} onKeyDown={onKeyDown}>
      {!id && children}
      {id && error && (
        <p class="lemma-note is-error" role="alert">
          {error}
        </p>
      )}
      {id && asked && (
        <div class="lemma-item" data-path={asked.path}>
          <div class="lemma-row">
            <span>{words.reasons[asked.reason]}</span>
            <IconButton icon="file-text" label={words.open} onClick={() => open({ path: asked.path })} />
            <IconButton icon="circle-minus" label={words.drop} onClick={() => void drop()} />
          </div>
          {!(isRevealed && asked.isCloze) && <div class="lemma-review-question">{draw(asked.question)}</div>}
          {asked.lostHeading && <p class="lemma-note is-warning">{words.lostHeading(asked.lostHeading)}</p>}
          <div class={`lemma-review-answer${asked.isCloze ? ' is-cloze' : ''}`} aria-live="polite">
            {isRevealed && draw(asked.answer || words.noAnswer)}
          </div>
          <div class="lemma-grades">
            {!isRevealed && (
              <button
                class="mod-cta"
                aria-keyshortcuts="Space"
                onClick={(event) => event.detail <= 1 && void reveal()}
              >
                {words.reveal}
              </button>
            )}
            {isRevealed &&
              GRADES.map((one, at) => (
                <button
                  key={one}
                  class={`is-${one}`}
                  aria-keyshortcuts={`${at + 1}`}
                  onClick={(event) => event.detail <= 1 && void grade(one)}
                >
                  {words.grades[one]}
                  <small>{words.interval(asked.intervals[one])}</small>
                </button>
              ))}
          </div>
          <p class="lemma-caption lemma-keys">{words.keys}</p>
        </div>
      )}
    </section>
  );
}
