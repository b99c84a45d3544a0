import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { groupBy } from '../../../engine/group-by';
import { clinic } from '../../../engine/sessions/clinic/clinic';
import { figuresText, type Diagnosis, type Place } from '../../../engine/sessions/clinic/diagnose';
import { readLines } from '../../../engine/sessions/clinic/evidence';
import type { LogSource } from '../../../engine/sessions/log-source';
import { LinkButton } from '../markdown/markdown';
import { useLoaded, usePanel } from '../panel/context';
import { strings } from '../strings';
import { Fold } from '../panel/fold';
import { LoadState } from '../panel/load-state';
import { PAGE, Paged } from '../panel/paged';

/** Mounted only when unfolded, so no log is read until the user asks. */
export function Diagnostics(): VNode {
  const { memory, vault } = usePanel();
  const { clinic: words, health } = strings();
  const [tries, setTries] = useState(0);
  const { value, error } = useLoaded(async () => {
    const { all: logs, skipped } = await memory.conversations.logs(vault);
    return { logs, ...(await clinic(vault, { logs, skipped, withSaved: true })) };
  }, [vault.layout.gateVersion, vault.erasures.signature, tries]);
  if (!value) return <LoadState error={error} label={health.checking} onRetry={() => setTries(tries + 1)} />;

  const { logs, sessions, findings, checks, prescriptions, prescriptionsOmitted, skipped } = value;
  const lists: [label: string, lines: string[]][] = [
    [words.clear, checks.flatMap(({ check, state }) => (state === 'clear' ? words.diagnoses[check] : []))],
    [
      words.unchecked,
      checks.flatMap(({ check, lacks, amount = 0 }) =>
        lacks ? `${words.diagnoses[check]} — ${words.lacks[lacks](amount)}` : [],
      ),
    ],
    [words.skipped, skipped.map(strings().capture.skipped)],
  ];
  return (
    <>
      <p class="lemma-caption">{words.summary(findings.length, sessions)}</p>
      {vault.host.folder === undefined && <p class="lemma-caption">{words.savedOnly}</p>}
      {[...groupBy(findings, ({ check }) => check)].map(([check, own]) => (
        <section
          key={check}
          class={`lemma-item lemma-step${own[0]!.severity === 'high' ? ' is-error' : ''}`}
          data-check={check}
        >
          <h2 class="lemma-title">
            {words.diagnoses[check]}
            {own[0]!.confidence === 'suspected' && <span class="lemma-count">{words.suspected}</span>}
          </h2>
          <p class="lemma-caption">{words.remedies[own[0]!.remedies[0]!][0]}</p>
          <Paged
            items={own}
            each={(finding) => (
              <DiagnosisRow key={finding.locator + finding.subject} finding={finding} logs={logs} />
            )}
          />
        </section>
      ))}
      {prescriptions.length > 0 && (
        <Fold label={words.toTry} count={prescriptions.length}>
          {prescriptions.map(({ id }) => {
            const [action, risk, verify] = words.remedies[id];
            return (
              <p key={id}>
                {action} <span class="lemma-caption">{words.caveats(risk, verify)}</span>
              </p>
            );
          })}
          {prescriptionsOmitted > 0 && <p class="lemma-caption">{words.omitted(prescriptionsOmitted)}</p>}
        </Fold>
      )}
      {lists
        .filter(([, lines]) => lines.length > 0)
        .map(([label, lines]) => (
          <Fold key={label} label={label} count={lines.length}>
            <Paged items={lines} each={(line) => <p class="lemma-caption">{line}</p>} />
          </Fold>
        ))}
    </>
  );
}

function DiagnosisRow({ finding, logs }: { finding: Diagnosis; logs: LogSource[] }): VNode {
  const { memory, vault } = usePanel();
  const { clinic: words } = strings();
  const [isOpen, setOpen] = useState(false);
  const { subject, figures, places, placesOmitted, card } = finding;
  const makeCard = (): void => {
    const source = places.flatMap(({ path }) => (vault.catalog.index.get(path) ? path : []));
    memory.request = { remember: { ...card!, source } };
    memory.announce();
  };
  return (
    <div class="lemma-finding">
      {subject && <p class="lemma-evidence">{subject}</p>}
      <p>{figuresText(figures, words.figures, words.bases)}</p>
      <div class="lemma-buttons">
        {card && <button onClick={makeCard}>{words.makeCard}</button>}
        <button aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {words.evidence}
        </button>
      </div>
      {isOpen && places.map((place) => <PlaceView key={place.path} place={place} logs={logs} />)}
      {isOpen && placesOmitted > 0 && <p class="lemma-caption">{words.omitted(placesOmitted)}</p>}
    </div>
  );
}

function PlaceView({ place, logs }: { place: Place; logs: LogSource[] }): VNode {
  const { vault, open } = usePanel();
  const entry = vault.catalog.index.get(place.path);
  if (!entry) return <LogLines place={place} logs={logs} />;
  return (
    <p>
      <LinkButton open={() => open({ path: place.path, line: place.lines[0] })}>{entry.title}</LinkButton>
    </p>
  );
}

function LogLines({ place: { path, lines, locator }, logs }: { place: Place; logs: LogSource[] }): VNode {
  const { vault } = usePanel();
  const { clinic: words, search } = strings();
  const [limit, setLimit] = useState(PAGE);
  const { value, error } = useLoaded(() => readLines(vault, logs, path, lines, limit), [limit]);
  return (
    <>
      <p class="lemma-evidence">{locator}</p>
      {error && <p class="lemma-note is-error">{error}</p>}
      <div class="lemma-diff" tabIndex={0}>
        {value?.lines.map(({ line, text, cut }) => (
          <p key={line}>
            <b>{line}</b> {text + (cut > 0 ? words.cut(cut) : '')}
          </p>
        ))}
      </div>
      {Boolean(value?.omitted) && (
        <button class="lemma-more" onClick={() => setLimit(limit * 3)}>
          {search.more(value!.omitted)}
        </button>
      )}
    </>
  );
}
