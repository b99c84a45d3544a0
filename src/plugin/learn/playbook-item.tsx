import type { ComponentChildren, VNode } from 'preact';
import type { Played } from '../../../engine/learning/playbook/list';
import type { Partner } from '../../../engine/learning/playbook/pairs';
import { OUTCOMES, type Tally } from '../../../engine/learning/playbook/record';
import type { Suggestion } from '../../../engine/learning/playbook/suggest';
import { LinkButton } from '../markdown/markdown';
import { OneLine } from '../markdown/one-line';
import { usePanel } from '../panel/context';
import { strings } from '../strings';

const MOST_PARTNERS = 3;

interface Props {
  item: Omit<Played, 'summary'> & Partial<Suggestion>;
  text: string;
  isNext?: boolean;
  children?: ComponentChildren;
}

/** A strategy with its record and, for a problem, why it is offered. */
export function StrategyItem({ item, text, isNext, children }: Props): VNode {
  const { open } = usePanel();
  const { playbook, card, search } = strings();
  const { path, title, status, needsReview, record, tried, highlights } = item;
  const tallies = (tally: Tally): string[] =>
    OUTCOMES.flatMap((outcome) => (tally[outcome] > 0 ? playbook.tally(outcome, tally[outcome]) : []));
  const [own, reported] = [tallies(record), tallies(record.reported)];
  const words = (label: string, parts: string[] = [], between = '; '): VNode | false =>
    parts.length > 0 && (
      <p>
        <b>{label}</b> <OneLine text={parts.join(between)} />
      </p>
    );
  const partners = (label: string, some: Partner[] = []): VNode | false =>
    some.length > 0 && (
      <p>
        <b>{label}</b>
        {some.slice(0, MOST_PARTNERS).map((partner) => (
          <>
            {' '}
            <LinkButton open={() => open({ path: partner.path })}>
              <OneLine text={partner.title} />
            </LinkButton>
            {` ${partner.count}×`}
          </>
        ))}
      </p>
    );
  return (
    <article class={`lemma-item lemma-strategy${isNext ? ' is-next' : ''}`} data-path={path}>
      {isNext && <div class="lemma-next">{playbook.next}</div>}
      <h2 class="lemma-title">
        <LinkButton open={() => open({ path })}>
          <OneLine text={title} />
        </LinkButton>
      </h2>
      {text !== '' && (
        <p class="lemma-snippet">
          <OneLine text={text} highlights={highlights} />
        </p>
      )}
      <div class="lemma-reasons">
        {words(card.moves, item.moves, ' → ')}
        {words(playbook.prefer, item.prefer)}
        {words(playbook.avoid, item.avoid)}
        {words(playbook.matched, item.matched, ', ')}
        {partners(playbook.rescues, item.rescues)}
        {partners(playbook.alongside, item.alongside)}
        {partners(playbook.followedBy, item.followedBy)}
        {item.notApplicableWhen && (
          <p>
            <OneLine text={search.notWhen([item.notApplicableWhen])} />
          </p>
        )}
      </div>
      <div class="lemma-facts">
        {tried && (
          <span class={tried.outcome === 'worked' ? 'is-good' : 'is-bad'}>
            {playbook.here(tried.outcome, tried.actor !== 'user')}
          </span>
        )}
        {status === 'candidate' && <span class="is-warning">{card.candidate}</span>}
        {needsReview && <span class="is-bad">{search.review}</span>}
        {own.map((tally) => (
          <span>{tally}</span>
        ))}
        {reported.length > 0 && <span>{playbook.reported(reported)}</span>}
        {own.length + reported.length === 0 && <span>{playbook.untried}</span>}
      </div>
      {children}
    </article>
  );
}
