import type { VNode } from 'preact';
import { strings } from '../strings';

export const TABS = ['memory', 'chat', 'inbox', 'timeline', 'health'] as const;
export type Tab = (typeof TABS)[number];

interface Props {
  current: Tab;
  onChoose: (tab: Tab) => void;
  counts: Partial<Record<Tab, number>>;
}

export function Tabs({ current, onChoose, counts }: Props): VNode {
  const step = (event: KeyboardEvent): void => {
    const by = { ArrowRight: 1, ArrowLeft: TABS.length - 1 }[event.key];
    if (by === undefined) return;
    const next = (TABS.indexOf(current) + by) % TABS.length;
    onChoose(TABS[next]!);
    ((event.currentTarget as HTMLElement).children[next] as HTMLElement).focus();
  };
  return (
    <div class="lemma-tabs" role="tablist" onKeyDown={step}>
      {TABS.map((tab) => (
        <button
          key={tab}
          role="tab"
          aria-selected={tab === current}
          tabIndex={tab === current ? 0 : -1}
          onClick={() => onChoose(tab)}
        >
          {strings().tabs[tab]}
          {Boolean(counts[tab]) && <span class="lemma-count">{counts[tab]}</span>}
        </button>
      ))}
    </div>
  );
}
