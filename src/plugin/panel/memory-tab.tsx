import type { ComponentChild, VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { isIndexKind, KINDS, type Kind } from '../../../engine/cards/layers';
import { groupBy } from '../../../engine/group-by';
import { listMemory, withTrust, type Listed } from '../../../engine/recall/browse';
import { recall } from '../../../engine/recall/recall';
import { MOST_RESULTS } from '../../../engine/recall/search';
import type { NewMemory } from '../../../engine/store/new-card';
import { wordFilter } from '../../../engine/text/words';
import { LinkButton } from '../markdown/markdown';
import { describeFault, strings } from '../strings';
import { useLoaded, usePanel } from './context';
import { IconButton } from './icon';
import { Item } from './item';
import { LoadState } from './load-state';
import { NewMemoryForm } from './new-memory';
import { During, PastNote, useDay } from './past';
import { PeriodOptions, type Period } from './period-options';
import type { PanelRequest } from './request';
import { Results } from './results';
import { SearchBox } from './search-box';

const STATES = ['review', 'retired', 'archived'] as const;
type State = (typeof STATES)[number];
type Filter = 'everything' | Kind | State;

const PAGE = 20;
const LAYERS = KINDS.filter((kind) => !kind.endsWith('-index'));
/** Other tabs show these. Here they would bury the rest, so they are listed only when asked for. */
const SHOWN_ELSEWHERE: Kind[] = ['source', 'concept', 'flashcard', 'episode-index'];

function isState(filter: Filter): filter is State {
  return STATES.some((state) => state === filter);
}

function passes({ kind, state, needsReview }: Listed, filter: Filter): boolean {
  if (filter === 'retired' || filter === 'archived') return state === filter;
  if (state !== 'current') return false;
  if (filter === 'everything') return !SHOWN_ELSEWHERE.includes(kind);
  return filter === 'review'
    ? needsReview === true
    : kind === filter || (isIndexKind(kind) && kind === `${filter}-index`);
}

export function MemoryTab({ asked, top }: { asked: PanelRequest | null; top: ComponentChild }): VNode {
  const present = usePanel();
  const [period, setPeriod] = useState<Period | null>(null);
  const { asOf, ...narrowing } = period ?? {};
  const isNarrowed = Object.values(narrowing).some(Boolean);
  const day = useDay(asOf);
  const { memory, vault, open } = day.value ?? present;
  const [adding, setAdding] = useState<NewMemory | null>(null);
  const { search, kinds, status } = strings();
  const [query, setQuery] = useState('');
  const [filter, setFilter] = useState<Filter>('everything');
  const [limit, setLimit] = useState(PAGE);
  const scroller = useRef<HTMLDivElement>(null);
  const showEverything = (): void => {
    setFilter('everything');
    setPeriod(null);
  };
  useEffect(() => {
    if (asked?.remember) setAdding(asked.remember);
    if (asked?.query === undefined) return;
    setQuery(asked.query.replace(/\s+/g, ' '));
    showEverything();
  }, [asked]);
  useLayoutEffect(() => {
    setLimit(PAGE);
    scroller.current!.scrollTop = 0;
  }, [query, filter, period]);

  const listed = listMemory(vault);
  const alike = useMemo(
    () => [...groupBy(listed, ({ kind, state, needsReview }) => kind + state + needsReview).values()],
    [listed],
  );
  // Retired and archived cards are not in the index, so they are sifted by title instead.
  const isRecall = !isState(filter) && (query.trim() !== '' || filter === 'note' || isNarrowed);
  const recalled = useLoaded(async () => {
    if (!isRecall) return undefined;
    const kinds = filter === 'everything' ? undefined : [filter];
    const request = { ...narrowing, query, limit, asTyped: true, kinds };
    // A miss in the past says nothing of the memory's health.
    return asOf ? recall(vault, request) : memory.health.recallAsTyped(vault, request);
  }, [query, filter, period, limit, vault, memory.version]);
  const browsed = useMemo(() => {
    const matches = wordFilter(query);
    return isRecall
      ? []
      : listed.filter((item) => passes(item, filter) && matches([item.title, item.summary]));
  }, [listed, isRecall, filter, query]);
  const result = isRecall ? recalled.value : undefined;
  const total = result ? result.matches.length + result.omitted : browsed.length;

  const option = (value: Kind | State, label: string): VNode | false => {
    const count = alike.reduce((sum, items) => sum + (passes(items[0]!, value) ? items.length : 0), 0);
    const isOffered = count > 0 || value === filter || value === 'note';
    return (
      isOffered && (
        <option value={value}>{value === 'note' || isRecall ? label : `${label} (${count})`}</option>
      )
    );
  };
  const { skipped } = vault.catalog;
  return (
    <div class="lemma-tab">
      <div class="lemma-toolbar">
        <SearchBox query={query} onQuery={setQuery} focusOn={asked?.remember ? null : asked} />
        <div class="lemma-bar lemma-list-bar">
          <select
            class="dropdown"
            aria-label={search.filter}
            value={filter}
            onChange={(event) => setFilter(event.currentTarget.value as Filter)}
          >
            <option value="everything">{search.everything}</option>
            {LAYERS.map((kind) => option(kind, kinds[kind]))}
            {STATES.map((state) => option(state, search[state]))}
          </select>
          <span aria-live="polite">{isRecall ? result && search.results(total) : search.items(total)}</span>
          <IconButton
            icon="sliders-horizontal"
            label={strings().period.toggle}
            isOn={period !== null}
            onClick={() => setPeriod(period ? null : {})}
          />
          <IconButton
            icon="plus"
            label={strings().store.add}
            onClick={() => {
              setAdding({ title: '', text: '' });
              scroller.current!.scrollTop = 0;
            }}
          />
        </div>
        {period && <PeriodOptions period={period} onChange={setPeriod} canNarrow={!isState(filter)} />}
      </div>
      <div class="lemma-scroll" ref={scroller}>
        {adding && <NewMemoryForm key={adding.text} start={adding} onClose={() => setAdding(null)} />}
        {query === '' && filter === 'everything' && !period && top}
        <During day={day}>
          <PastNote />
          {isRecall && <LoadState {...recalled} />}
          {result && <Results result={result} onQuery={setQuery} onClearFilter={showEverything} />}
          {!isRecall && total === 0 && (
            <p class="lemma-empty">{filter === 'everything' && !asOf ? search.empty : search.emptyFilter}</p>
          )}
          {browsed.slice(0, limit).map((item) => (
            <Item key={item.path} item={withTrust(vault, item)} text={item.summary} />
          ))}
          {total > limit && limit < MOST_RESULTS && (
            <button class="lemma-more" onClick={() => setLimit(Math.min(MOST_RESULTS, limit * 2))}>
              {search.more(total - limit)}
            </button>
          )}
        </During>
        {result?.status === 'found' &&
          !asOf &&
          !isNarrowed &&
          filter === 'everything' &&
          result.matches.some(({ kind }) => kind !== 'note') && (
            <p class="lemma-caption lemma-buttons">
              {[false, true].map((erase) => (
                <LinkButton open={() => open({ path: '', forget: { query, erase } })}>
                  {strings().forgetting[erase ? 'results' : 'archiveResults']}
                </LinkButton>
              ))}
            </p>
          )}
        {skipped.length > 0 && (
          <details class="lemma-note is-warning">
            <summary>{status.skipped(skipped.length)}</summary>
            {skipped.map((file) => (
              <p key={file.path}>{describeFault(file)}</p>
            ))}
          </details>
        )}
      </div>
    </div>
  );
}
