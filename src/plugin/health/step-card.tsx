import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { applyFixes, dismiss, findingsById, previewFixes } from '../../../engine/audit/act';
import { isToDo, type Finding, type Step } from '../../../engine/audit/finding';
import { stemOf, within } from '../../../engine/files/paths';
import { localDay } from '../../../engine/text/dates';
import { LinkButton } from '../markdown/markdown';
import { OneLine } from '../markdown/one-line';
import { useLoaded, usePanel } from '../panel/context';
import { Diff } from '../panel/diff';
import { describeFault, strings } from '../strings';
import { PAGE, Paged } from '../panel/paged';

export function StepCard({ step: { check, findings } }: { step: Step }): VNode {
  const { health } = strings();
  const [isOpen, setOpen] = useState(false);
  const [problem, advice] = health.steps[check];
  const isSafe = check === 'safe-fixes';
  const toggle = (
    <button aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
      {isOpen ? health.hide : health.show}
    </button>
  );
  return (
    <section class={`lemma-item lemma-step is-${findings[0]!.severity}`} data-check={check}>
      <h2 class="lemma-title">
        {problem}
        <span class="lemma-count">{findings.length}</span>
      </h2>
      <p class="lemma-caption">{advice}</p>
      {isSafe ? (
        <Actions findings={findings} fixLabel={health.fixAll} isMain extra={toggle} />
      ) : (
        <div class="lemma-buttons">
          {toggle}
          {isOpen && findings.length > 1 && <DismissButton findings={findings} label={health.dismissAll} />}
        </div>
      )}
      {isOpen && <FindingList findings={findings} named={isSafe} />}
    </section>
  );
}

export function FindingList({ findings, named = false }: { findings: Finding[]; named?: boolean }): VNode {
  return (
    <Paged
      items={findings}
      each={(finding) => <FindingRow key={finding.id} finding={finding} named={named} />}
    />
  );
}

function FindingRow({ finding, named }: { finding: Finding; named: boolean }): VNode {
  const { vault, open } = usePanel();
  const { health } = strings();
  const { check, path, line, title, evidence, related = [], code, fix, firstSeen, linkedFrom } = finding;
  const facts = [
    named && health.steps[check][0],
    line && health.line(line),
    linkedFrom && health.linkedFrom(linkedFrom),
    firstSeen === localDay(Date.now()) && health.isNew,
  ];
  const dismissal = isToDo(finding) && <DismissButton findings={[finding]} label={health.dismiss} />;
  return (
    <div class="lemma-finding">
      <LinkButton open={() => open({ path, line })}>
        <OneLine text={title} />
      </LinkButton>{' '}
      <span class="lemma-caption">{facts.filter(Boolean).join(' · ')}</span>
      {evidence && (
        <p class="lemma-evidence">{code ? describeFault({ code, path, message: evidence }) : evidence}</p>
      )}
      {related.slice(0, PAGE).map((other) => (
        <p key={other} class="lemma-caption">
          {health.see}
          <LinkButton open={() => open({ path: other })}>
            <OneLine text={vault.catalog.index.get(other)?.title ?? stemOf(other)} />
          </LinkButton>
        </p>
      ))}
      {fix ? (
        <Actions findings={[finding]} fixLabel={health.fixes[fix.action]} extra={dismissal} />
      ) : (
        dismissal && <div class="lemma-buttons">{dismissal}</div>
      )}
    </div>
  );
}

function DismissButton({ findings, label }: { findings: Finding[]; label: string }): VNode {
  const { memory } = usePanel();
  const hide = (): Promise<unknown> =>
    memory.act(
      (vault) => dismiss(vault, findings),
      (receipt) => ({ text: strings().health.dismissed, receipt }),
    );
  return <button onClick={() => void hide()}>{label}</button>;
}

interface ActionsProps {
  findings: Finding[];
  fixLabel: string;
  isMain?: boolean;
  extra?: VNode | false;
}

export function Actions({ findings, fixLabel, isMain, extra }: ActionsProps): VNode {
  const { memory } = usePanel();
  const { health } = strings();
  const [isPreviewed, setPreviewed] = useState(false);
  const [isBusy, setBusy] = useState(false);
  const fix = async (): Promise<void> => {
    setBusy(true);
    // The list on screen may be older than the files.
    const ids = findings.map(({ id }) => id);
    await memory.act(
      async (vault) => applyFixes(vault, await findingsById(vault, ids)),
      (receipt) => ({ text: health.fixed(ids.length), receipt }),
    );
    setBusy(false);
    setPreviewed(false);
  };
  return (
    <>
      <div class="lemma-buttons">
        <button class={isMain ? 'mod-cta' : ''} disabled={isBusy} onClick={() => void fix()}>
          {fixLabel}
        </button>
        <button aria-expanded={isPreviewed} onClick={() => setPreviewed(!isPreviewed)}>
          {health.preview}
        </button>
        {extra}
      </div>
      {isPreviewed && !isBusy && <Changes findings={findings} />}
    </>
  );
}

function Changes({ findings }: { findings: Finding[] }): VNode {
  const { vault } = usePanel();
  const { health } = strings();
  const { value = [], error } = useLoaded(
    () => previewFixes(vault, findings),
    [findings.map(({ id }) => id).join()],
  );
  return (
    <>
      {error && <p class="lemma-note is-error">{error}</p>}
      <Paged
        items={value}
        each={({ path, change, diff }) => (
          <div key={path}>
            <p class="lemma-caption">{`${within(vault.layout.root, path)} ${health.changes[change]}`}</p>
            {diff && <Diff diff={diff} />}
          </div>
        )}
      />
    </>
  );
}
