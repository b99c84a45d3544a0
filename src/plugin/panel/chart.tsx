import type { ComponentChildren, VNode } from 'preact';
import { strings } from '../strings';

export function Figure({ caption, children }: { caption: string; children: ComponentChildren }): VNode {
  return (
    <figure class="lemma-chart">
      <figcaption class="lemma-title">{caption}</figcaption>
      {children}
    </figure>
  );
}

export function Bars({
  caption,
  points,
}: {
  caption: string;
  points: { day: string; count: number }[];
}): VNode | null {
  const most = Math.max(...points.map(({ count }) => count));
  if (points.length < 2 || most === 0) return null;
  const told = points.map(({ day, count }) => `${day}: ${count}`);
  return (
    <Figure caption={caption}>
      <div class="lemma-bars" role="img" aria-label={told.join(', ')}>
        {points.map(({ day, count }, at) => (
          <span key={day} title={told[at]} style={{ height: `${(100 * count) / most}%` }} />
        ))}
      </div>
      <span class="lemma-caption">{`${points[0]!.day} – ${points.at(-1)!.day} · ${strings().health.most(most)}`}</span>
    </Figure>
  );
}
