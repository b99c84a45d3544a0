import type { VNode } from 'preact';
import type { Excluded } from '../../../engine/recall/match';
import type { RecallResult } from '../../../engine/recall/recall';
import { LinkButton } from '../markdown/markdown';
import { OneLine } from '../markdown/one-line';
import { strings } from '../strings';
import { usePanel } from './context';
import { Item } from './item';

interface Props {
  result: RecallResult;
  onQuery: (query: string) => void;
  onClearFilter: () => void;
}

export function Results({ result, onQuery, onClearFilter }: Props): VNode {
  const { search } = strings();
  const { query, status, miss, matches, excluded } = result;
  return (
    <>
      {result.time && <p class="lemma-caption">{search.time(result.time)}</p>}
      {result.corrections?.map(({ typed, read }) => (
        <p key={typed} class="lemma-caption">
          {search.readAs(typed, read)}
        </p>
      ))}
      {!miss && result.unknownWords && <p class="lemma-caption">{search.unknown(result.unknownWords)}</p>}
      {miss && (
        <div class="lemma-note lemma-miss">
          <p>{status === 'weak' && miss.cause === 'words' ? search.weak : search.misses[miss.cause]}</p>
          {miss.unknownWords.length > 0 && <p>{search.unknown(miss.unknownWords)}</p>}
          {miss.suggestion && (
            <p>
              {search.didYouMean}{' '}
              <LinkButton open={() => onQuery(miss.suggestion!)}>{miss.suggestion}</LinkButton>
            </p>
          )}
          {['filter', 'time', 'event'].includes(miss.cause) && (
            <button onClick={onClearFilter}>{search.showEverything}</button>
          )}
        </div>
      )}
      <SetAside label={search.setAside} excluded={excluded} isOpen={matches.length === 0} />
      {matches.map((match) => (
        <Item
          key={`${match.path} ${match.turn}`}
          item={match}
          text={match.snippet}
          highlights={match.highlights}
          query={query}
        />
      ))}
    </>
  );
}

/** Cards whose boundary rules the question out. */
export function SetAside({
  label,
  excluded,
  isOpen,
}: {
  label: string;
  excluded: Excluded[];
  isOpen: boolean;
}): VNode | null {
  const { open } = usePanel();
  const { search } = strings();
  if (excluded.length === 0) return null;
  return (
    <details class="lemma-note lemma-excluded" open={isOpen}>
      <summary>{`${label} (${excluded.length})`}</summary>
      {excluded.map(({ path, title, boundaryHits }) => (
        <p key={path}>
          <LinkButton open={() => open({ path })}>
            <OneLine text={title} />
          </LinkButton>
          <br />
          <OneLine text={search.notWhen(boundaryHits)} />
        </p>
      ))}
    </details>
  );
}
