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
}: {
  icon: string;
  label: string;
  onClick: (event: MouseEvent) => void;
}): VNode {
  return (
    <button type="button" class="clickable-icon lemma-icon-button" aria-label={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
