import type { VNode } from 'preact';
import { isClaimKind, type Kind } from '../../../engine/cards/layers';
import { linkGraph } from '../../../engine/cards/link-graph';
import { parentOf } from '../../../engine/files/paths';
import type { Listed } from '../../../engine/recall/browse';
import type { Trust } from '../../../engine/recall/match';
import { findLinks } from '../../../engine/text/links';
import { LinkButton } from '../markdown/markdown';
import { OneLine } from '../markdown/one-line';
import { strings, titleOf, withSpeakerNamed } from '../strings';
import { CardActions } from './card-actions';
import { usePanel } from './context';

/** What a list row and the reader both know about a file. */
export interface Subject extends Partial<Trust> {
  path: string;
  kind: Kind;
  title: string;
  heading?: string;
  line?: number;
  turn?: string;
  state?: Listed['state'];
  problemLine?: number;
}

interface Props {
  item: Subject;
  text: string;
  highlights?: [number, number][];
  query?: string;
}

export function Item({ item, text, highlights, query }: Props): VNode {
  const { open } = usePanel();
  const { path, title, heading, line } = item;
  const read = (): void => open({ path, line });
  return (
    <article class="lemma-item" data-path={path}>
      <ItemTitle path={path} title={titleOf(item)} line={line} />
      {heading && heading !== title && (
        <div class="lemma-caption">
          <OneLine text={item.turn ? withSpeakerNamed(heading) : heading} />
        </div>
      )}
      {text !== '' && (text !== title || Boolean(highlights?.length)) && (
        <p class="lemma-snippet" onClick={() => activeWindow.getSelection()?.isCollapsed !== false && read()}>
          <OneLine text={text} highlights={highlights} />
        </p>
      )}
      <Standing subject={item} query={query} />
    </article>
  );
}

export function ItemTitle({ path, title, line }: Pick<Subject, 'path' | 'title' | 'line'>): VNode {
  const { open } = usePanel();
  return (
    <h2 class="lemma-title">
      <LinkButton open={() => open({ path, line })}>
        <OneLine text={title} />
      </LinkButton>
    </h2>
  );
}

/** What is known about a file, and what can be done with it. */
export function Standing(props: Parameters<typeof CardActions>[0]): VNode {
  const { verified, kind, state, needsReview } = props.subject;
  const { asOf } = usePanel();
  return (
    <div class={verified && (isClaimKind(kind) || needsReview) ? '' : 'lemma-bar'}>
      <Facts subject={props.subject} />
      {!asOf && (verified || kind === 'episode' || state === 'archived') && <CardActions {...props} />}
    </div>
  );
}

/** Kind, trust, use count and source. */
function Facts({ subject }: { subject: Subject }): VNode {
  const { memory, vault, follow } = usePanel();
  const { pinned, validFrom = '', validTo = '' } = vault.catalog.index.get(subject.path)?.card ?? {};
  const { store, kinds, levels, card, search, editor } = strings();
  const { path, kind, verified, needsReview, status, state, uses = 0, source = '', problemLine } = subject;
  const level = isClaimKind(kind) && verified;
  const links = findLinks(source);
  return (
    <div class="lemma-facts">
      <span class="lemma-kind" data-kind={kind}>
        {kinds[kind]}
      </span>
      {kind === 'note' && parentOf(path) && <span>{parentOf(path)}</span>}
      {state && state !== 'current' && (
        <span class="is-warning">{status === 'retracted' ? store.retracted : search[state]}</span>
      )}
      {pinned && <span class="is-good">{store.pinned}</span>}
      {validFrom + validTo !== '' && <span>{store.valid(validFrom, validTo)}</span>}
      {status === 'candidate' && <span class="is-warning">{card.candidate}</span>}
      {needsReview && <span class="is-bad">{search.review}</span>}
      {level && !needsReview && (
        <span class={level === 'single-source' ? '' : 'is-good'}>{levels[level]}</span>
      )}
      {level && <span>{card.uses(uses)}</span>}
      {problemLine !== undefined && <span class="is-warning">{card.problem(problemLine)}</span>}
      {memory.unsavedEdits.has(path) && <span class="is-warning">{editor.unsaved}</span>}
      {verified && (source !== '' || kind === 'record') && (
        <span>
          {source === '' ? card.noSource : `${card.source} ${links.length === 0 ? source : ''}`}
          {links.map(({ target, label }, at) => (
            <>
              {at > 0 && ', '}
              <LinkButton open={() => follow(target, path)}>
                {label || (
                  <OneLine
                    text={
                      vault.catalog.index.get(linkGraph(vault).resolve(target, path) ?? '')?.title ?? target
                    }
                  />
                )}
              </LinkButton>
            </>
          ))}
        </span>
      )}
    </div>
  );
}
