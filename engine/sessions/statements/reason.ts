import { subPart, type Part } from './sentences';

const BECAUSE =
  /'cause\b|\b(?:because(?: of)?|so that|in order to|due to|given that|since(?! (?:then|last|yesterday|childhood|\d))|as(?= (?:it|they|we|i|this|that|there)\b| (?:the \w+|\uE000+) (?:is|are|has|have)\b))\b|因为|由于|为了|原因是|理由是|毕竟/g;
const NOT_A_CAUSE =
  /(?:\bnot(?: just| only)?|\bever|\bsuch|\bsoon|\blong|\bwell|\bmuch|\bjust|\bsame|不是|并非) ?$/;
const THEREFORE = /^(?:so|therefore|that's why|which is why)\b|^(?:所以|因此|于是)/;
const OPENS_WITH_REASON =
  /^(?:(?:that's |this is )?because\b|the reason is(?: that)?|这?是?因为|原因是|理由是|(?:reason|理由|原因)[:：])/;
const NEW_THOUGHT = /[;；]|[,，] ?(?:but\b|so\b|但|不过|所以|另外)|[,，][^,，]{0,80}[?？]/;

/** The reason that the text gives for the decision in `clause`, without its "because". */
export function statedReason(sentence: Part, clause: Part, next: Part | undefined): Part | undefined {
  const at = clause.start - sentence.start;
  const marks = [...sentence.words.matchAll(BECAUSE)].filter(
    ({ index }) => !NOT_A_CAUSE.test(sentence.words.slice(Math.max(0, index - 12), index)),
  );
  const after = marks.find(({ index }) => index >= at);
  if (after && !NEW_THOUGHT.test(sentence.words.slice(at, after.index))) {
    return firstThought(subPart(sentence, after.index + after[0].length));
  }
  const before = marks.find(({ index }) => index < at);
  const follows = THEREFORE.test(clause.words);
  if (before && (follows || before.index === 0)) {
    return bare(subPart(sentence, Math.min(at, before.index + before[0].length), at));
  }
  if (follows && at > 0) {
    const cause = bare(subPart(sentence, 0, at));
    if (cause && !/^(?:ok(?:ay)?|alright|right|yes|yeah|well|fine|好的?|好吧|嗯+|行|对)$/.test(cause.words))
      return cause;
  }
  const opening = next && OPENS_WITH_REASON.exec(next.words);
  return opening && !/[?？]/.test(next.words) ? firstThought(subPart(next, opening[0].length)) : undefined;
}

function firstThought(part: Part): Part | undefined {
  return bare(subPart(part, 0, NEW_THOUGHT.exec(part.words)?.index));
}

function bare(part: Part): Part | undefined {
  const from = /^[:：,，\s]*/.exec(part.words)?.[0].length ?? 0;
  let to = part.words.length;
  while (to > from && /[\s,，;；.。!！—–-]/.test(part.words.charAt(to - 1))) to--;
  return to > from ? subPart(part, from, to) : undefined;
}
