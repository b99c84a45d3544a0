import { readDocument } from '../../engine/cards/document';
import { readFrontMatter } from '../../engine/cards/frontmatter';
import { frontMatterProblems, setFields } from '../../engine/cards/frontmatter-edit';
import { readNotation } from '../../engine/cards/notation';
import { readConfig } from '../../engine/cards/settings';
import { splitBlocks, withDollarMaths } from '../../engine/chat/reply-text';
import { LemmaError } from '../../engine/errors';
import { encode } from '../../engine/files/text-file';
import { readBib } from '../../engine/learning/literature/read-bib';
import { clozeOf } from '../../engine/learning/review/cloze';
import { readEvents } from '../../engine/learning/study/events';
import { describeFile } from '../../engine/recall/entry';
import { cardSnippet } from '../../engine/recall/snippet';
import { findTimePhrase, readTimeOption } from '../../engine/recall/time-window';
import { readLog } from '../../engine/sessions/readers/read-log';
import { readTurns } from '../../engine/sessions/turn-format';
import { readEvents as readLogEvents } from '../../engine/store/event-lines';
import { readHistory } from '../../engine/store/history';
import { readProposal } from '../../engine/store/proposal-file';
import { plainText } from '../../engine/text/excerpt';
import { findLinks, linksAsText } from '../../engine/text/links';
import { scanRegions } from '../../engine/text/scanner';
import { tokenize } from '../../engine/text/tokenizer';

const NOW = Date.UTC(2027, 2, 10);
const described = (kind) => (text) => describeFile('root', 'root/a.md', text, { kind, archived: false });
const log = (text) => readLog(encode(text), { name: 'a.jsonl', modified: NOW }, { withEvents: true });
const inBlock = (text) => `---\nid: a\n${text}\n---\nBody\n`;

/** Every parser of ours, as a function of one text. */
export const PARSERS = {
  'front matter': (text) => readFrontMatter(inBlock(text)),
  'a card’s field': (text) => described('strategy')(inBlock(`uses: ${text}`)),
  'a card’s date': (text) => described('memo')(inBlock(`updated: ${text}`)),
  'the YAML check': (text) => frontMatterProblems(inBlock(text)),
  'the field editor': (text) => setFields(inBlock(`status: ${text}`), [[['status'], text]], 'a.md'),
  exclusions: (text) => readConfig(inBlock(`exclude: ${text}`)),
  'the scanner': scanRegions,
  'the tokenizer': (text) => tokenize(text, () => undefined),
  links: (text) => [findLinks(text), linksAsText(text)],
  'a document': (text) => readDocument('a.md', text),
  'a note': described('note'),
  'a card': described('record'),
  'an episode': described('episode'),
  'an index': described('topic-index'),
  turns: readTurns,
  history: (text) => readHistory('root', 'a.md', text),
  'a proposal': (text) => readProposal(inBlock(`request: ${text}`)),
  notation: readNotation,
  cloze: clozeOf,
  'the event log': readLogEvents,
  'the study log': readEvents,
  'time phrases': (text) => findTimePhrase(text, NOW),
  'time options': (text) => readTimeOption('From', text, NOW),
  'plain text': plainText,
  snippets: (text) => cardSnippet(text, null),
  replies: (text) => [withDollarMaths(text), splitBlocks(text, true)],
  'a log': log,
  'a transcript': (text) => log(JSON.stringify({ speaker: 'user', text })),
  'a Copilot chat': (text) => log(`**user**: Hi\n**ai**: ${text}`),
  'a BibTeX file': (text) => [...readBib(text)],
  'a BibTeX value': (text) => [...readBib(`@book{a, title={${text}}, author={${text}}, url={${text}}}`)],
};

/** A refusal is an answer. Any other error is a crash, and is thrown. */
export function parse(name, text) {
  try {
    return PARSERS[name](text);
  } catch (error) {
    if (error instanceof LemmaError) return error;
    throw error;
  }
}

/** The marks that some parser looks for. */
export const MARKS = [
  ...' \t\n\ra1中$\\`~#*-=|>:,.\'"[]{}()<@%&!/',
  ...[
    '\r\n',
    '\n\n',
    '\n ',
    '\uFEFF',
    '：',
    '😀',
    'e\u0301',
    '\u2028',
    '---\n',
    '- ',
    '> ',
    '# ',
    '\n# ',
    'a: ',
    'a ',
    '1 ',
  ],
  ...[
    '$$',
    '$a',
    '$ ',
    '\\(',
    '\\[',
    '\\)',
    '\\]',
    '\\frac{',
    '```',
    '```\n',
    '```a\n',
    '\n- ```',
    '~~~a\n',
    '` ',
    '<!--',
    '-->',
    '<a ',
  ],
  ...[
    '[[',
    ']]',
    '[[a#',
    '[[a|',
    '![[',
    '.png',
    '[a](',
    ' ([[',
    '==',
    '==a ',
    '{{',
    '{{c1::',
    '::',
    '}}',
    '| a ',
    '|\n',
    '"a',
    "'a",
  ],
  ...[
    '<!-- turn {',
    '} -->',
    '## a <!-- turn {',
    '> sessionId: ',
    '用户：',
    '## Before: a (revision 0123456789abcdef)\n\n```markdown\n',
  ],
  ...[
    '- a 2027-01-01 ',
    '@a{',
    '@a{b,\n',
    '\n@a(',
    'a = {',
    ' and ',
    '<private>',
    '**user**: ',
    '[Timestamp: ',
    '<!--TOOL_CALL_START:',
  ],
  ...['2026-', 'March ', '5月', '&a ', '*a ', '\n## 证据\n', '{"a":'],
];
