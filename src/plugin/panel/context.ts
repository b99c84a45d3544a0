import { createContext } from 'preact';
import { useContext, useEffect, useRef, useState } from 'preact/hooks';
import { linkGraph } from '../../../engine/cards/link-graph';
import type { ForgetRequest } from '../../../engine/erasure/forget';
import { within } from '../../../engine/files/paths';
import type { Vault } from '../../../engine/vault';
import type { MemoryService } from '../memory-service';
import { describeError, strings } from '../strings';

export interface Target {
  path: string;
  line?: number;
  editing?: boolean;
  /** Show what forgetting this would do, in place of the file. */
  forget?: ForgetRequest;
  /** Show the file as it stood on this day. */
  asOf?: string;
}

export interface PanelContext {
  memory: MemoryService;
  vault: Vault;
  /** Set when `vault` is the memory of an earlier day, which cannot be changed. */
  asOf?: string;
  /** A note opens in Obsidian's editor, and memory in the panel's own reader. */
  open: (target: Target) => void;
  follow: (link: string, from: string) => void;
}

export const Context = createContext<PanelContext | null>(null);

export function usePanel(): PanelContext {
  return useContext(Context)!;
}

export function navigation(
  memory: MemoryService,
  vault: Vault,
  read: (target: Target) => void,
): PanelContext {
  const { app } = memory;
  const open = (target: Target): void => {
    const file =
      within(vault.layout.root, target.path) === null ? app.vault.getFileByPath(target.path) : null;
    if (!file) return read(target);
    void app.workspace
      .getLeaf(false)
      .openFile(file, { eState: target.line ? { line: target.line - 1 } : {} });
  };
  const follow = (link: string, from: string): void => {
    const path = link === '' ? from : linkGraph(vault).resolve(link, from);
    if (path) open({ path });
    else memory.show({ text: strings().card.missingLink(link), isError: true });
  };
  return { memory, vault, open, follow };
}

export interface Loaded<T> {
  value?: T;
  error?: string;
}

/** The last answer stays until the next one arrives, and a late answer to an older question is dropped. */
export function useLoaded<T>(load: () => Promise<T>, inputs: unknown[]): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  const latest = useRef(0);
  useEffect(() => {
    const ticket = ++latest.current;
    load().then(
      (value) => ticket === latest.current && setLoaded({ value }),
      (error: unknown) => ticket === latest.current && setLoaded({ error: describeError(error) }),
    );
  }, inputs);
  return loaded;
}

/** While a pinyin candidate list is open, Enter and Escape belong to the input method. */
export function isKey(event: KeyboardEvent, key: string): boolean {
  // Safari ends the composition just before the key, and tells only by this code.
  return event.key === key && !event.isComposing && (event as { keyCode: number }).keyCode !== 229;
}
