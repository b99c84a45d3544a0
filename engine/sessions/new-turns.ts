/** Which turns of a session are not yet in its episodes. The episodes are the record, so no cache is needed. */
import { digest } from '../files/text-file';
import { scrub } from '../text/secrets';
import type { Session, Turn } from './model';
import { readTurns, turnText } from './turn-format';

/** Enough to tell turns apart, and well short of where dsh-math-memory clipped them. */
const OPENING = 200;

/** Agents' message ids are unique. Those in a file that people write are not, so its turns also carry a sum. */
export function sumOf({ source }: Session, turn: Turn): string | undefined {
  return source === 'transcript' || source === 'copilot'
    ? digest(scrub(turn.text).trim()).slice(0, 8)
    : undefined;
}

/** How a turn with no id is known. A line that looks like a prefix ended the turn when it was read back. */
export function openingOf(role: string, text: string): string {
  return (
    role +
    text
      .split(/\n(?:用户|助手)：/)[0]!
      .replace(/\s+/g, '')
      .slice(0, OPENING)
  );
}

export function newTurns(session: Session, episodes: readonly string[]): Turn[] {
  const known = new Set<string>();
  const unmarked = new Map<string, number>();
  for (const episode of episodes) {
    for (const turn of readTurns(episode)) {
      if (turn.isMarked) known.add(`${turn.id} ${turn.sum}`);
      else {
        const key = openingOf(turn.role, turnText(episode, turn));
        unmarked.set(key, (unmarked.get(key) ?? 0) + 1);
      }
    }
  }
  return session.turns.filter((turn) => {
    const key = unmarked.size > 0 ? openingOf(turn.role, turn.text) : '';
    const copies = unmarked.get(key) ?? 0;
    if (copies > 0) unmarked.set(key, copies - 1);
    return copies === 0 && !known.has(`${turn.id} ${sumOf(session, turn)}`);
  });
}
