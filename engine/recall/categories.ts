/**
 * People ask for "my preferences", but wrote "I like examples first". Memory that falls in a category is indexed
 * under a word for it, and a query that asks for the category is given the same word.
 */
import type { Span } from '../text/scanner';

interface Category {
  word: string;
  asked: RegExp;
  stated: RegExp;
}

const category = (name: string, asked: string, stated: string): Category => ({
  word: `lemmacategory${name}`,
  asked: new RegExp(asked, 'i'),
  stated: new RegExp(stated, 'i'),
});

const CATEGORIES = [
  category(
    'preference',
    '\\b(?:preferences?|prefer|likes|tastes?|habits?)\\b|喜好|偏好|爱好|喜欢|习惯',
    "\\bprefer|\\b(?:I|user) (?:really |\\w+n't )?likes?\\b|\\b(?:I'd|would) rather\\b|\\bfavou?rite\\b|喜好|偏好|喜欢|习惯|倾向于",
  ),
  category(
    'agreement',
    '\\b(?:agreements?|conventions?|agreed?)\\b|约定|共识',
    '\\bagree(?:d|ment)|\\bconvention|约定|说好|商定|共识',
  ),
  category(
    'decision',
    '\\b(?:decisions?|decided?|choices)\\b|决定|决策',
    "\\bdecid|\\bdecision|\\bchose\\b|\\b(?:let's|I'll|we'll) (?:use|go with|switch)|决定|决策|改用|就用",
  ),
  category(
    'rule',
    '\\b(?:rules|instructions?)\\b|规则|规矩|指令',
    '\\binstruction\\b|\\bfrom now on\\b|(?:^|\\. |please )always\\b|规则|规矩|指令|以后都|从现在起|一律',
  ),
  category('requirement', '\\brequirements?\\b|要求|需求', '\\brequire|\\bmust\\b|要求|需求|必须|务必'),
  category(
    'taboo',
    "\\b(?:taboos?|dislikes|don'ts)\\b|禁忌|忌讳|雷区",
    "(?:^|\\. |please )(?:don't|do not|never|avoid)\\b|\\bI (?:hate|dislike)\\b|禁忌|禁止|不要|别用|讨厌",
  ),
];
/** Without one of these, "requirements" is more likely a theorem's than the user's. */
const OWNER = /\b(?:my|our|I|we|user)\b|(?:我们?|用户)的?/i;

export function categoryWords(text: string): string {
  return CATEGORIES.flatMap(({ word, stated }) => (stated.test(text) ? word : [])).join('\n');
}

/** The category that a query asks for, with the stretches of the query that do the asking. */
export function askedCategory(query: string): { word: string; spans: Span[] } | null {
  const owner = OWNER.exec(query);
  for (const { word, asked } of CATEGORIES) {
    const match = asked.exec(query);
    if (!match || !(owner ?? match[0] === query.trim())) continue;
    const spans = [match, owner].flatMap((found) =>
      found ? { start: found.index, end: found.index + found[0].length } : [],
    );
    return { word, spans };
  }
  return null;
}
