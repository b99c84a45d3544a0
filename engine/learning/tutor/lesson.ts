/** A lesson is a chat with a stage. Code moves the stage and writes it down, so a model cannot skip ahead or lose its place. */
import type { Entry } from '../../recall/entry';
import { badInput } from '../../errors';
import type { Vault } from '../../vault';
import { inForce, keyOf, type StudyEvent } from '../study/events';
import { studyLog, type StudyLog } from '../study/study-log';
import type { Move } from './moves';
import type { Draft } from '../../store/draft';

export const STAGES = ['diagnose', 'hint', 'attempt', 'check', 'judge', 'recap'] as const;
export type Stage = (typeof STAGES)[number];

export interface Lesson {
  /** Its concept's card, unless that has been forgotten. */
  concept: Entry | undefined;
  /** Of the latest reply. `null` before the first. */
  stage: Stage | null;
  hints: number;
  /** Of the latest check, once it is judged. */
  outcome: 'passed' | 'failed' | null;
}

/** Where the learner's own message leads. */
const AFTER: Record<Exclude<Stage, 'judge'>, Stage | null> = {
  diagnose: 'hint',
  hint: 'attempt',
  attempt: 'attempt',
  check: 'judge',
  recap: null,
};

const AFTER_VERDICT = { passed: 'recap', failed: 'attempt' } as const;

const lessonKey = (chat: string): string => `lesson-${chat}`;
const isStage = (action: string): action is Stage => (STAGES as readonly string[]).includes(action);
const isVerdict = (action: string): action is 'passed' | 'failed' =>
  action === 'passed' || action === 'failed';

interface Course {
  log: StudyLog;
  /** The lesson's own events: its start, a stage for each exchange, and its end. */
  steps: StudyEvent[];
  /** On the concept, each marked with the exchange that it judges. */
  verdicts: StudyEvent[];
}

async function courseOf(vault: Vault, chat: string): Promise<Course> {
  const log = await studyLog(vault);
  const steps = inForce(await log.eventsOf(lessonKey(chat)));
  const exchanges = new Set(steps.map(({ mark }) => mark));
  const onConcept = steps[0] ? inForce(await log.eventsOf(steps[0].mark)) : [];
  return {
    log,
    steps,
    verdicts: onConcept.filter(
      ({ action, mark }) => isVerdict(action) && mark !== '-' && exchanges.has(mark),
    ),
  };
}

function lessonIn(vault: Vault, { steps, verdicts }: Course): Lesson | null {
  const [start] = steps;
  if (start?.action !== 'start' || steps.at(-1)!.action === 'end') return null;
  const stages = steps.filter(({ action }) => isStage(action));
  const lastCheck = stages.findLastIndex(({ action }) => action === 'check');
  const since = new Set(stages.slice(Math.max(0, lastCheck)).map(({ mark }) => mark));
  return {
    concept: vault.catalog.index
      .all()
      .find(({ kind, card }) => kind === 'concept' && keyOf(card!) === start.mark),
    stage: (stages.at(-1)?.action as Stage | undefined) ?? null,
    hints: stages.filter(({ action }) => action === 'hint').length,
    outcome:
      (verdicts.findLast(({ mark }) => since.has(mark))?.action as Lesson['outcome'] | undefined) ?? null,
  };
}

/** `null` for a chat that is no lesson, or whose lesson has ended. */
export async function lessonOf(vault: Vault, chat: string): Promise<Lesson | null> {
  return lessonIn(vault, await courseOf(vault, chat));
}

function write(
  vault: Vault,
  chat: string,
  plan: (course: Course, draft: Draft) => Promise<unknown>,
): Promise<unknown> {
  return vault.store.transact(async (draft) => plan(await courseOf(vault, chat), draft));
}

export async function beginLesson(vault: Vault, chat: string, conceptKey: string): Promise<void> {
  await write(vault, chat, ({ log }, draft) => log.append(draft, lessonKey(chat), 'start', conceptKey));
}

export async function endLesson(vault: Vault, chat: string): Promise<void> {
  await write(vault, chat, ({ log }, draft) => log.append(draft, lessonKey(chat), 'end'));
}

function stageAfter({ stage, outcome }: Lesson): Stage | null {
  if (stage === null) return 'diagnose';
  if (stage !== 'judge') return AFTER[stage];
  return outcome ? AFTER_VERDICT[outcome] : 'judge';
}

/**
 * Sets the stage of the reply to the last of `exchanges`. Asking again keeps its stage, and the stages and verdicts
 * of messages that were taken back are undone.
 */
export async function advanceLesson(
  vault: Vault,
  chat: string,
  exchanges: readonly string[],
  move?: Move,
): Promise<Lesson | null> {
  if (!(await studyLog(vault)).get(lessonKey(chat))) return null;
  await write(vault, chat, async ({ log, steps, verdicts }, draft) => {
    const latest = exchanges.at(-1)!;
    const isTakenBack = ({ action, mark }: StudyEvent): boolean =>
      (isStage(action) || action === 'end') && mark !== '-' && !exchanges.includes(mark);
    const stale = [
      ...steps.filter(isTakenBack),
      ...verdicts.filter(({ mark }) => mark === latest || !exchanges.includes(mark)),
    ];
    for (const { key, id } of stale) await log.append(draft, key, 'undo', id);
    const kept = (events: StudyEvent[]): StudyEvent[] => events.filter((event) => !stale.includes(event));
    const lesson = lessonIn(vault, { log, steps: kept(steps), verdicts: kept(verdicts) });
    if (lesson && !steps.some(({ mark }) => mark === latest))
      await log.append(draft, lessonKey(chat), (lesson.stage && move) ?? stageAfter(lesson) ?? 'end', latest);
  });
  return lessonOf(vault, chat);
}

/** Only an answer to a check can be judged. A later verdict, such as the learner's own, replaces an earlier one. */
export async function judgeCheck(vault: Vault, chat: string, isPassed: boolean): Promise<StudyEvent> {
  return vault.store.transact(async (draft) => {
    const course = await courseOf(vault, chat);
    const { stage } = lessonIn(vault, course) ?? {};
    if (stage !== 'judge')
      throw badInput(
        'no_check',
        'No check of a lesson is waiting to be judged. Record what you saw as an observation.',
      );
    const { log, steps, verdicts } = course;
    const exchange = steps.at(-1)!.mark;
    for (const { key, id, mark } of verdicts) if (mark === exchange) await log.append(draft, key, 'undo', id);
    return log.append(draft, steps[0]!.mark, isPassed ? 'passed' : 'failed', exchange);
  });
}
