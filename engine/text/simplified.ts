/** Traditional Chinese is searched as simplified, so that 測度 and 测度 meet. */
import pairs from 'opencc-js/dict/TSCharacters';

const PAIR = /([\u4e00-\u9fff]) ?([\u4e00-\u9fff])/g;
let forms: Uint16Array | undefined;

function readForms(): Uint16Array {
  const table = new Uint16Array(0xa000);
  for (const [, traditional, simple] of pairs.matchAll(PAIR))
    table[traditional!.charCodeAt(0)] = simple!.charCodeAt(0);
  return table;
}

export function simplifiedForm(codePoint: number): number {
  return (codePoint < 0xa000 && (forms ??= readForms())[codePoint]) || codePoint;
}

/** Every offset is kept. */
export function simplified(text: string): string {
  return text.replace(/[\u4e00-\u9fff]/g, (character) =>
    String.fromCharCode(simplifiedForm(character.charCodeAt(0))),
  );
}
