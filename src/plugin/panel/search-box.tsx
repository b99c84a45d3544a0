import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { strings } from '../strings';
import { onEscape } from './focus';
import { Icon, IconButton } from './icon';

interface Props {
  query: string;
  onQuery: (query: string) => void;
  /** The box takes the focus whenever this changes. */
  focusOn?: unknown;
  label?: string;
}

export function SearchBox({ query, onQuery, focusOn, label }: Props): VNode {
  const { search } = strings();
  const input = useRef<HTMLInputElement>(null);
  // The value is set by hand: a redraw in the middle of a composition must not reset it.
  // It is set at once, since a later effect would take back the keys pressed meanwhile.
  useLayoutEffect(() => {
    if (input.current!.value !== query) input.current!.value = query;
  }, [query]);
  useEffect(() => {
    if (focusOn) input.current!.focus();
  }, [focusOn]);
  const clear = (): void => {
    onQuery('');
    input.current!.focus();
  };
  return (
    <div class="lemma-search">
      <Icon name="search" />
      <input
        ref={input}
        type="text"
        role="searchbox"
        enterKeyHint="search"
        spellcheck={false}
        aria-label={label ?? search.label}
        placeholder={label ?? search.placeholder}
        // Half-typed pinyin is not a query; the finished composition is.
        onCompositionEnd={(event) => onQuery(event.currentTarget.value)}
        onInput={(event) => event.isComposing || onQuery(event.currentTarget.value)}
        onKeyDown={query === '' ? undefined : onEscape(clear)}
      />
      {query !== '' && <IconButton icon="x" label={search.clear} onClick={clear} />}
    </div>
  );
}
