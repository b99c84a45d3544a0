import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { strings } from '../strings';

export const PAGE = 10;

export function Paged<T>({
  items,
  each,
  first = PAGE,
}: {
  items: readonly T[];
  each: (item: T) => VNode;
  first?: number;
}): VNode {
  const [limit, setLimit] = useState(first);
  return (
    <>
      {items.slice(0, limit).map(each)}
      {items.length > limit && (
        <button class="lemma-more" onClick={() => setLimit(limit * 3)}>
          {strings().search.more(items.length - limit)}
        </button>
      )}
    </>
  );
}
