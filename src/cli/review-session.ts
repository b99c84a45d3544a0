/** Review on a terminal, one key at a time. Each grade is saved as it is given, so stopping loses nothing. */
import { on } from 'node:events';
import { emitKeypressEvents, type Key } from 'node:readline';
import { askReview, gradeReview } from '../../engine/learning/review/grade';
import { reviewQueue } from '../../engine/learning/review/queue';
import { GRADES } from '../../engine/learning/review/schedule';
import { undoReceipt } from '../../engine/learning/study/receipts';
import type { Vault } from '../../engine/vault';
import { bold, dim, printable } from './terminal';

const say = (text: string): void => void process.stdout.write(`${text}\n`);

export async function reviewInTerminal(vault: Vault, extra: number): Promise<void> {
  const { stdin } = process;
  emitKeypressEvents(stdin);
  stdin.setRawMode(true);
  const presses = on(stdin, 'keypress', { close: ['end'] });
  const keyAmong = async (names: readonly string[]): Promise<string> => {
    for (;;) {
      const { done, value } = (await presses.next()) as IteratorResult<[string, Key], undefined>;
      const { name = '', ctrl = false } = value?.[1] ?? {};
      if (done || name === 'q' || name === 'escape' || (ctrl && 'cd'.includes(name))) return 'q';
      if (names.includes(name)) return name;
    }
  };
  try {
    await askAll(vault, extra, keyAmong);
  } finally {
    await presses.return?.();
    stdin.setRawMode(false).pause();
  }
}

async function askAll(
  vault: Vault,
  extra: number,
  keyAmong: (names: readonly string[]) => Promise<string>,
): Promise<void> {
  const given: { item: string; receipt: string }[] = [];
  let again: string | undefined;
  for (;;) {
    const { due } = await reviewQueue(vault, extra);
    const id = again ?? due[0]?.id;
    if (!id && given.length === 0) return;
    const others = given.length > 0 ? 'u undo · q quit' : 'q quit';
    const canUndo = given.length > 0 ? ['u'] : [];
    again = undefined;
    let key: string;
    if (id) {
      const { question, answer, intervals, lostHeading } = await askReview(vault, id);
      say(`\n${dim(`${due.length} left`)}\n${bold(question)}\n${dim(`Space show the answer · ${others}`)}`);
      key = await keyAmong(['space', 'return', 'enter', ...canUndo]);
      if (key !== 'u' && key !== 'q') {
        const choices = GRADES.map(
          (grade, at) => `${at + 1} ${grade} (${intervals[grade] === 0 ? 'today' : `${intervals[grade]} d`})`,
        );
        if (lostHeading) say(dim(`The note has no heading "${lostHeading}" now, so all of it is shown.`));
        say(`\n${printable(answer)}\n${dim([...choices, others].join(' · '))}`);
        key = await keyAmong(['1', '2', '3', '4', ...canUndo]);
      }
    } else {
      say(dim(`\nThat was the last. Enter finish · u undo`));
      key = await keyAmong(['space', 'return', 'enter', 'u']);
    }
    const grade = GRADES[Number(key) - 1];
    if (id && grade) {
      const { id: receipt, message } = await gradeReview(vault, id, grade);
      given.push({ item: id, receipt });
      say(printable(message));
    } else if (key === 'u') {
      const last = given.pop()!;
      await undoReceipt(vault, last.receipt);
      again = last.item;
    } else return;
  }
}
