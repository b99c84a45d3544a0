import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import {
  listMemos,
  moveMemo,
  reminders,
  remindOf,
  STAGES,
  type Memo,
  type Stage,
} from '../../../engine/learning/memos';
import { localDay } from '../../../engine/text/dates';
import { wordFilter } from '../../../engine/text/words';
import { Fold } from '../panel/fold';
import { Paged } from '../panel/paged';
import { OneLine } from '../markdown/one-line';
import { usePanel } from '../panel/context';
import { Form } from '../panel/form';
import { IconButton } from '../panel/icon';
import { ItemTitle } from '../panel/item';
import { showMenuAt } from '../panel/menu';
import { NewMemoryForm } from '../panel/new-memory';
import { SearchBox } from '../panel/search-box';
import { strings } from '../strings';

const NEXT: Record<Stage, Stage> = { inbox: 'polishing', polishing: 'done', done: 'polishing' };

export function Ideas(): VNode {
  const { memory, vault } = usePanel();
  const { ideas: words, noMatch } = strings().library;
  const [query, setQuery] = useState('');
  const [isAdding, setAdding] = useState(false);
  const all = useMemo(() => listMemos(vault), [memory.version, localDay(vault.host.now())]);
  const matches = wordFilter(query);
  const found = all.filter(({ title, summary, topic }) => matches([title, summary, topic]));
  const group = (label: string, memos: Memo[], startsOpen: boolean): VNode | false =>
    memos.length > 0 && (
      <Fold key={`${label} ${startsOpen}`} label={label} count={memos.length} startsOpen={startsOpen}>
        <Paged items={memos} each={(memo) => <IdeaItem key={memo.path} memo={memo} />} />
      </Fold>
    );
  return (
    <>
      <div class="lemma-toolbar has-button">
        <SearchBox query={query} onQuery={setQuery} label={words.search} />
        <IconButton icon="plus" label={words.add} onClick={() => setAdding(true)} />
      </div>
      <div class="lemma-scroll">
        {isAdding && (
          <NewMemoryForm start={{ title: '', text: '', type: 'memo' }} onClose={() => setAdding(false)} />
        )}
        {found.length === 0 && <p class="lemma-empty">{all.length === 0 ? words.empty : noMatch}</p>}
        {group(words.reminders, reminders(found), true)}
        {STAGES.map((stage) =>
          group(
            words.stages[stage],
            found.filter((memo) => memo.stage === stage && !memo.due),
            stage !== 'done' || query !== '',
          ),
        )}
      </div>
    </>
  );
}

function IdeaItem({ memo }: { memo: Memo }): VNode {
  const { memory, vault, open } = usePanel();
  const { library, card } = strings();
  const words = library.ideas;
  const { path, title, summary, topic, stage, due, idleDays, remindOn } = memo;
  const [isPicking, setPicking] = useState(false);
  const move = (to: Stage): void =>
    void memory.act(
      () => moveMemo(vault, path, to),
      (receipt) => ({ text: words.moved(title, words.stages[to]), receipt }),
    );
  const remind = (when: string | number | null): Promise<unknown> =>
    memory
      .act(
        () => remindOf(vault, path, when),
        (receipt) => ({ text: words.reminded(title, receipt.day), receipt }),
      )
      .then((done) => done && setPicking(false));
  const offerDays = (event: MouseEvent): void =>
    showMenuAt(event, (add) => {
      for (const [days, label] of Object.entries(words.snoozes))
        add(label, 'alarm-clock', () => remind(Number(days)));
      add(words.pickDay, 'calendar', () => setPicking(true));
      if (remindOn) add(words.noDay, 'x', () => remind(null));
    });
  const offerMore = (event: MouseEvent): void =>
    showMenuAt(event, (add) => {
      add(card.edit, 'pencil', () => open({ path, editing: true }));
      if (stage === 'polishing') add(words.workedOn, 'hammer', () => move(stage));
      if (stage === 'inbox') add(words.next.polishing, 'check', () => move('done'));
      else add(words.toInbox, 'inbox', () => move('inbox'));
    });
  return (
    <article class="lemma-item" data-path={path}>
      <ItemTitle path={path} title={title} />
      {summary && (
        <p class="lemma-snippet" onClick={() => open({ path })}>
          <OneLine text={summary} />
        </p>
      )}
      <div class="lemma-facts">
        {due && <span class="lemma-kind">{words.stages[stage]}</span>}
        {due === 'stale' && <span class="is-warning">{words.idle(idleDays)}</span>}
        {remindOn && stage !== 'done' && <span class={due ? 'is-warning' : ''}>{words.on(remindOn)}</span>}
        {topic && <span>{topic}</span>}
      </div>
      {isPicking ? (
        <DayForm start={remindOn} onPick={remind} onCancel={() => setPicking(false)} />
      ) : (
        <div class="lemma-actions">
          {/* The list reorders, so the second half of a double click would land on another idea. */}
          <button onClick={(event) => event.detail <= 1 && move(NEXT[stage])}>{words.next[stage]}</button>
          {stage !== 'done' && <button onClick={offerDays}>{words.remind}</button>}
          <IconButton icon="ellipsis" label={card.more} onClick={offerMore} />
        </div>
      )}
    </article>
  );
}

function DayForm({
  start,
  onPick,
  onCancel,
}: {
  start: string;
  onPick: (day: string) => Promise<unknown>;
  onCancel: () => void;
}): VNode {
  const { library } = strings();
  const today = localDay(usePanel().vault.host.now());
  const [day, setDay] = useState(start > today ? start : '');
  return (
    <Form canSubmit={day >= today} onSubmit={() => onPick(day)} onCancel={onCancel}>
      <input
        type="date"
        aria-label={library.ideas.day}
        min={today}
        max="9999-12-31"
        value={day}
        onInput={(event) => setDay(event.currentTarget.value)}
      />
    </Form>
  );
}
