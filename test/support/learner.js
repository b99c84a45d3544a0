import { askReview, gradeReview } from '../../engine/learning/review/grade';
import { reviewQueue } from '../../engine/learning/review/queue';
import { understanding } from '../../engine/learning/concepts/understanding';
import { remember } from '../../engine/store/remember';
import { folderWith, NOW, open } from './vault.js';

/** A vault whose clock the test moves. */
export async function learner(files, folder = folderWith(files), host = {}) {
  const clock = { now: NOW };
  const reopen = (more) => open(folder, { now: () => clock.now, ...host, ...more });
  const vault = await reopen();
  return {
    folder,
    vault,
    clock,
    reopen,
    wait: (days) => void (clock.now += days * 86_400_000),
    keep: async (title, text, more) =>
      (await remember(vault, { title, text, type: 'flashcard', ...more }, 'user')).path,
    due: async (extra) => (await reviewQueue(vault, extra)).due.map(({ title }) => title),
    ask: (id) => askReview(vault, id),
    grade: (id, grade) => gradeReview(vault, id, grade),
    concept: async (name) => (await understanding(vault)).concepts.find((concept) => concept.name === name),
  };
}
