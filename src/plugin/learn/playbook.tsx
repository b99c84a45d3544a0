import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { listPlaybook } from '../../../engine/learning/playbook/list';
import { inOrder, suggestApproach, type Approach } from '../../../engine/learning/playbook/suggest';
import { MOST_RESULTS } from '../../../engine/recall/search';
import { Paged } from '../panel/paged';
import type { MemoryService } from '../memory-service';
import { useLoaded, usePanel } from '../panel/context';
import { IconButton } from '../panel/icon';
import { LoadState } from '../panel/load-state';
import { SetAside } from '../panel/results';
import { strings } from '../strings';
import type { SectionProps } from './learn-tab';
import { Outcomes, type Problem } from './playbook-attempt';
import { StrategyItem } from './playbook-item';

const PAGE = 5;
/** The problem outlasts a look at another tab. */
const onDesk = new WeakMap<MemoryService, Problem>();

export function Playbook({ asked }: SectionProps): VNode {
  const { memory, vault } = usePanel();
  const { playbook, search } = strings();
  const [{ problem, source }, setCurrent] = useState(onDesk.get(memory) ?? { problem: '' });
  const [limit, setLimit] = useState(PAGE);
  const box = useRef<HTMLTextAreaElement>(null);
  const scroller = useRef<HTMLDivElement>(null);
  const choose = (chosen: Problem): void => {
    onDesk.set(memory, chosen);
    setCurrent(chosen);
    setLimit(PAGE);
  };
  useEffect(() => {
    if (!asked) return;
    if (asked.problem?.problem) choose(asked.problem);
    else box.current!.focus();
  }, [asked]);
  // The value is set by hand: a redraw in the middle of a composition must not reset it.
  useLayoutEffect(() => {
    if (box.current!.value !== problem) box.current!.value = problem;
  }, [problem]);

  const hasProblem = problem.trim() !== '';
  const { value: approach, error } = useLoaded(
    async () => (hasProblem ? suggestApproach(vault, { query: problem, limit }) : undefined),
    [problem, limit, memory.version],
  );
  useLayoutEffect(() => scroller.current!.scrollTo(0, 0), [problem, approach?.next?.path]);
  return (
    <>
      <div class="lemma-toolbar">
        <div class="lemma-problem">
          <textarea
            ref={box}
            rows={2}
            aria-label={playbook.problem}
            placeholder={playbook.placeholder}
            onCompositionEnd={(event) => choose({ problem: event.currentTarget.value })}
            onInput={(event) => event.isComposing || choose({ problem: event.currentTarget.value })}
          />
          {hasProblem && <IconButton icon="x" label={search.clear} onClick={() => choose({ problem: '' })} />}
        </div>
      </div>
      <div class="lemma-scroll" ref={scroller}>
        {!hasProblem && <AllStrategies />}
        {hasProblem && <LoadState value={approach} error={error} />}
        {hasProblem && approach && (
          <Suggestions
            approach={approach}
            source={source}
            onMore={() => setLimit(Math.min(MOST_RESULTS, limit * 3))}
          />
        )}
      </div>
    </>
  );
}

function AllStrategies(): VNode {
  const { memory, vault } = usePanel();
  const { playbook } = strings();
  const items = useMemo(() => listPlaybook(vault), [memory.version]);
  if (items.length === 0) return <p class="lemma-empty">{playbook.empty}</p>;
  return (
    <>
      <div class="lemma-caption">{playbook.strategies(items.length)}</div>
      <Paged
        items={items}
        each={(item) => <StrategyItem key={item.path} item={item} text={item.summary} />}
      />
    </>
  );
}

function Suggestions({
  approach,
  source,
  onMore,
}: {
  approach: Approach;
  source?: string;
  onMore: () => void;
}): VNode {
  const { playbook, search } = strings();
  const { query: problem, status, isStuck, next, excluded, omitted } = approach;
  const [ownMove, setOwnMove] = useState('');
  const ranked = inOrder(approach);
  const remark =
    ranked.length === 0
      ? playbook.none
      : isStuck && !next
        ? playbook.exhausted
        : status === 'weak' && playbook.weak;
  return (
    <>
      {remark && <p class="lemma-note">{remark}</p>}
      {ranked.map((item) => (
        <StrategyItem key={item.path} item={item} text={item.snippet} isNext={item.path === next?.path}>
          <Outcomes
            problem={problem}
            source={source}
            move={item.path}
            given={item.tried?.actor === 'user' ? item.tried.outcome : undefined}
          />
        </StrategyItem>
      ))}
      {omitted > 0 && (
        <button class="lemma-more" onClick={onMore}>
          {search.more(omitted)}
        </button>
      )}
      <SetAside label={playbook.ruledOut} excluded={excluded} isOpen />
      <div class="lemma-item lemma-own-move">
        <label class="lemma-form">
          {playbook.ownMove}
          <input
            type="text"
            placeholder={playbook.ownPlaceholder}
            value={ownMove}
            onInput={(event) => setOwnMove(event.currentTarget.value)}
          />
        </label>
        <Outcomes problem={problem} source={source} move={ownMove} onRecorded={() => setOwnMove('')} />
      </div>
    </>
  );
}
