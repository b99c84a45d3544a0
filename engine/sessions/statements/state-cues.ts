/** Cues for what must hold, what is left and what happened. */

import { HEDGES, type Cue } from './cue';

export const CONSTRAINT: Cue = {
  any: [
    /^(?:you )?(?:don't|do not|never|must not|mustn't) (?:ever )?(?:use|give|show|tell|skip|assume|write|change|touch|modify|edit|delete|remove|add|include|mention|reveal|call|commit|push|run|rely|apply|cite|quote|invoke|put|make|create|install|rename|overwrite|explain|answer|reply|solve|spoil|omit|translate|simplify|expand|round|store|send|import|introduce|mix|jump|guess|merge|break|abbreviate)\b/,
    /^(?:always|only) (?:use|give|show|tell|write|include|explain|answer|reply|respond|state|check|cite|run|ask|put|prove|define|edit|change)\b/,
    /^(?:remember to always|be careful not to|make sure not to|you should (?:always|never)|you shouldn't use|you can't use) /,
    /^(?:remember|rule|important): (?:always|never|don't|do not) |^i don't want to use |^记住[:：]./,
    /^(?:avoid|stop) (?:using|giving|writing|adding|skipping)\b|^no (?:spoilers|full solutions)\b/,
    /\b(?:from now on|henceforth)\b|^(?:going forward|from here on)\b/,
    /^(?:you must|you(?:'re| are) not allowed to|(?:we|i)(?:'re|'m| are| am) not allowed to|we (?:must not|mustn't|can't use|cannot use)|i don't want you to|i want you to always|make sure (?:to|you) (?:always|never|use)) /,
    /^(?:the |all |every |your )(?:\w+ ){0,2}(?:answers?|proofs?|solutions?|code|notes?|output|replies) must /,
    /^(?:你|我们|咱们)?(?:以后|今后|之后|千万|一定|也|都|先|暂时|绝对|尽量|记住|注意|回答时?|证明[时里中]?){0,3}(?:不要(?!紧|求)|不许|不准(?!确|备)|禁止|严禁|切勿|勿|别(?:再|用|给|直接|跳|改|动|删|写|加|把|告诉|省略|剧透))./,
    /^(?:你|我们|回答|答案|证明|公式|代码|笔记|所有.{1,8}|每.{1,6})?(?:都|也)?(?:必须|务必|一定要|只能用|不能用|不能使用|不允许)./,
    /^(?:从现在开始|从现在起|从今以后|从今往后)|^(?:以后|今后).{0,12}(?:都|一律|统一|请|记得|只)|(?:^|请)(?:一律|统一用|始终用)/,
  ],
  unless: [
    /^you must (?:be|have|feel|love|really)\b|\bmake (?:me|it sound)\b|^don't tell me you|\bgive up\b/,
    /不要(?:担心|客气|着急|灰心|害怕|怕|慌|放弃)|必须(?:承认|说)|只能用(?:.{1,40}了$|.{20})/,
  ],
};

export const OPEN: Cue = {
  any: [
    /\b(?:i|we) still (?:(?:don't|do not|can't|cannot) (?:quite |really |fully )?(?:understand|get|see|know|follow|prove|show|figure|solve|work out)|(?:need|have) to|haven't|have not)\b/,
    /^(?:i|we) (?:don't|do not) (?:yet (?:understand|know|see)|(?:understand|know|see) .{1,80} yet$)|\bstill needs? (?:to be \w+|a proof|proving|checking|fixing)\b|\b(?:is|are) left (?:for later|to do|open)\b/,
    /\b(?:i|we)(?:'ll| will) (?:do|prove|check|finish|handle|fix) .{1,60} (?:later|tomorrow|next time)$/,
    /^(?:(?:i|we) )?need to (?:decide|figure out|find out) |\b(?:issue|problem|bug|error) (?:is still (?:happening|there|present)|persists)\b/,
    /^still (?:(?:don't|can't) (?:understand|get|see)|need to|to do|stuck|confused|unclear|not sure)\b/,
    /\b(?:i|we)(?:'m|'re| am| are) (?:still (?:stuck|confused|unsure|not sure|unclear|lost|undecided)|not (?:sure yet|yet sure)|stuck (?:on|at))\b/,
    /\b(?:i|we) (?:haven't|have not) (?:yet )?(?:proved|proven|shown|checked|verified|decided|figured|solved|finished|tested|worked out)\b/,
    /\b(?:is|are|remains?|it's) still (?:open|unclear|unresolved|unproved|unproven|unsolved|undecided)\b|\bremains? (?:unclear|unresolved|unproved|unproven|unsolved)\b/,
    /^next (?:time|session) (?:(?:we|i)(?:'ll| will| need| should| have to| must)|let's)\b/,
    /\b(?:leave|save|postpone|defer) .{1,60}\b(?:for|until|till) (?:later|tomorrow|next (?:time|week|session))\b|\b(?:let's|i'll|we'll) (?:come back to|revisit) /,
    /^(?:todo|to-do|to do|open question|open problem|unresolved)s? ?[:：] ?\S|^todo \S/,
    /(?:还是|仍然?|依然|一直|还)(?:不|没有?)(?:太|是很|怎么|完全)?(?:懂|明白|理解|清楚|确定|会(?:证|做|算)|(?:搞|弄|想|看|听)(?:懂|明白|清楚|通))/,
    /(?:还没有?|尚未|仍未)(?:来得及|完全)?(?:证|做|算|解决|解出|验证|检查|完成|写|想好|想出|决定|处理|测|实现|搞定|找到|修)/,
    /^(?:我们?|咱们?)?(?:下次|下回|明天|改天|回头)(?:我们?|咱们?)?(?:再|继续|接着|还?要|还?需要|得)(?!见|聊).|留[到待着](?:下次|以后|明天)|(?:下次|以后|明天|回头)再(?:证|说|看|做|算|处理|讨论)/,
    /^(?:待办|待解决|遗留问题)[:：].|有待(?:证明|验证|解决|确认)|待(?:验证|确认|解决)$|^我(?:还|一直)?卡在|还(?:剩|差).{1,20}没|问题没有?(?:解决|证|做|弄懂)|[题问]还不会/,
  ],
  unless: [/\b(?:if|unless) (?:you|i|we) still\b|\bhow much work\b|即使|就算|不怕/],
};

/** Within a proof these announce the next step, so they count only when nothing follows. */
export const LEFT_TO_SHOW: Cue = {
  any: [
    /\bremains? to (?:be )?(?:show|prove|check|verif|do)|\bwe still (?:need|have) to\b/,
    /还(?:需要?|要|得)(?:证|验证|检查)|尚需|剩下.{0,12}(?:证明|验证)/,
  ],
};

/** Results that a tool or a check gave, whoever reports them. */
export const CHECKED_RESULT: Cue = {
  any: [
    /\b(?:tests?|checks?|build|ci|suite|lint|compilation) (?:(?:all|now|still|has|have|just) ){0,2}(?:passed|failed|succeeded)\b/,
    /\b(?:all|\d+) (?:\w+ ){0,2}tests? (?:now |still )?(?:pass|fail|are (?:passing|failing|green))\b|^\d+ (?:passed|failed)\b/,
    /^(?:the )?(?:tests?|build|ci) (?:(?:is|are) (?:now |still )?(?:passing|failing|green)|(?:now|still) (?:pass|fail)|pass(?:es)?(?: now)?$)/,
    /(?:测试|用例|编译|构建)(?:已经?|全部|全都|都|也|还是){0,2}(?:通过了|过了|失败了|没通过|没过|挂了|成功了)|(?:测试|用例)(?:已经?|全部|全都|都|均){1,2}通过|个(?:测试|用例)(?:通过|失败)|^(?:测试|编译|构建)(?:通过|失败|成功)$/,
  ],
  unless: [
    ...HEDGES,
    /(?:了|通过|成功)(?:之|以)?后|才能|再(?!次)|\b(?:ratio|root|comparison|integral) test\b/,
  ],
};

/** Results that only the person who tried can report. */
export const TRIED_RESULT: Cue = {
  any: [
    /\b(?:that|this|it|approach|method|trick|fix|substitution|induction|workaround) (?:(?:finally|really|actually|still|also) )?(?:worked(?! (?:as|at|on|in|with|hard)\b)|did the trick|(?:fixed|solved) (?:it|the))\b/,
    /\b(?:didn't|did not|still (?:doesn't|does not)) work\b(?! (?:at|on|hard)\b)|^(?:that|this|it) (?:doesn't work|failed|still fails|works now$)|^(?:that|this) works$/,
    /^(?:i|we)(?:'ve| have)? (?:finally |just )?(?:proved|solved|fixed|figured (?:it|that) out|got it (?:to work|working)|managed to (?:prove|solve|show|fix)|found a counterexample)\b/,
    /\b(?:it worked with|works (?:fine )?now|now works|confirm (?:\w+ ){0,2}(?:it|this) works)\b|^fixed (?:it )?by |^(?:the|my) \w+ (?:doesn't|does not) work$/,
    /\b(?:issue|problem|bug|error) (?:is|was|has been) (?:now )?(?:fixed|resolved|solved|gone)\b/,
    /(?:完美|成功|已经?)解决了?$|原因找到了|找到原因了|^(?:现在)?(?:可以|正常|没有?问题)了$/,
    /(?:证|证明|算|做|解|推|推导)出来了|(?:证|做|算)完了|跑通了|搞定了|(?:问题|已经|终于)解决了|修好了|(?:终于|果然)(?:成功|可以|好)了|^(?:结果|答案)[对错]了$|^成功了$|^失败了$/,
    /(?:还是|仍然|依然|了也)(?:不行|报错|失败)|(?:方法|办法|思路|这样|法)(?:不行|没用)|行不通|没(?:证|算|做)出来|试了.{0,20}(?:不行|没用)/,
  ],
  unless: [
    ...HEDGES,
    /还没|可以.{0,2}解决|就(?:可以|能)?(?:搞定|.出来|解决|.完)了|了(?:之|以)?后|了再|快要?.{1,3}了|以为|\bthought\b/,
  ],
};
