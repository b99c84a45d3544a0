import { HEDGES, type Cue } from './cue';

const NOT_MADE = [
  ...HEDGES.slice(0, 1),
  ...HEDGES.slice(2),
  /\b(?:haven't|hasn't|not|never|can't|didn't) (?:yet |really )?(?:decided?|chosen|settled)\b/,
  /\b(?:go|going|stick|sticking) with (?:you|him|her|them|me|us|my (?:friends?|family))\b|\bsticking (?:to my|with it)\b/,
  /(?:没有?|未|不能|无法|难以|很难|再|怎么|如何|来)(?:决定|选)|犹豫|考虑|纠结|还是.{1,30}(?:呢|好)$/,
];

/** Words that say outright that a choice was made, whoever speaks. */
export const STATED_CHOICE: Cue = {
  any: [
    /\b(?:i|we)(?:'ve| have)? (?:(?:just|finally|also|recently|already|now|both|all|eventually) )?(?:decided (?:to|on|that|against|not|i|we)\b|chose \S|chosen \S|opted \S|settled on |agreed (?:to|on) |switched (?:to|from) |ended up (?:using|going with|choosing) )/,
    /^(?:finally )?(?:decided (?:to|on|against)|settled on|opted for|(?:going|sticking) with|switching to) /,
    /^(?:(?:i think )?(?:i|we)(?:'ll| will|'m going to|'re going to| am going to| are going to|'m gonna)|let's|let us) (?:just )?(?:go with|stick (?:with|to)|switch (?:over )?to|opt for|settle on) /,
    /^(?:i|we)(?:'m|'re| am| are) (?:going with|sticking (?:with|to)|switching (?:to|from)) /,
    /^(?:(?:my|our|the|final) )?decision(?::| is to) ?\S/,
    /(?:我们?|咱们?)(?:最终|最后|已经|还是|就|也|便|现在|这次|才|想了想){0,3}(?:决定(?!了?$|性|着|的)|敲定|选定了|选择了|定下来).{2}/,
    /^我们?(?:决定了$|[想试看].{1,6}(?:还是|最后)决定.{2})/,
    // Without a subject, 决定 before a noun means "determines".
    /^(?:还是|已经|就)?(?:决定(?:了?[用先不把要去改换选做从按以]|采用|使用|放弃|还是|直接|暂时|继续|保留)|敲定|选定了|选择了)./,
    /^(?:我们?|咱们?|这一步|第.问)?(?:还是|就|先|已经?|直接){0,2}(?:改用|换用|转用)./,
    /^(?:决定|决策)[:：]./,
  ],
  unless: NOT_MADE,
};

/** A choice from a person. From an assistant the same words are usually a step of its working. */
export const PLAIN_CHOICE: Cue = {
  any: [
    /^(?:(?:i think )?(?:i|we)(?:'ll| will|'m going to|'re going to| am going to| are going to|'m gonna)|let's|let us) (?:just |now )?(?:use|adopt|(?:pick|choose)(?! an? | up | you )|drop(?! by| you| off)|skip|focus on|start with|work (?:with|in)|try (?:using )?(?!to\b|it\b|that\b|again\b|my\b|our\b|and\b|not\b)(?=.{1,80}(?:instead|because|since))|(?:prove|do|solve) .{1,40} (?:by|via|using)|keep (?:the|using(?! my)|this|our)|(?:take|follow) the .{1,30}(?:approach|route|option)|go for (?:the|option))/,
    /^(?:i|we)(?:'ll| will) (?:not|no longer) use |^(?:i|we) won't use |^let's not use /,
    /^(?:(?:i|we)(?:'ll| will|'m|'re)|let's) .{3,80}\b(?:instead|rather than)\b/,
    /^let's try (?:using |by )?(?:induction|contradiction|the \w+ (?:test|theorem|approach|method))/,
    /^(?:i|we) (?:choose|pick|went with) /,
    /^(?:use|switch to|go with) .{1,60}\b(?:instead|then$)/,
    /^(?:我们?|咱们?)?(?:还是|就|先|直接){1,3}(?:用|选|采用|使用|按|走|保留).{1,60}(?:吧|好了|算了|得了)$/,
    /^(?:我们?|咱们?)(?:还是|就|先|直接|最终|最后|这次){1,3}(?:用(?!了|过)|选|采用|使用)./,
    /^(?:我们?|咱们?)(?:打算|准备)(?:先|就)?(?:用|改|采用|选|换)./,
    /^(?:我们?选(?!的|不|择|用|了?错)|(?:我们?|咱们?)(?:选择|采用|选用)(?!的))./,
    /^(?:我们?|咱们?)?(?:还是|就|先)?(?:用|换成|改成|改为).{1,60}(?:吧|好了)$/,
    /^(?:我们?|咱们?)(?:还是|就|先)?(?:换成|改成|改为)./,
    /^(?:我们?|咱们?)(?:来|就)?用.{1,30}(?:来证|来做|来算|证明|证$)/,
    /^就(?:用(?!不|了|上|到)|这么定了|按(?!照)).{0,30}$/,
  ],
  unless: NOT_MADE,
};

/** Fixing a variable is a move within a proof. */
export const PROOF_MOVE =
  /(?:choose|chose|chosen|pick|选择了?|选定了|选取?) ?(?:an? |some |any |一个)?(?:\uE000|[α-ω]|[a-z_]{1,7} ?[=<>]|[a-z] (?:such|so|large|small))/;
export const IN_PLACE_OF = /\b(?:instead|rather than)\b|而不是|而非/;
export const PROOF_HEADING = /^[\s*#_]{0,8}(?:proof|solution|证明|证|解)[*_]{0,2}(?:[.:：。]|$)/;
