import { digest } from '../../files/text-file';
import type { Turn } from '../model';

export type TurnDraft = Omit<Turn, 'id'> & { id?: string };

/** One session's turns. An id depends only on what came before it, so it survives the log's growth. */
export class TurnList {
  readonly turns: Turn[] = [];
  private readonly byId = new Map<string, Turn>();
  private readonly repeats = new Map<string, number>();

  get last(): Turn | undefined {
    return this.turns.at(-1);
  }

  /** Leaves out a turn that says nothing, and an exact repeat of one with the same id. */
  add({ id: givenId, images, ...said }: TurnDraft): void {
    if (said.text === '' && !images?.length) return;
    let id = givenId ?? this.derivedId(said);
    for (let holder = this.byId.get(id); holder; holder = this.byId.get(id)) {
      if (contentOf(holder) === contentOf(said)) return;
      id = `${id}-${digest(contentOf(said)).slice(0, 8)}`;
    }
    const turn: Turn = images?.length ? { id, ...said, images } : { id, ...said };
    this.byId.set(id, turn);
    this.turns.push(turn);
  }

  /** Time is no part of it, since a local time reads differently on a device in another zone. */
  private derivedId(turn: TurnDraft): string {
    const id = digest(contentOf(turn));
    const count = (this.repeats.get(id) ?? 0) + 1;
    this.repeats.set(id, count);
    return count === 1 ? id : `${id}-${count}`;
  }
}

function contentOf({ role, speaker, text }: TurnDraft): string {
  return `${role}\n${speaker ?? ''}\n${text}`.normalize('NFC');
}
