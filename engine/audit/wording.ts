/** The audit in English: what is wrong, and what to do. */
import type { CheckId, Fix } from './finding';

export type Wording = [problem: string, advice: string];

export const CHECK_WORDS: Record<CheckId, Wording> = {
  secret: [
    'A key or password is in the memory',
    "Revoke it, then mask it. That also takes it out of the file's history.",
  ],
  'conflict-copy': ['Sync left a second copy', 'Move what you need into the original, then delete the copy.'],
  'unreadable-frontmatter': [
    'The fields at the top cannot all be read',
    'Correct the line. A value with a colon or a backslash needs single quotes, and a date its year first.',
  ],
  'needs-review': ['Marked wrong or in doubt', 'Correct the card and confirm it, or mark it out of date.'],
  contradiction: ['Two cards say opposite things', 'Mark the wrong one out of date.'],
  'downstream-review': [
    'Rests on a card that no longer holds',
    'Check that it is still true without that card.',
  ],
  'unfinished-proof': [
    'Listed as proved, but the note is unfinished',
    'Finish the note, or list the theorem as still to prove.',
  ],
  'notation-clash': [
    'Notation clashes',
    'Keep one meaning for each symbol, and one symbol for each meaning.',
  ],
  'dependency-cycle': ['Cards rest on each other in a circle', 'Take one of the links out of depends_on.'],
  'skipped-file': ['A file is left out of recall', 'Mend the file, or exclude it in the settings.'],
  'control-character': [
    'A LaTeX command lost its backslash',
    'Type the command again. In a field, use single quotes.',
  ],
  weak: ['Often used, seldom right', 'Correct the card, or archive it.'],
  harmed: ['Was wrong, and has not been confirmed since', 'Confirm the card if it is right now.'],
  'unjustified-upgrade': ['Claims trust that you did not give', 'Confirm the card if it is right.'],
  'unjustified-origin': [
    'Does not say truly who wrote it',
    'Set origin to agent, user or imported, or confirm the card if you stand by it.',
  ],
  duplicate: ['Repeats another card', 'Merge them. The card that stays keeps the sources of both.'],
  'broken-link': ['A link leads nowhere', 'Point it at the right note, or remove it.'],
  'missing-file': ['A cited file is gone', 'Cite its new place, or check that the card holds without it.'],
  'missing-source': ['No source is given', 'Link the note or conversation that it came from, as source.'],
  'stray-field': ['Fields have strayed into the text', 'Remove them. They have no effect there.'],
  'missing-index-line': ['Missing from its index', 'Add a line for it.'],
  'bad-index-line': [
    'An index line does not name its card',
    'Give the line a link with the title of its card.',
  ],
  promotable: ['A trial strategy has proved itself', 'Promote it, so that it is offered as established.'],
  oversized: [
    'Too long for one card',
    'Split it: a card holds up to 20 lines, and a strategy up to 5 moves.',
  ],
  corroborated: ['Backed by one of your notes', 'It can be marked as cross-referenced.'],
  unused: ['Not used yet', 'No assistant has read these, and they are over 30 days old. That does no harm.'],
  unverified: ['From one source only', 'These are over 60 days old and unconfirmed. That does no harm.'],
  'old-episode': [
    'Old conversations',
    'These have been quiet for 90 days, and can move to the episodes/archive folder. They are still recalled from there.',
  ],
};

export const FIX_WORDS: Record<Fix['action'], string> = {
  'remove-strays': 'Remove the stray lines',
  mask: 'Mask it',
  'repair-link': 'Repair the link',
  'remove-line': 'Remove the line',
  'add-index-line': 'Add the line',
  relabel: 'Use the title',
  'new-id': 'Give it its own id',
  promote: 'Promote',
  'cross-reference': 'Mark as cross-referenced',
  merge: 'Merge',
  'credit-agent': 'Credit the assistant',
  archive: 'Archive',
  shelve: 'Move',
};

export const SAFE_FIX_WORDS: Wording = [
  'Small faults that can be fixed for you',
  'Nothing is lost, and one undo takes it all back.',
];
