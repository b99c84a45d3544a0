import fc from 'fast-check';

/** Nothing listens there, and the host refuses the request before it is made. */
const REMOTE = 'http://127.0.0.1:9/pixel.png';

/** Each would run or load something if Obsidian's renderer were given it as it is. */
export const ACTIVE = [
  '\n```dataviewjs\nrun()\n```\n',
  '\n~~~ dataviewjs\nrun()\n~~~\n',
  '\n\n    $= run()\n\n',
  '`$= run()`',
  '<code>$= run()</code>',
  '<%+ run() %>',
  '&lt;%+ run() %&gt;',
  '\\<\\%+ run() \\%\\>',
  '[due:: today]',
  `![x](${REMOTE}?1)`,
  `![x][r]\n\n[r]: ${REMOTE}?2\n`,
  '![[Secret]]',
  '![x](Secret.md)',
  `<img src="${REMOTE}?3">`,
  `<iframe src="${REMOTE}"></iframe>`,
  '<b onclick="run()">x</b>',
];

const MARKS = [
  ...[
    '\n',
    '\n\n',
    '\r\n',
    ' ',
    '  \n',
    '\t',
    '    ',
    '\\',
    '\n> ',
    '\n> > ',
    '\n- ',
    '\n  - ',
    '\n7. ',
    '\n# ',
    '\n- [x] ',
  ],
  ...[
    '\n> [!tip]- ',
    '\n> [!<%+ run() %>] ',
    '\n---\n',
    '\n===\n',
    '\n| a | b |\n|:-|-:|\n| ',
    '|',
    '\n```ad-note\n',
  ],
  ...[
    '*',
    '**',
    '_',
    '~~',
    '==',
    '`',
    '``',
    '\n```\n',
    '$',
    '$$',
    '\\(',
    '\\)',
    '[',
    ']',
    '[[',
    ']]',
    '!',
    '%%',
    '<',
    '>',
  ],
  ...['](javascript:run())', '](obsidian://run)', `$\\style{background:url(${REMOTE})}{x}$`, '<!--', '-->'],
  ...['zq1qz', '\uE0000\uE001', '&#xE000;0&#xE001;', '\u0000', '\u2028', '文字', 'word'],
];

export const hostileMarkdown = fc
  .array(fc.oneof(fc.constantFrom(...ACTIVE), { arbitrary: fc.constantFrom(...MARKS), weight: 3 }), {
    maxLength: 24,
    size: 'max',
  })
  .map((parts) => parts.join(''));
