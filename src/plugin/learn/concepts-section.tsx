import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { groupBy } from '../../../engine/group-by';
import { changeConcept } from '../../../engine/learning/concepts/record';
import type { NewPoint } from '../../../engine/learning/concepts/sticking-points';
import { understanding, type Understood } from '../../../engine/learning/concepts/understanding';
import { foldWord } from '../../../engine/text/words';
import { useLoaded, usePanel } from '../panel/context';
import { IconButton } from '../panel/icon';
import { LoadState } from '../panel/load-state';
import { strings } from '../strings';
import { Chip, ConceptDetail } from './concept-detail';
import type { SectionProps } from './learn-tab';
import { NameInput } from './name-input';
import { NoticedList, PointForm, PointList } from './sticking-points';

const CHIPS = 24;

export function ConceptsSection({ asked }: SectionProps): VNode {
  const { memory, vault } = usePanel();
  const { concepts: words } = strings();
  const { value, error } = useLoaded(() => understanding(vault), [memory.version]);
  const [chosen, setChosen] = useState('');
  const [typed, setTyped] = useState('');
  const [point, setPoint] = useState<NewPoint | null>(null);
  useEffect(() => setPoint(asked?.stuck ?? null), [asked]);
  const { concepts = [], unplaced = [] } = value ?? {};
  const shown = concepts.filter(({ name }) => foldWord(name).includes(foldWord(typed.trim())));
  const current = shown.find(({ name }) => name === chosen) ?? shown[0];
  // A change of state reorders the map, and the open concept must stay open.
  useEffect(() => void (current && setChosen(current.name)), [current?.name]);
  const choose = (name: string): void => {
    setTyped('');
    setChosen(name);
  };
  const add = async (concept: string): Promise<void> => {
    await memory
      .act(
        () => changeConcept(vault, { concept }, 'user'),
        (receipt) => ({ text: words.added(receipt.name), receipt }),
      )
      .then((done) => done && choose(done.name));
  };
  return (
    <div class="lemma-scroll lemma-concepts">
      <div class="lemma-concept-bar">
        <NameInput label={words.find} submit={words.add} value={typed} onInput={setTyped} onSubmit={add} />
        <IconButton icon="circle-help" label={words.stuck} onClick={() => setPoint({ title: '' })} />
      </div>
      <LoadState value={value} error={error} />
      {point && (
        <PointForm
          key={`${point.quote} ${point.concept}`}
          start={point}
          names={concepts.map(({ name }) => name)}
          onClose={() => setPoint(null)}
        />
      )}
      {value && !point && concepts.length + unplaced.length === 0 && <p class="lemma-empty">{words.empty}</p>}
      {[...groupBy(shown, ({ state }) => state)].map(([state, group]) => (
        <StateRow key={state} group={group} current={current?.name} onChoose={setChosen} />
      ))}
      {current && (
        <ConceptDetail
          key={current.name}
          concept={current}
          all={concepts}
          onChoose={choose}
          onStuck={() => setPoint({ title: '', concept: current.name })}
        />
      )}
      {unplaced.length > 0 && (
        <section class="lemma-item">
          <h2 class="lemma-title">{words.unplaced}</h2>
          <PointList points={unplaced} />
        </section>
      )}
      <NoticedList onRecord={setPoint} />
    </div>
  );
}

function StateRow({
  group,
  current,
  onChoose,
}: {
  group: Understood[];
  current: string | undefined;
  onChoose: (name: string) => void;
}): VNode {
  const { concepts: words, search } = strings();
  const [limit, setLimit] = useState(CHIPS);
  const label = words.states[group[0]!.state];
  return (
    <div class="lemma-state-row" role="group" aria-label={label}>
      <span class="lemma-caption">{`${label} ${group.length}`}</span>
      <div class="lemma-chips">
        {group.slice(0, limit).map((concept) => (
          <Chip
            key={concept.name}
            concept={concept}
            isPressed={concept.name === current}
            onChoose={onChoose}
          />
        ))}
        {group.length > limit && (
          <button onClick={() => setLimit(limit * 4)}>{search.more(group.length - limit)}</button>
        )}
      </div>
    </div>
  );
}
