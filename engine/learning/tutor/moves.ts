/** What the learner can ask for in a lesson, by a button or in a few words of their own. */
const ASKED = {
  hint: /\b(?:hint|clue|nudge)\b|提示|线索/i,
  check: /\b(?:check|test|quiz) me\b|考考?我|测测?我|检验一下我/i,
  recap: /\b(?:recap|sum (?:it |this )?up|summari[sz]e)\b|[小总]结/i,
};
export type Move = keyof typeof ASKED;

/** A longer message is an attempt that only mentions the word. */
const SHORT = 40;
const REFUSAL = /\b(?:no|not|without)\b|n['’]t\b|不要|不用|别|[按照据]|\b(?:your|the|that) hint\b/i;

export function moveIn(message: string): Move | undefined {
  if (message.length > SHORT || REFUSAL.test(message)) return undefined;
  return (Object.keys(ASKED) as Move[]).find((move) => ASKED[move].test(message));
}
