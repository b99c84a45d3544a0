import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { maskSecrets, SECRET_MASK, stripControls } from '../../engine/text/secrets';

// Keys are put together here so that no scanner takes this file for a leak.
const body = (length) => 'a1B2c3D4e5'.repeat(20).slice(0, length);
const pem = (edge, kind = 'RSA ') => `-----${edge} ${kind}PRIVATE ` + 'KEY-----';
const KEYS = [
  ...[
    'sk-',
    'sk-proj-',
    'sk-ant-api03-',
    'ghp_',
    'gho_',
    'github_pat_',
    'glpat-',
    'AIza',
    'ya29.',
    'xoxb-',
    'sk_live_',
    'rk_test_',
    'whsec_',
    'hf_',
    'npm_',
  ].map((prefix) => prefix + body(36)),
  'sk-' + 'a'.repeat(16),
  'AKIA' + 'Q7'.repeat(8),
  'ASIA' + 'Q7'.repeat(8),
  ['eyJ' + body(17), 'eyJ' + body(30), body(43)].join('.'),
  [pem('BEGIN'), body(64), 'ab==', pem('END')].join('\n'),
  [pem('BEGIN', ''), body(64), pem('END', '')].join('\\n'),
];

describe('maskSecrets', () => {
  it.each(KEYS)('masks every occurrence of %j, also against Chinese', (key) => {
    const around = (inner) => `${inner} 密钥是${inner}请保密 KEY="${inner}", \\n${inner}.`;
    expect(maskSecrets(around(key))).toBe(around(SECRET_MASK));
  });

  it.each([
    ['aws_secret_access_key = ', `${body(20)}/${body(19)}`, ''],
    ['"SecretAccessKey": "', body(40), '"'],
    ['ZHIPU_API_KEY=', `${body(32)}.${body(16)}`, '\n'],
    ['-H "Authorization: Bearer ', body(10), '"'],
    ['Authorization: Basic ', `${body(14)}==`, ''],
    ['use bearer ', body(30), '.'],
    ['postgres://admin:', 'p@ss:w0rd', '@db.example/notes'],
    ['redis://:', '密码', '@cache.example'],
    ['https://hooks.slack.com/services/', `T01/B02/${body(24)}`, ''],
  ])('masks only the value after %j', (before, value, after) => {
    expect(maskSecrets(before + value + after)).toBe(before + SECRET_MASK + after);
  });

  it('masks a private key that has no end, and keeps the question after it', () => {
    const key = [pem('BEGIN'), 'Proc-Type: 4,ENCRYPTED', '', body(64), body(64), body(7)].join('\n');
    expect(maskSecrets(`${key}\n\nWhy does this fail?`)).toBe(`${SECRET_MASK}\n\nWhy does this fail?`);
  });

  it.each([
    'task-oriented-something-long and risk-free-rate-of-return-2024',
    'sk-learn-compatible-estimator-v2',
    '$a<b$ and $c>d$, $sk-1$, $\\sum_{k} s_k - t_k$',
    `commit ${'3f786850e3'.repeat(4)}, task-${'9f86d081'.repeat(4)}`,
    '07964357-0bbc-4a2b-bf62-b4e99d24a8af',
    'the bearer responsibilities; Authorization: Bearer YOUR_API_KEY',
    'api_key = process.env.DEEPSEEK_API_KEY; npm_config_registry; hf_hub_download',
    'https://example.com:8080/a@b and ssh://git@example.com:22',
    'http://example.com:8080，邮箱是li@example.com',
  ])('leaves %j alone', (text) => expect(maskSecrets(text)).toBe(text));

  it('leaves no key in any mixture, and changes nothing the second time', () => {
    const filler = fc.constantFrom(
      ' ',
      '\n',
      '中',
      '"',
      '=',
      ':',
      '@',
      '/',
      '.',
      '-',
      'x',
      'Bearer ',
      'a://b:',
      'api_key=',
    );
    const piece = fc.oneof(
      filler,
      fc.constantFrom(...KEYS).map((key) => `(${key}`),
    );
    const property = fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
      const masked = maskSecrets(pieces.join(''));
      expect(masked).not.toMatch(/a1B2|Q7Q7/);
      expect(maskSecrets(masked)).toBe(masked);
    });
    fc.assert(property, { seed: 3, numRuns: 1000 });
  });

  it.each(['eyJ-', 'sk-a-', 'a://b:', 'bearer .', 'api_key ', 'ya29.', '.', '-', ' ', `${pem('BEGIN')}\n`])(
    'stays quick on a megabyte of %j',
    (unit) => {
      const started = performance.now();
      maskSecrets(unit.repeat(1e6 / unit.length));
      expect(performance.now() - started).toBeLessThan(3000);
    },
  );
});

it('stripControls removes control and direction characters, and keeps layout and emoji', () => {
  expect(stripControls('a\0\x1b\x7f\x85\u202e\u2066\u200fb\t中\r\n👩‍🔬')).toBe('ab\t中\n👩‍🔬');
});
