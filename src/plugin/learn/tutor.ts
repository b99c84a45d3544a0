/** Starts a lesson in the Chat tab. */
import { startLesson, type Subject } from '../../../engine/learning/tutor/start';
import { askPanel } from '../panel-view';
import type { MemoryService } from '../memory-service';
import { strings } from '../strings';

export class Tutor {
  /** The first message of a lesson that still waits for a model to be connected. */
  private readonly openings = new Map<string, string>();

  constructor(private readonly memory: MemoryService) {}

  async start(subject: Subject, selection = ''): Promise<void> {
    const { memory } = this;
    await askPanel(memory, { tab: 'chat' });
    await memory.chat.restore();
    const started = await memory.act(
      (vault) => startLesson(vault, subject),
      () => null,
    );
    if (!started) return;
    const { tutor } = strings();
    // A selection is quoted in the message, so that it is saved with the chat.
    const opening =
      selection === ''
        ? tutor.opening(started.name)
        : `${tutor.openingOnPassage(started.name)}\n\n${selection.replace(/^/gm, '> ')}`;
    this.openings.set(started.chat.id, opening);
    memory.chat.begin(started.chat);
    this.begin(started.chat.id);
  }

  begin(chat: string): void {
    const opening = this.openings.get(chat);
    if (opening) this.memory.chat.say(opening);
  }
}
