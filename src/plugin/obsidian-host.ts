import { FileSystemAdapter, Platform, type App } from 'obsidian';
import { randomId } from '../../engine/files/text-file';
import type { Host } from '../../engine/host';
import { AdapterFiles } from './adapter-files';
import { breathing } from './breathing';

const DEVICE_KEY = 'lemma-memory-device';
const LEDGER_KEY = 'lemma-memory-ledger';

/** The vault's real folder, where Node can reach it. */
async function desktopFolder({ vault: { adapter } }: App): Promise<string | null> {
  if (!Platform.isDesktopApp || Platform.isMobile || !(adapter instanceof FileSystemAdapter)) return null;
  // A desktop app that emulates a phone withholds Node.
  const fs = await import('../node/node-files').catch(() => null);
  return fs?.isFolder(adapter.getBasePath()) ? adapter.getBasePath() : null;
}

export async function createHost(app: App, interrupt: Host['breathe']): Promise<Host> {
  return {
    ...(await storageOf(app)),
    followsChanges: true,
    now: () => Date.now(),
    breathe: breathing(interrupt),
  };
}

async function storageOf(app: App): Promise<Pick<Host, 'files' | 'folder' | 'device' | 'ledgerCopy'>> {
  const folder = await desktopFolder(app);
  if (folder !== null) {
    const [{ NodeFiles }, { deviceOf }] = await Promise.all([
      import('../node/node-files'),
      import('../node/device'),
    ]);
    const files = new NodeFiles(folder, 'background');
    return { files, folder: files.folder, ...deviceOf(files.folder) };
  }
  const stored: unknown = app.loadLocalStorage(DEVICE_KEY);
  const device = typeof stored === 'string' ? stored : randomId(6);
  app.saveLocalStorage(DEVICE_KEY, device);
  const read = (): string => (app.loadLocalStorage(LEDGER_KEY) as string | null) ?? '';
  return {
    files: new AdapterFiles(app.vault.adapter, (path) => app.vault.getFileByPath(path)?.stat),
    device,
    ledgerCopy: { read, append: (lines) => app.saveLocalStorage(LEDGER_KEY, read() + lines) },
  };
}
