import type { VNode } from 'preact';

const CLASSES: Record<string, string> = { '+': 'is-added', '-': 'is-removed' };

export function Diff({ diff }: { diff: string }): VNode {
  const lines = diff.split('\n').filter((line, at) => at > 0 || !line.startsWith('@@'));
  return (
    <div class="lemma-diff" tabIndex={0}>
      {lines.map((line) => (
        <div class={CLASSES[line.charAt(0)]}>{line.startsWith('@@') ? '⋯' : line}</div>
      ))}
    </div>
  );
}
