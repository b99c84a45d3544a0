import type { VNode } from 'preact';
import { Icon } from './icon';

export const TAB_ICONS = {
  memory: 'brain',
  chat: 'message-circle',
  learn: 'graduation-cap',
  inbox: 'inbox',
  timeline: 'calendar-days',
  health: 'heart-pulse',
};
export type Tab = keyof typeof TAB_ICONS;

interface Props<Name extends string> {
  class: string;
  /** In the order shown. */
  labels: Record<Name, string>;
  /** In a narrow sidebar they stand for the tabs that are not open. */
  icons?: Record<Name, string>;
  counts: Partial<Record<Name, number>>;
  current: Name;
  onChoose: (tab: Name) => void;
}

export function Tabs<Name extends string>({
  labels,
  icons,
  counts,
  current,
  onChoose,
  ...list
}: Props<Name>): VNode {
  const tabs = Object.keys(labels) as Name[];
  const step = (event: KeyboardEvent): void => {
    const at = tabs.indexOf(current);
    const to = { ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const next = (to + tabs.length) % tabs.length;
    onChoose(tabs[next]!);
    ((event.currentTarget as HTMLElement).children[next] as HTMLElement).focus();
  };
  return (
    <div class={list.class} role="tablist" onKeyDown={step}>
      {tabs.map((tab) => (
        <button
          key={tab}
          role="tab"
          title={icons && labels[tab]}
          aria-selected={tab === current}
          tabIndex={tab === current ? 0 : -1}
          onClick={() => onChoose(tab)}
        >
          {icons && <Icon name={icons[tab]} />}
          <span class="lemma-tab-label">{labels[tab]}</span>
          {Boolean(counts[tab]) && <span class="lemma-count">{counts[tab]}</span>}
        </button>
      ))}
    </div>
  );
}
