/** Only real tag names count, and attributes need a value, so that `a<b and c>d` stays maths. */
const NAMES =
  'a|abbr|audio|b|big|blockquote|br|center|code|del|details|div|em|embed|figcaption|figure|font|h[1-6]|hr|i|' +
  'iframe|img|ins|kbd|li|mark|ol|p|pre|s|script|small|source|span|strong|style|sub|summary|sup|table|tbody|td|' +
  'th|thead|tr|u|ul|video';

export const HTML_TAG = `</?(?:${NAMES})(?:\\s+[\\w:-]+\\s*=[^<>]*)?\\s*/?>`;
