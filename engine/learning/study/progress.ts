/** What one card's events add up to. */
import { dayNumber } from '../../text/dates';
import { isGrade, nextMemory, type Memory } from '../review/schedule';
import { inForce, type StudyEvent } from './events';

/** The learner's own word, a tutor's check, and what a model observed: each for and against. */
export const SIGNS = {
  understood: ['word', true],
  unsure: ['word', false],
  passed: ['check', true],
  failed: ['check', false],
  'seemed-sure': ['observation', true],
  'seemed-lost': ['observation', false],
} as const;
export type SignAction = keyof typeof SIGNS;
export type SignKind = (typeof SIGNS)[SignAction][0];

export interface Sign {
  isGood: boolean;
  time: number;
  day: number;
}

/** Days are numbered from 1970. Of each kind of sign, the latest is kept. */
export interface Progress extends Partial<Record<SignKind, Sign>> {
  /** Of the latest event, undone or not. */
  time: number;
  /** Unset until the learner has put the card in review or taken it out. */
  isInReview?: boolean;
  addedAt?: number;
  memory?: Memory;
  /** The last day on which anything went badly. */
  troubleOn?: number;
}

export function progressOf(events: readonly StudyEvent[]): Progress {
  const progress: Progress = { time: events.reduce((latest, { time }) => Math.max(latest, time), 0) };
  for (const { action, time, mark, day: written } of inForce(events)) {
    const day = dayNumber(written);
    if (Number.isNaN(day)) continue;
    if (isGrade(action)) {
      progress.memory = nextMemory(progress.memory, { grade: action, day, time, mark });
      if (action === 'again') progress.troubleOn = day;
    } else if (action === 'add' || action === 'drop') {
      progress.isInReview = action === 'add';
      progress.addedAt = time;
    } else if (Object.hasOwn(SIGNS, action)) {
      const [kind, isGood] = SIGNS[action as SignAction];
      progress[kind] = { isGood, time, day };
      if (!isGood) progress.troubleOn = day;
    }
  }
  return progress;
}
