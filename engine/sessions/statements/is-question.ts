import { gist, splitClauses, splitSentences, type Part } from './sentences';

const ASKS = [
  /^(?:what|why|how|where|which|who|when)(?:'s| (?:is|are|was|were|do|does|did|can|could|should|would|will|about|come)(?:n't)?)\b/,
  /^(?:can|could|should|shall|would|will|did|does|is|are|was|were|am)(?:n't)? (?:i|we|you|it|this|that|there|the|these|every|any|an?)\b/,
  /^(?:do|have) (?:i|we|you)\b/,
  /^(?:为什么|为啥|怎么(?!也|都)|怎样|如何|什么是|啥是|问一下|问|能否|是否|可否)/,
  /(?:吗|怎么办|怎么样|对吧|是吧)$/,
];
/** These ask only when they are not the object of "I don't know". */
const EMBEDDABLE =
  /是不是|能不能|可不可以|要不要|有没有|对不对|行不行|会不会|是什么|是啥|是多少|有什么区别|怎么(?:证|算|做|求|理解|用)/;
const EMBEDS = /不(?:太|是很)?(?:知道|懂|明白|清楚|确定|理解)|没|知道了|明白了|懂了|下次|不管|无论/;

export function clauseAsks(clause: Part): boolean {
  const words = gist(clause);
  return (
    /[?？]/.test(clause.words) ||
    ASKS.some((cue) => cue.test(words)) ||
    (EMBEDDABLE.test(words) && !EMBEDS.test(words))
  );
}

/** Whether the writer asks something, with or without a question mark. */
export function isQuestion(text: string): boolean {
  return splitSentences(text).some((sentence) => splitClauses(sentence).some(clauseAsks));
}
