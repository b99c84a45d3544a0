/** A cue fires on a clause when one of `any` matches and none of `unless` does. */
export interface Cue {
  any: readonly RegExp[];
  unless?: readonly RegExp[];
}

export function fires({ any, unless = [] }: Cue, clause: string): boolean {
  return any.some((pattern) => pattern.test(clause)) && !unless.some((pattern) => pattern.test(clause));
}

/** Words that make a claim a guess, a wish or a condition. */
export const HEDGES = [
  /\b(?:if|unless|whether|maybe|perhaps|might|probably|possibly|hopefully|hope|wish|would|could|should)\b/,
  /\b(?:when|once|until|before|make sure|ensure|suppose|assume|check that|verify that)\b/,
  /也许|或许|可能|大概|应该|好像|似乎|希望|建议|不妨|是否|确保|即使|就算/,
];
