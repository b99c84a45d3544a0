/**
 * Keeps credentials out of the vault. Scanning is linear because a pattern that has read a long run
 * always matches it; whether the run is a secret is decided afterwards.
 */

export const SECRET_MASK = '[secret masked]';

/** Not inside a Latin word. Chinese has no spaces, and pasted JSON or URLs put an escape just before a key. */
const WORD_START = String.raw`^|[^A-Za-z0-9]|\\[nrt]|%[0-9A-Fa-f]{2}`;
const ASSIGNED = String.raw`\\?["'\x60]?[ \t]{0,40}(?:[:=：]|=>|:=|[ \t])[ \t]{0,40}\\?["'\x60]?`;

interface Rule {
  /** Group 1 stays, and group 2 is the candidate. */
  pattern: RegExp;
  isSecret?: (candidate: string) => boolean;
}

/** A token takes all that is joined to it, so that no tail of a longer key is left behind. */
const tokens = (before: string, shapes: RegExp[]): RegExp =>
  new RegExp(`(${before})((?:${shapes.map(({ source }) => source).join('|')})[\\w-]*)`, 'g');

const isWords = (text: string): boolean =>
  text.split(/[-_./]/).every((part) => /^(?:[A-Za-z][a-z]{0,14}\d?|[A-Z]{1,8}|\d{0,4})$/.test(part));
const isRandom = (text: string): boolean => !isWords(text);

const RULES: Rule[] = [
  // JSON Web Tokens, signed or encrypted.
  { pattern: /()(eyJ[\w-]{8}[\w-]*(?:\.[\w-]+){0,4})/g, isSecret: (token) => token.split('.').length > 2 },
  {
    // Prefixes that no word ends in: GitHub, GitLab, Google, Slack.
    pattern: tokens('', [
      /gh[pousr]_[A-Za-z0-9]{30}/,
      /github_pat_\w{22}/,
      /gl(?:pat|dt|rt|ptt|oas|cbt)-[\w-]{20}(?:[\w-]*\.\w\w\.\w{9})?/,
      /AIza[\w-]{30}/,
      /GOCSPX-[\w-]{20}/,
      /ya29\.[\w.-]{20}(?:[\w.-]*[\w-])?/,
      /xox[a-z]-[\w-]{10}/,
      /xapp-\d-[\w-]{10}/,
    ]),
  },
  {
    // AWS key ids, Stripe, Hugging Face, npm, PyPI, Groq, xAI.
    pattern: tokens(WORD_START, [
      /AKIA[A-Z0-9]{16}/,
      /ASIA[A-Z0-9]{16}(?![A-Z])/,
      /[sr]k_(?:live|test)_[A-Za-z0-9]{16}/,
      /whsec_[A-Za-z0-9]{24}/,
      /(?:hf|npm|gsk)_[A-Za-z0-9]{30}/,
      /pypi-AgE[\w-]{30}/,
      /xai-[A-Za-z0-9]{40}/,
    ]),
  },
  // DeepSeek, OpenAI, Anthropic and the many that copy them.
  { pattern: tokens(WORD_START, [/sk-[\w-]{16}/]), isSecret: isRandom },
  { pattern: /(hooks\.slack\.com\/(?:services|workflows|triggers)\/)([\w/]{20}[\w/]*)/g },
  {
    pattern: new RegExp(
      `((?:secret[ _-]?access[ _-]?key|aws[_-]?secret(?:[_-]?key)?|session[_-]?token)${ASSIGNED})([A-Za-z0-9/+]{40}[\\w/+=-]*)`,
      'gi',
    ),
  },
  {
    pattern: new RegExp(
      `((?:api[_-]?key|secret[_-]?key|client[_-]?secret|(?:access|auth|refresh)[_-]?token)${ASSIGNED})([\\w/+-]{20}[\\w/+=-]*(?:\\.[\\w/+=-]+){0,4})`,
      'gi',
    ),
    // The name of a variable is not its value.
    isSecret: (value) => /\d/.test(value) && isRandom(value),
  },
  {
    pattern: /(bearer[ \t]{1,40})([\w~+/.-]{15}[\w~+/.-]*[\w~+/=-]=*)/gi,
    isSecret: (token) => isRandom(token) && !/^[A-Z]?[a-z]{1,19}$/.test(token),
  },
  {
    pattern:
      /(authorization["']?:[ \t]{0,40}["']?(?:basic|bearer|token)[ \t]{1,40})([\w~+/.-]{7}[\w~+/.-]*[\w~+/=-]=*)/gi,
    // In a header anything is a credential, but for a placeholder such as YOUR_API_KEY.
    isSecret: (token) => !/^[A-Z]+(?:_[A-Z]+)+$/.test(token),
  },
  {
    pattern:
      /((?:pass(?:word|wd)|密码|口令)[ \t]{0,4}(?:is[ \t]|[是为:=：])[ \t]{0,4}["'`“]?)([!#-&(-_a-~]{7,200}[\w!#$%@*])/gi,
    // A word or a formula after "密码是" is the subject of cryptography, and no password.
    isSecret: (value) => /[a-z]/i.test(value) && /\d/.test(value) && !/[\\^({]|^\$/.test(value),
  },
  // The password in a URL, which may itself hold an @.
  {
    pattern: /(:\/\/[^\s:/?#[\]]{0,256}:)([^\s/"<>]{1,512})(?=@[\w[])/g,
    // A port, then a query or Chinese prose with a mail address in it.
    isSecret: (password) => !/^\d+[?#\u3000-\uffef]/.test(password),
  },
];

const KEY_BEGIN = /-{4,5} ?BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}/;
const KEY_END = /-{4,5} ?END [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}/;
/** A header, a long run of base64, or a short one that ends its line. Lines may be quoted or escaped. */
const KEY_PIECE =
  /(?:[\s>]|\\[nr]){0,80}(?:(?:Proc-Type|DEK-Info|Version|Comment):[^\n\\]*|[A-Za-z0-9+/=]{16}[A-Za-z0-9+/=]*|[A-Za-z0-9+/=]{1,15}(?=[ \t]{0,8}(?:$|[\r\n"…]|\\[nr]|\.{3})))/y;

/** A key with no end line stops where its base64 does, so that the question after it survives. */
function keyLength(rest: string): number {
  const end = KEY_END.exec(rest);
  if (end) return end.index + end[0].length;
  let length = 0;
  KEY_PIECE.lastIndex = 0;
  while (KEY_PIECE.test(rest)) length = KEY_PIECE.lastIndex;
  return length;
}

function maskPrivateKeys(text: string): string {
  return text
    .split(KEY_BEGIN)
    .map((part, index) => (index === 0 ? part : part.slice(keyLength(part))))
    .join(SECRET_MASK);
}

/** Replaces every key, token and password of a known shape. Masking twice changes nothing more. */
export function maskSecrets(text: string): string {
  return RULES.reduce(
    (masked, { pattern, isSecret }) =>
      masked.replace(pattern, (all, kept: string, candidate: string) =>
        (isSecret?.(candidate) ?? true) ? kept + SECRET_MASK : all,
      ),
    maskPrivateKeys(text),
  );
}

/** Keeps tabs and newlines. Call it before masking, since a control character can split a key. */
export function stripControls(text: string): string {
  return text.replace(/[^\P{Cc}\t\n]|\p{Bidi_Control}/gu, '');
}

/** Text as it may be stored or sent. */
export function scrub(text: string): string {
  return maskSecrets(stripControls(text));
}

/** JSON with every string in it masked. Masking the JSON itself would miss a secret behind an escape. */
export function maskedJson(value: unknown, mask: (text: string) => string = scrub): string {
  return JSON.stringify(value, (_, part: unknown) => (typeof part === 'string' ? mask(part) : part));
}
