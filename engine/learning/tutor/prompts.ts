/** What a model is told at each stage of a lesson. */
import { fenced } from '../../briefing/fence';
import { fitText } from '../../briefing/fit';
import { statementOf } from '../../cards/document';
import { documentOf } from '../../cards/look-up';
import type { Vault } from '../../vault';
import { understanding } from '../concepts/understanding';
import { conceptLines } from '../concepts/wording';
import type { Lesson, Stage } from './lesson';

const MANNER =
  'You are tutoring. Put intuition first: a picture or a small example comes before any definition or formalism. ' +
  "Use the learner's own notes, words and notation, and cite a note where it helps. Keep the reply short, do only what " +
  'this stage asks, and end with one question or one thing to try, unless it is the recap. The app moves the stage; you do not.';

const HINTS = [
  'Give the intuition only: why one should expect this, or a simpler case to look at.',
  'Name the one definition, theorem or technique that helps, from their notes if it is there, but not how to apply it.',
  'Show how the next step begins, and leave the rest of it to them.',
];

const TASKS: Record<Stage, (lesson: Lesson) => string> = {
  diagnose: () =>
    'Diagnose. Explain nothing yet. Ask one question that shows what they already see and where it breaks down. Begin from an open sticking point or the weakest prerequisite, if there is one.',
  hint: ({ hints }) =>
    `Hint ${hints}. ${HINTS[Math.min(hints, HINTS.length) - 1]} Give this one step, and never the answer or the full solution.`,
  attempt: () =>
    'They are trying. Say what is right in their attempt, and point to the first place where it goes wrong without mending it. Give no further hint and never the answer. If they have it, tell them to ask for a check.',
  check: () =>
    'Check. Pose one new, short question that can be answered only by understanding, and not by repeating this chat. Give no hint and no answer.',
  judge: () =>
    'They have replied to the check. If that is an answer, first call learning_record with action "check_passed" or "check_failed", judging strictly, and then say why in a sentence or two. If they failed, do not give the answer. If they only asked what the question means, clarify it and record nothing.',
  recap: () =>
    'Recap, in at most five lines that can stand alone on a flashcard: the intuition, then the precise statement in their notation, then the mistake to avoid. Ask nothing.',
};

const NOTE_BUDGET = 6000;
const MOST_NOTES = 2;

/** The instructions for the stage, after the data that they speak of. `given` are the notes that the model has already. */
export async function lessonPrompt(
  vault: Vault,
  lesson: Lesson,
  given: readonly string[],
): Promise<{ text: string; notes: string[] }> {
  const { concepts } = await understanding(vault);
  const concept = concepts.find(({ path }) => path === lesson.concept?.path);
  const under = concepts.filter(({ name }) => concept?.prerequisites.includes(name));
  const notes =
    lesson.stage === 'diagnose'
      ? (concept?.notes ?? []).filter((path) => !given.includes(path)).slice(0, MOST_NOTES)
      : [];
  const parts = concept
    ? [`## The lesson's concept, then its prerequisites\n${[concept, ...under].map(conceptLines).join('\n')}`]
    : [];
  for (const path of notes)
    parts.push(
      `## Their note: ${path}\n${fitText(path, statementOf(await documentOf(vault, path)), NOTE_BUDGET, path).text}`,
    );
  const instructions = `<lesson>\n${MANNER}\nStage: ${TASKS[lesson.stage ?? 'diagnose'](lesson)}\n</lesson>`;
  return {
    text: [parts.length > 0 && fenced(parts.join('\n\n')), instructions].filter(Boolean).join('\n'),
    notes,
  };
}
