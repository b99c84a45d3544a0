import type { ComponentChildren, VNode } from 'preact';
import type { AuditResult } from '../../../engine/audit/audit';
import { HIGHLIGHTS } from '../../../engine/audit/overview';
import { LEVELS } from '../../../engine/cards/card';
import { LinkButton } from '../markdown/markdown';
import { OneLine } from '../markdown/one-line';
import { usePanel } from '../panel/context';
import { strings } from '../strings';

function Figure({ caption, children }: { caption: string; children: ComponentChildren }): VNode {
  return (
    <figure class="lemma-chart">
      <figcaption class="lemma-title">{caption}</figcaption>
      {children}
    </figure>
  );
}

export function Bars({ caption, points }: { caption: string; points: AuditResult['trend'] }): VNode | null {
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
      <span class="lemma-heading">{`${points[0]!.day} – ${points.at(-1)!.day} · ${strings().health.most(most)}`}</span>
    </Figure>
  );
}

export function Figures({ result: { overview, trend, recall } }: { result: AuditResult }): VNode {
  const { open } = usePanel();
  const { health, kinds, levels: levelNames } = strings();
  return (
    <>
      {overview.trust.length > 0 && (
        <Figure caption={health.trust}>
          {overview.trust.map(({ kind, levels }) => {
            const present = LEVELS.filter((level) => levels[level] > 0);
            const told = present.map((level) => `${levelNames[level]} ${levels[level]}`).join(', ');
            return (
              <div key={kind}>
                {kinds[kind]}
                <span class="lemma-count">{LEVELS.reduce((sum, level) => sum + levels[level], 0)}</span>
                <div class="lemma-shares" role="img" aria-label={told}>
                  {present.map((level) => (
                    <span key={level} class={`is-${level}`} style={{ flexGrow: levels[level] }} />
                  ))}
                </div>
              </div>
            );
          })}
          <div class="lemma-buttons lemma-heading">
            {LEVELS.map((level) => (
              <span key={level}>
                <span class={`lemma-swatch is-${level}`} />
                {levelNames[level]}
              </span>
            ))}
          </div>
        </Figure>
      )}
      <Bars caption={health.uses} points={overview.uses} />
      <Bars caption={health.trend} points={trend} />
      {recall && (
        <Figure caption={health.recall}>
          <p class={recall.missesAreHigh ? 'lemma-note is-warning' : ''}>{health.fitness(recall)}</p>
          {recall.neverFound.length > 0 && <p class="lemma-heading">{health.neverFound}</p>}
          {recall.neverFound.map(({ query, times }) => (
            <p key={query}>{`${query} × ${times}`}</p>
          ))}
        </Figure>
      )}
      {HIGHLIGHTS.filter((name) => overview[name].length > 0).map((name) => (
        <Figure key={name} caption={health.highlights[name]}>
          {overview[name].map(({ path, title }) => (
            <p key={path}>
              <LinkButton open={() => open({ path })}>
                <OneLine text={title} />
              </LinkButton>
            </p>
          ))}
        </Figure>
      ))}
      {overview.techniques.length > 0 && (
        <Figure caption={health.techniques}>
          {overview.techniques.map(({ name, occasions }) => (
            <p key={name}>{`${name} × ${occasions}`}</p>
          ))}
        </Figure>
      )}
    </>
  );
}
