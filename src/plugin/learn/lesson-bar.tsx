import type { VNode } from 'preact';
import { episodesOf } from '../../../engine/chat/saved-chats';
import type { Conversation } from '../../../engine/chat/conversation';
import { addPassage } from '../../../engine/learning/review/enrol';
import { endLesson, judgeCheck, lessonOf, type Stage } from '../../../engine/learning/tutor/lesson';
import type { Move } from '../../../engine/learning/tutor/moves';
import { useLoaded, usePanel } from '../panel/context';
import { IconButton } from '../panel/icon';
import { strings } from '../strings';

const STEPS = ['diagnose', 'hint', 'check', 'recap'] as const;
const STEP_OF: Record<Stage, (typeof STEPS)[number]> = {
  diagnose: 'diagnose',
  hint: 'hint',
  attempt: 'hint',
  check: 'check',
  judge: 'check',
  recap: 'recap',
};

/** Above the message box of a chat that is a lesson: where it stands, and what the learner can ask for. */
export function LessonBar({ conversation: { chat, isBusy } }: { conversation: Conversation }): VNode | null {
  const { memory, vault } = usePanel();
  const { tutor: words } = strings();
  const last = chat.exchanges.at(-1)?.reply;
  const loaded = useLoaded(
    async () => ({ of: chat.id, lesson: await lessonOf(vault, chat.id) }),
    [chat.id, isBusy, last?.context, memory.version],
  ).value;
  const lesson = loaded?.of === chat.id && loaded.lesson;
  if (!lesson) return null;

  const { stage, hints, outcome, concept } = lesson;
  const step = stage && STEP_OF[stage];
  const button = (label: string, run: () => unknown, isNext = false): VNode => (
    <button
      key={label}
      class={isNext ? 'mod-cta' : ''}
      disabled={isBusy}
      onClick={(event) => event.detail <= 1 && void run()}
    >
      {label}
    </button>
  );
  const ask = (move: Move, isNext?: boolean): VNode =>
    button(words.moves[move], () => memory.chat.say(words.moves[move], move), isNext);
  const judge = (isPassed: boolean): VNode =>
    button(isPassed ? words.gotIt : words.notYet, () =>
      memory.act(
        () => judgeCheck(vault, chat.id, isPassed),
        () => null,
      ),
    );
  const keepRecap = (): Promise<unknown> =>
    memory.act(
      async () => {
        const source = episodesOf(vault, chat.id)
          .slice(-1)
          .map(({ path }) => `${path}#${last!.id}`);
        const receipt = await addPassage(vault, {
          title: words.recapQuestion(concept!.title),
          text: last!.text,
          topic: concept!.title,
          source,
        });
        await endLesson(vault, chat.id);
        return receipt;
      },
      (receipt) => ({ text: strings().review.added, receipt }),
    );
  const choices = (): VNode[] => {
    if (stage === null)
      return memory.chat.link.missing ? [] : [button(words.begin, () => memory.tutor.begin(chat.id), true)];
    if (stage === 'recap')
      return concept && last?.state === 'done' ? [button(words.keepRecap, keepRecap, true)] : [];
    if (stage === 'judge' && outcome === 'passed') return [ask('recap', true), judge(false)];
    if (stage === 'judge')
      return [ask('hint', outcome === 'failed'), judge(true), outcome ? ask('check') : judge(false)];
    return stage === 'check' ? [ask('hint'), ask('recap')] : [ask('hint'), ask('check'), ask('recap')];
  };
  return (
    <section class="lemma-lesson" aria-label={words.lesson}>
      <div class="lemma-row">
        <ol>
          {STEPS.map((one) => (
            <li key={one} aria-current={one === step ? 'step' : undefined}>
              {words.steps[one]}
              {one === 'hint' && hints > 0 && ` ${hints}`}
              {one === 'check' && outcome && ` · ${words.outcomes[outcome]}`}
            </li>
          ))}
        </ol>
        <IconButton
          icon="x"
          label={words.end}
          onClick={() =>
            void memory.act(
              () => endLesson(vault, chat.id),
              () => null,
            )
          }
        />
      </div>
      <div class="lemma-actions">{choices()}</div>
    </section>
  );
}
