import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { forget, previewForget, type ForgetRequest } from '../../../engine/erasure/forget';
import type { Target } from '../../../engine/erasure/targets';
import { OneLine } from '../markdown/one-line';
import { strings } from '../strings';
import { useLoaded, usePanel } from './context';
import { IconButton } from './icon';
import { LoadState } from './load-state';

/** Everything that forgetting would touch, before it does. */
export function ForgetPage({
  request,
  onBack,
  onDone,
}: {
  request: ForgetRequest;
  onBack: () => void;
  onDone: () => void;
}): VNode {
  const { memory, vault } = usePanel();
  const { card, editor, forgetting: words } = strings();
  const [withSources, setWithSources] = useState(false);
  const [isBusy, setBusy] = useState(false);
  const [refusals, setRefusals] = useState(0);
  // The forgetting itself changes the memory, which calls for no new preview.
  const previewed = useRef('');
  if (!isBusy) previewed.current = memory.version;
  const { value: plan, error } = useLoaded(
    async () => ({ ...(await previewForget(vault, { ...request, withSources })), withSources }),
    [withSources, previewed.current, refusals],
  );
  const page = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => page.current!.focus(), []);
  const titled = (paths: string[] = []): Target[] =>
    paths.map((path) => ({ path, title: vault.catalog.index.get(path)?.title ?? path }));
  const groups: [string, Target[] | undefined][] = [
    [request.erase ? words.willErase : words.willArchive, plan?.targets],
    [words.retracted, titled(plan?.retracted)],
    [words.flagged, titled(plan?.flagged)],
    [words.pinned, titled(plan?.skipped.flatMap(({ path, reason }) => (reason === 'pinned' ? path : [])))],
    [words.sources, plan?.sources],
    [
      words.remains,
      [
        ...(plan?.remains ?? []),
        ...titled(
          plan?.skipped.flatMap(({ path, reason }) =>
            reason === 'note' && !plan.remains.some((kept) => kept.path === path) ? path : [],
          ),
        ),
      ],
    ],
  ];

  const go = async (): Promise<void> => {
    setBusy(true);
    const paths = plan!.targets.map(({ path }) => path);
    const done = await memory.act(
      () => forget(vault, { ...request, withSources, previewed: plan!.targets }),
      (receipt) =>
        receipt.erase
          ? { text: words.erased(paths.length) }
          : { text: words.archived(paths.length), receipt },
    );
    setBusy(false);
    if (!done) return setRefusals(refusals + 1);
    if (request.erase) for (const path of paths) memory.unsavedEdits.delete(path);
    onDone();
  };

  return (
    <div class="lemma-page lemma-forget" ref={page} tabIndex={-1}>
      <div class="lemma-page-bar">
        <IconButton icon="arrow-left" label={card.back} onClick={onBack} />
        <h2 class="lemma-title">{request.erase ? words.erase : card.archive}</h2>
      </div>
      <div class="lemma-scroll">
        {!isBusy && <LoadState value={plan} error={error} />}
        {plan?.targets.length === 0 && <p class="lemma-note">{words.nothing}</p>}
        {groups.map(
          ([label, items = []]) =>
            items.length > 0 && (
              <dl key={label} class="lemma-details">
                <dt>{label}</dt>
                {items.map(({ title }) => (
                  <dd>
                    <OneLine text={title} />
                  </dd>
                ))}
              </dl>
            ),
        )}
        {(withSources || Boolean(plan?.sources.length)) && (
          <label class="lemma-choice">
            <input type="checkbox" checked={withSources} onChange={() => setWithSources(!withSources)} />
            {words.withSources}
          </label>
        )}
        {request.erase && <p class="lemma-note is-warning">{words.warning}</p>}
        <div class="lemma-buttons">
          <button
            class={request.erase ? 'mod-warning' : 'mod-cta'}
            disabled={isBusy || !plan?.targets.length || plan.withSources !== withSources}
            onClick={() => void go()}
          >
            {request.erase ? words.erase : card.archive}
          </button>
          <button onClick={onBack}>{editor.cancel}</button>
        </div>
      </div>
    </div>
  );
}
