import { assertions } from './assertions';
import { fires, HEDGES, type Cue } from './cue';
import { splitSentences } from './sentences';
import { LEFT_TO_SHOW, OPEN } from './state-cues';

const DONE: Cue = {
  any: [
    /^(?:all )?(?:done|finished|solved|resolved|fixed)(?: now)?$|^(?:problem solved|task complete|case closed|all set)\b/,
    /^(?:i|we)(?:'m|'re| am| are) (?:all )?(?:done|finished|all set)(?: here| now| with (?:this|that|the) (?:one|problem|proof|task|exercise))?$/,
    /^(?:that|this|it)(?:'s| is) (?:all )?(?:done|finished|solved|resolved|settled|fixed)(?: now)?$/,
    /^(?:that|this|it) (?:solve[sd]|settle[sd]|fixe[sd]|completes|finishes|answer(?:s|ed)) (?:it|(?:the|my) (?:problem|proof|question|issue|task))$/,
    /^(?:the|this|my) (?:problem|proof|task|exercise|issue) is (?:now )?(?:done|finished|solved|complete|resolved)(?: now)?$|^(?:i|we)(?:'ve| have)? (?:finally )?(?:solved|finished|proved) it$/,
    /^(?:我们?|这个?)?(?:问题|任务|证明)?(?:已经?|都|全部|终于|总算){0,2}(?:(?:搞定|解决|完成)[了啦]?|(?:做完|证完|写完|弄好|证出来|做出来)[了啦])$|^大功告成/,
  ],
};

const ABANDONED: Cue = {
  any: [
    /^(?:i|we)(?:'m|'re| am| are|'ll)? (?:give|giving) up(?: on (?:this|that|it|the)\b.{0,40})?$/,
    /^(?:forget (?:about )?(?:it|this|that)|never ?mind)$|^let's (?:give up|abandon (?:this|it|the))\b|^let's drop (?:it|this)$/,
    /^(?:我们?|这个)?(?:还是|先|决定)?(?:算了吧?|放弃(?:这道?题|这个问题)?[了吧]?|不(?:做|证|搞|弄|算|想做|想证|折腾)了)$/,
  ],
  unless: HEDGES,
};

const CARRIES_ON =
  /^(?:let's|(?:i|we)'ll) (?:use|try|go with|switch)\b|改用|换个|换成|^(?:我们?)?(?:还是|就)用/;

/** Whether a message says that the task is finished or given up. Work left open afterwards takes it back. */
export function closingCue(text: string): 'done' | 'abandoned' | null {
  let cue: 'done' | 'abandoned' | null = null;
  for (const { gist } of splitSentences(text).flatMap(assertions)) {
    if (fires(ABANDONED, gist)) cue = 'abandoned';
    else if (fires(DONE, gist)) cue = 'done';
    else if (fires(OPEN, gist) || fires(LEFT_TO_SHOW, gist)) cue = null;
    else if (cue === 'abandoned' && CARRIES_ON.test(gist)) cue = null;
  }
  return cue;
}
