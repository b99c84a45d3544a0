import { getLanguage } from 'obsidian';
import { LemmaError, messageOf } from '../../../engine/errors';
import type { Skipped } from '../../../engine/files/walk';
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

/** The engine words its errors in English. Other languages word them again from the code. */
export function describeError(error: unknown): string {
  if (!(error instanceof LemmaError)) return messageOf(error);
  return strings().errors.byCode[error.code]?.(error.path ?? '', error.line, error.message) ?? error.message;
}

export function describeSkipped({ code, path, message }: Skipped): string {
  return strings().errors.byCode[code]?.(path, undefined, message) ?? message;
}
