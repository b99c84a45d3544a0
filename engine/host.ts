import type { FilePort } from './files/port';

/** What the plugin or the command line lends to the engine. */
export interface Host {
  files: FilePort;
  /** The vault's absolute path, where the host has one. */
  folder?: string;
  /** Names this copy of the vault on this device. It is random, and kept outside the vault. */
  device: string;
  /** Text that this device keeps for this vault, outside it. */
  ledgerCopy?: { read(): string; append(lines: string): void };
  /** Show only the notes in these folders, and no conversations, which range over every folder. */
  scope?: readonly string[];
  /** It passes on change events, and sweeps when the user comes back to it. */
  followsChanges?: boolean;
  now(): number;
  /** Awaited often during long work. It returns a promise when it is time to let the window draw. */
  breathe(): Promise<void> | undefined;
}

export type Progress = (done: number, total: number) => void;

/** Runs stepwise work to its end, breathing between steps. */
export async function runSteps<T>(host: Host, steps: Generator<void, T>): Promise<T> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    await host.breathe();
  }
}
