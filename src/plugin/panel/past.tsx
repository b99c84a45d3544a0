/** The memory as it stood on an earlier day, to look at and not to change. */
import type { ComponentChildren, VNode } from 'preact';
import { vaultAsOf } from '../../../engine/store/card-history';
import type { Vault } from '../../../engine/vault';
import { strings } from '../strings';
import { Context, navigation, useLoaded, usePanel, type Loaded, type PanelContext } from './context';

/** The list and the reader share one, since making it reads all of history. */
const latest = new WeakMap<Vault, { key: string; past: Promise<Vault> }>();

/** With no day, the present. */
export function useDay(asOf: string | undefined): Loaded<PanelContext> {
  const present = usePanel();
  const { memory, vault } = present;
  const key = asOf ? `${asOf} ${memory.version}` : '';
  const loaded = useLoaded<PanelContext>(async () => {
    if (!asOf) return present;
    if (latest.get(vault)?.key !== key) latest.set(vault, { key, past: sweptAsOf(vault, asOf) });
    const past = await latest.get(vault)!.past;
    return { ...navigation(memory, past, (target) => present.open({ ...target, asOf })), asOf };
  }, [key]);
  if (!asOf) return { value: present };
  // The present must not be shown as the past while that is being read.
  return loaded.value && !loaded.value.asOf ? {} : loaded;
}

async function sweptAsOf(vault: Vault, asOf: string): Promise<Vault> {
  const past = await vaultAsOf(vault, asOf);
  await past.ensureFresh();
  return past;
}

export function OnDay({ asOf, children }: { asOf?: string; children: ComponentChildren }): VNode {
  return <During day={useDay(asOf)}>{children}</During>;
}

export function During({
  day: { value, error },
  children,
}: {
  day: Loaded<PanelContext>;
  children: ComponentChildren;
}): VNode {
  if (value) return <Context.Provider value={value}>{children}</Context.Provider>;
  return <p class={`lemma-note${error ? ' is-error' : ''}`}>{error ?? strings().status.opening}</p>;
}

export function PastNote(): VNode | null {
  const { asOf } = usePanel();
  return asOf ? <p class="lemma-note is-warning">{strings().period.past(asOf)}</p> : null;
}
