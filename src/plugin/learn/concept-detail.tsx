import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { changeConcept, recordSign, type ConceptChange } from '../../../engine/learning/concepts/record';
import type { Understood } from '../../../engine/learning/concepts/understanding';
import { Fold } from '../panel/fold';
import { LinkButton } from '../markdown/markdown';
import { OneLine } from '../markdown/one-line';
import { usePanel } from '../panel/context';
import { IconButton } from '../panel/icon';
import { strings } from '../strings';
import { NameInput } from './name-input';
import { PointList } from './sticking-points';

interface ChipProps {
  concept: Pick<Understood, 'name' | 'state'>;
  isPressed?: boolean;
  onChoose: (name: string) => void;
}

export function Chip({ concept: { name, state }, isPressed, onChoose }: ChipProps): VNode {
  return (
    <button
      class={`lemma-chip is-${state}`}
      title={strings().concepts.states[state]}
      aria-pressed={isPressed}
      onClick={() => onChoose(name)}
    >
      <OneLine text={name} />
    </button>
  );
}

interface Props {
  concept: Understood;
  all: readonly Understood[];
  onChoose: (name: string) => void;
  onStuck: () => void;
}

export function ConceptDetail({ concept, all, onChoose, onStuck }: Props): VNode {
  const { memory, vault, open } = usePanel();
  const { concepts: words, tutor } = strings();
  const { name, path, state, reason, since, weakest, stickingPoints, prerequisites, notes } = concept;
  const [typed, setTyped] = useState('');
  const box = useRef<HTMLElement>(null);
  useEffect(() => {
    if (box.current!.doc.activeElement?.matches('.lemma-chip'))
      box.current!.scrollIntoView({ block: 'nearest' });
  }, []);
  const say = (word: 'understood' | 'unsure') => (event: MouseEvent) =>
    event.detail <= 1 &&
    void memory.act(
      () => recordSign(vault, name, word, 'user'),
      (receipt) => ({
        text: word === 'understood' && stickingPoints.length > 0 ? words.stillOpen : words.noted,
        receipt,
      }),
    );
  const change = (links: Omit<ConceptChange, 'concept'>): Promise<unknown> =>
    memory.act(
      () => changeConcept(vault, { concept: name, ...links }, 'user'),
      (receipt) => ({ text: words.changed(name), receipt }),
    );
  const related = [
    [words.restsOn, all.filter((other) => prerequisites.includes(other.name))],
    [words.leadsTo, all.filter((other) => other.prerequisites.includes(name))],
  ] as const;
  return (
    <section ref={box} class="lemma-item lemma-concept" data-state={state} aria-label={name}>
      <h2 class="lemma-title">
        {path ? (
          <LinkButton open={() => open({ path })}>
            <OneLine text={name} />
          </LinkButton>
        ) : (
          <OneLine text={name} />
        )}
      </h2>
      <div class="lemma-facts">
        <span class={`lemma-state is-${state}`}>{words.states[state]}</span>
        <span>{[words.reasons[reason], since].filter(Boolean).join(' · ')}</span>
        {notes.map((note) => (
          <LinkButton key={note} open={() => open({ path: note })}>
            <OneLine text={vault.catalog.index.get(note)?.title ?? note} />
          </LinkButton>
        ))}
      </div>
      {weakest && (
        <div class="lemma-note lemma-chips lemma-weakest">
          {words.weakest} <Chip concept={weakest} onChoose={onChoose} />
        </div>
      )}
      <PointList points={stickingPoints} />
      {related.map(
        ([label, others]) =>
          others.length > 0 && (
            <div key={label} class="lemma-state-row" role="group" aria-label={label}>
              <span class="lemma-caption">{label}</span>
              <div class="lemma-chips">
                {others.map((other) => (
                  <Chip key={other.name} concept={other} onChoose={onChoose} />
                ))}
              </div>
            </div>
          ),
      )}
      <div class="lemma-actions">
        <button class="mod-cta" onClick={() => void memory.tutor.start({ concept: name })}>
          {tutor.start}
        </button>
        <button onClick={say('understood')}>{words.understood}</button>
        <button onClick={say('unsure')}>{words.unsure}</button>
        <button onClick={onStuck}>{words.stuck}</button>
      </div>
      <Fold label={words.editPrerequisites}>
        {prerequisites.map((other) => (
          <div key={other} class="lemma-row">
            <span>
              <OneLine text={other} />
            </span>
            <IconButton
              icon="x"
              label={words.remove(other)}
              onClick={() => void change({ without: [other] })}
            />
          </div>
        ))}
        <NameInput
          label={words.addPrerequisite}
          submit={words.add}
          names={all.flatMap((other) => (other === concept ? [] : other.name))}
          value={typed}
          onInput={setTyped}
          onSubmit={(need) => change({ needs: [need] }).then((done) => done && setTyped(''))}
        />
      </Fold>
    </section>
  );
}
