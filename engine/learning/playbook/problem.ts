/** When two attempts were on the same problem, although the log holds none of its words. */
import { badInput } from '../../errors';
import { checkQuery } from '../../recall/query';
import type { EventLog } from '../../store/event-log';
import { normalStatement } from '../../store/likeness';
import { allAttempts } from './record';

/** Signs stay, since x - 1 and x + 1 are different problems. */
function problemKey(problem: string): string {
  checkQuery(problem);
  return `problem ${normalStatement(problem).replace(/[?!]+$/, '')}`;
}

/** The seals under which this problem has been tried, on any device. */
export function sealsOf(log: EventLog, problem: string): Set<string> {
  const key = problemKey(problem);
  const seals = new Set(allAttempts(log).map((attempt) => attempt.problem));
  return new Set([...seals].filter(log.opensWith(key)));
}

/** The first seal is used again, so that attempts on two devices are seen to share their problem. */
export function sealProblem(log: EventLog, problem: string): string {
  if (problemKey(problem) === problemKey(''))
    throw badInput('no_problem', 'Say which problem the move was tried on.');
  return [...sealsOf(log, problem)].sort()[0] ?? log.seal(problemKey(problem));
}
