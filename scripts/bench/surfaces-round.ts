/** What `bench:surfaces` asks of each interface. */
import { randomId } from '../../engine/files/text-file';

export interface Sample {
  /** From the input to the answer. */
  ms: number;
  /** In Chromium: to the first sign of work, or else to the answer. */
  signMs?: number;
  /** In Chromium: the part of it spent waiting for the stand-in's bridge to the disk, and the calls that crossed. */
  bridgeMs?: number;
  fileCalls?: number;
  /** In Chromium: of the main thread until it rests, with whatever is redrawn after the answer. On the desktop's port: of the process. */
  cpuMs?: number;
  /** The longest that the window could not draw. Chromium tells only of 50 ms and more. */
  longestMs?: number;
}

export interface Round {
  number: number;
  /** An action whose name starts with `palette` is listed under that interface. */
  record: (action: string, sample: Sample) => void;
}

/** Does its actions once, and throws if one does not give its answer. */
export type Feature = (round: Round) => Promise<unknown>;

export type Surface = (folder: string) => Promise<{
  features: Record<string, Feature>;
  close?: () => Promise<void>;
}>;

/** Each with a file that answers it in both vaults. */
export const QUESTIONS = [
  { query: 'how do I bound the mixing time of a Markov chain', finds: 'Probability/Markov chains.md' },
  { query: '一致收敛时能否交换极限与积分', finds: '分析/一致收敛.md' },
  { query: 'when did Caroline go to the support group', finds: 'episodes/2023-05-08' },
];

/** Unlike any other, so that it is new however often a kept vault is used. */
export function newFact(): { title: string; text: string } {
  const word = (): string => randomId(5).replace(/\d/g, (digit) => 'ghjklmnpqr'[Number(digit)]!);
  return { title: `Rule ${word()}`, text: `Every ${word()} sheaf on a ${word()} scheme is ${word()}.` };
}
