import type { VNode } from 'preact';
import type { AuditResult } from '../../../engine/audit/audit';
import { HIGHLIGHTS } from '../../../engine/audit/overview';
import { LEVELS } from '../../../engine/cards/card';
import { LinkButton } from '../markdown/markdown';
import { OneLine } from '../markdown/one-line';
import { Bars, Figure } from '../panel/chart';
import { usePanel } from '../panel/context';
import { strings } from '../strings';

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
          <div class="lemma-buttons lemma-caption">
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
          {recall.neverFound.length > 0 && <p class="lemma-caption">{health.neverFound}</p>}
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
