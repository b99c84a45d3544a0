import { getLanguage } from 'obsidian';
import { isCardKind, type Kind } from '../../../engine/cards/layers';
import { faultOf, type Fault } from '../../../engine/errors';
import type { Language } from '../../../engine/setup/starter';
import { en, type Strings } from './en';
import { zh } from './zh';

export type LanguageChoice = Language | 'auto';

let language: Language = 'en';

export function setLanguage(choice: LanguageChoice): void {
  language = (choice === 'auto' ? getLanguage() : choice).startsWith('zh') ? 'zh' : 'en';
}

export function currentLanguage(): Language {
  return language;
}

export function strings(): Strings {
  return language === 'zh' ? zh : en;
}

/** The engine words its errors in English. Other languages word them again from the reason or the code. */
export function describeFault({ code, reason, path = '', line, message }: Fault): string {
  return strings().errors.byCode[reason ?? code]?.(path, line, message) ?? message;
}

export const describeError = (error: unknown): string => describeFault(faultOf(error));

/** An episode names the two sides of a conversation in English, at the start of each turn's heading. */
export function withSpeakerNamed(heading: string): string {
  const { speakers } = strings();
  return heading.replace(
    /^(## )?(User|Assistant|Unknown)(?= · )/,
    (_all, marks: string | undefined, name: keyof typeof speakers) => (marks ?? '') + speakers[name],
  );
}

/** A fixed file of the memory may have no title but its English name. */
export function titleOf({ kind, title }: { kind: Kind; title: string }): string {
  const isFixed = !isCardKind(kind) && !['note', 'episode', 'memory'].includes(kind);
  return isFixed && /^(?:index|notation|profile|working)$/i.test(title) ? strings().kinds[kind] : title;
}
