/**
 * When a card is next due, by FSRS. The library's own scheduler counts days in UTC, and "today" must be the
 * learner's day, so its memory model is called with days that we count.
 */
import { fsrs, type FSRS, type FSRSState } from 'ts-fsrs';

export const GRADES = ['again', 'hard', 'good', 'easy'] as const;
export type Grade = (typeof GRADES)[number];

export interface Review {
  grade: Grade;
  day: number;
  time: number;
  /** What the card said when it was reviewed. */
  mark: string;
}

/** The latest review, and what all of them add up to. */
export interface Memory extends Review {
  stability: number;
  difficulty: number;
  due: number;
}

let made: FSRS | undefined;
const model = (): FSRS => (made ??= fsrs());

export function isGrade(action: string): action is Grade {
  return (GRADES as readonly string[]).includes(action);
}

/** A card that was forgotten comes back on the same day, and "easy" always waits longer than "good". */
export function nextMemory(before: Memory | undefined, { grade, day, time, mark }: Review): Memory {
  const elapsed = before ? Math.max(0, day - before.day) : 0;
  const after = (given: Grade): FSRSState =>
    model().next_state(before ?? null, elapsed, GRADES.indexOf(given) + 1);
  const daysFor = (state: FSRSState): number => model().next_interval(state.stability, elapsed);
  const state = after(grade);
  const least = grade === 'easy' ? daysFor(after('good')) + 1 : 1;
  const due = day + (grade === 'again' ? 0 : Math.max(least, daysFor(state)));
  return { grade, day, time, mark, ...state, due };
}

/** Days until the next review, for each grade that could be given today. */
export function intervalsOf(memory: Memory | undefined, today: number): Record<Grade, number> {
  const days = (grade: Grade): number =>
    nextMemory(memory, { grade, day: today, time: 0, mark: '' }).due - today;
  return { again: days('again'), hard: days('hard'), good: days('good'), easy: days('easy') };
}

export function chanceOfRecall({ day, stability }: Memory, today: number): number {
  return model().forgetting_curve(Math.max(0, today - day), stability);
}
