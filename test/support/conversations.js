import { capture } from '../../engine/sessions/capture';
import { jsonLines } from './logs.js';

export const EPISODES = '.deepseek/memory/episodes';

/** Rows of a plain transcript in which the user and the assistant take turns. */
export function talk(session, date, ...texts) {
  return texts.map((text, at) => ({
    id: `${session}/${at + 1}`,
    session,
    date,
    speaker: at % 2 ? 'assistant' : 'user',
    text,
  }));
}

export function captureRows(vault, rows, options) {
  const bytes = Buffer.from(jsonLines(rows));
  return capture(
    vault,
    [{ path: 'chat.jsonl', size: bytes.length, modified: 0, isNamed: true, read: async () => bytes }],
    options,
  );
}

export function episodesOf(folder) {
  return Object.keys(folder.snapshot()).filter((path) => /episodes\/\d.*\.md$/.test(path));
}
