import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';

interface Props {
  label: string;
  count?: number;
  startsOpen?: boolean;
  children: ComponentChildren;
}

/** What is folded away is not mounted, and so costs nothing. */
export function Fold({ label, count, startsOpen = false, children }: Props): VNode {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <details class="lemma-fold" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {label}
        {count !== undefined && <span class="lemma-count">{count}</span>}
      </summary>
      {isOpen && children}
    </details>
  );
}
