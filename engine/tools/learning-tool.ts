/** A model records what it saw. What that adds up to is worked out by code, and is never mastery. */
import * as z from 'zod';
import { LemmaError } from '../errors';
import { changeConcept, recordSign } from '../learning/concepts/record';
import { recordStickingPoint } from '../learning/concepts/sticking-points';
import { recordAttempt } from '../learning/playbook/attempts';
import { OUTCOMES } from '../learning/playbook/record';
import { receiptOf } from '../learning/study/receipts';
import { judgeCheck, lessonOf } from '../learning/tutor/lesson';
import type { Receipt } from '../store/store';
import { defineTool, type ToolContext } from './tool';

const words = z.string().optional();
const input = {
  action: z.enum([
    'stuck',
    'struggled',
    'did_well',
    'prerequisites',
    'check_passed',
    'check_failed',
    ...OUTCOMES,
  ]),
  concept: words,
  text: words.describe('What is unclear, as a question; or the problem that a move was tried on'),
  move: words.describe('A strategy, by path or name'),
  quote: words.describe("stuck: the user's exact words"),
  source: words,
  needs: z.array(z.string()).optional().describe('Concepts that come first'),
};
type Input = z.infer<z.ZodObject<typeof input>>;

function required(given: Input, name: 'concept' | 'text' | 'move'): string {
  if (given[name]?.trim()) return given[name];
  throw new LemmaError('bad_request', `The action ${given.action} needs \`${name}\`.`);
}

const AFTER_CHECK = {
  check_passed: 'Recorded: the check is passed. Say why the answer is right, and offer a recap.',
  check_failed:
    'Recorded: the check is failed. Say where the answer goes wrong, without giving the right one.',
};

async function record({ vault, session }: ToolContext, given: Input): Promise<Receipt> {
  const { action, concept, source, quote, needs } = given;
  if (action === 'stuck')
    return recordStickingPoint(vault, { title: required(given, 'text'), concept, source, quote }, 'model');
  if (action === 'prerequisites')
    return changeConcept(vault, { concept: required(given, 'concept'), needs }, 'model');
  if (action === 'struggled' || action === 'did_well')
    return recordSign(
      vault,
      required(given, 'concept'),
      action === 'did_well' ? 'seemed-sure' : 'seemed-lost',
      'model',
    );
  if (action !== 'check_passed' && action !== 'check_failed')
    return recordAttempt(
      vault,
      { problem: required(given, 'text'), move: required(given, 'move'), outcome: action, source },
      'model',
    );
  const event = await judgeCheck(vault, session, action === 'check_passed');
  return receiptOf(
    event,
    (await lessonOf(vault, session))?.concept?.path ?? vault.layout.root,
    AFTER_CHECK[action],
  );
}

export const LEARNING_TOOL = defineTool(
  {
    name: 'learning_record',
    writes: true,
    description:
      "Record what you saw of the user's learning. The last three actions say how a move went. You cannot declare mastery.",
    input,
  },
  async (context, given) => {
    const receipt = await record(context, given);
    return { text: receipt.message, data: receipt };
  },
);
