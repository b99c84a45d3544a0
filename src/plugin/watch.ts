/** Follows changes by events, and sweeps on focus for those that came with none. */
import { debounce, type Events, type Plugin } from 'obsidian';
import { isMachinery } from '../../engine/cards/layers';
import { isMarkdown, nameOf, within } from '../../engine/files/paths';
import type { Rename } from '../../engine/store/relink';
import type { MemoryService } from './memory-service';

const SETTLE_MS = 150;
/** Switching windows back and forth should not stat a large vault each time. */
const SWEEP_GAP_MS = 2000;

export function watchVault(plugin: Plugin, memory: MemoryService): void {
  const { vault } = plugin.app;
  const changed = new Set<string>();
  const renames: Rename[] = [];
  let needsSweep = false;
  const flush = debounce((): void => {
    // Most events in the middle of an action are its own, and taking them in would hold up its answer.
    if (memory.activity.isBusy) return void flush();
    void (needsSweep ? memory.sweep() : Promise.resolve()).then(() => memory.notice(paths()));
    needsSweep = false;
    if (renames.length > 0) void memory.followRenames(renames.splice(0));
  }, SETTLE_MS);
  const paths = (): string[] => {
    const taken = [...changed];
    changed.clear();
    return taken;
  };

  const onChange = (path: string): void => {
    const root = memory.vault?.layout.root ?? '';
    const inRoot = within(root, path);
    if (/^(?:cache|\.journal)(?:\/|$)/.test(inRoot ?? '')) return;
    if (isMarkdown(path) || nameOf(path) === 'app.json') changed.add(path);
    // Probably a folder, whose files get no events of their own when it is moved or deleted.
    else if (path === root || (!(inRoot ?? path).includes('.') && !isMachinery(inRoot ?? '')))
      needsSweep = true;
    else return;
    flush();
  };
  plugin.registerEvent(vault.on('create', (file) => onChange(file.path)));
  plugin.registerEvent(vault.on('modify', (file) => onChange(file.path)));
  plugin.registerEvent(vault.on('delete', (file) => onChange(file.path)));
  plugin.registerEvent(
    vault.on('rename', ({ path: to }, from) => {
      if (isMarkdown(from) && isMarkdown(to)) renames.push({ from, to });
      [from, to].forEach(onChange);
    }),
  );
  // The typed events leave out hidden folders. This untyped one does not.
  plugin.registerEvent((vault as Events).on('raw', (path) => typeof path === 'string' && onChange(path)));

  let lastSweep = -Infinity;
  const sweepOnFocus = debounce(() => {
    if (performance.now() - lastSweep < SWEEP_GAP_MS) return void sweepOnFocus();
    lastSweep = performance.now();
    void memory.sweep();
  }, SETTLE_MS);
  plugin.registerDomEvent(window, 'focus', () => sweepOnFocus());
  plugin.registerDomEvent(activeDocument, 'visibilitychange', () => activeDocument.hidden || sweepOnFocus());
  plugin.register(() => [flush, sweepOnFocus].forEach((pending) => pending.cancel()));
}
