import { setIcon } from 'obsidian';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

export function Icon({ name }: { name: string }): VNode {
  const holder = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => setIcon(holder.current!, name), [name]);
  return <span ref={holder} class="lemma-icon" aria-hidden="true" />;
}

export function IconButton({
  icon,
  label,
  onClick,
  isOn,
}: {
  icon: string;
  label: string;
  onClick: (event: MouseEvent) => void;
  /** For a button that is a switch. */
  isOn?: boolean;
}): VNode {
  return (
    <button
      type="button"
      class={`clickable-icon lemma-icon-button${isOn ? ' is-active' : ''}`}
      aria-pressed={isOn}
      aria-label={label}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}
