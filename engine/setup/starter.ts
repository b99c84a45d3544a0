/** The starter files. They are written only when the user asks, and never over an existing file. */
import manifest from '../../templates-manifest.json';
import { en } from '../../templates/en';
import { zh } from '../../templates/zh';
import { setFields, type FieldEdit } from '../cards/frontmatter-edit';
import { POLICY_FILE } from '../cards/settings';
import { localDay } from '../text/dates';
import type { Vault } from '../vault';

export const LANGUAGES = ['en', 'zh'] as const;
export type Language = (typeof LANGUAGES)[number];

export interface StarterOptions {
  language: Language;
  /** Whether an assistant may remember at once, or must ask. It applies only to a new policy. */
  remember: 'auto' | 'ask';
}

export interface StarterResult {
  root: string;
  created: string[];
  kept: string[];
}

export function template(language: Language, name: string): string {
  return { en, zh }[language][name]!;
}

export function writeStarterFiles(
  { store, layout, host }: Vault,
  { language, remember }: StarterOptions,
): Promise<StarterResult> {
  return store.transact(async (draft) => {
    const result: StarterResult = { root: layout.root, created: [], kept: [] };
    for (const file of manifest.files) {
      const path = layout.inRoot(file.path);
      if (await host.files.stat(path)) {
        result.kept.push(path);
        continue;
      }
      const policy = {
        idea: remember,
        fact: remember,
        preference: remember,
        structure: remember,
        updated: localDay(draft.now),
      };
      const edits =
        file.path === POLICY_FILE
          ? Object.entries(policy).map(([key, value]): FieldEdit => [[key], value])
          : [];
      await draft.write(path, setFields(template(language, file.template), edits, path));
      result.created.push(path);
    }
    return result;
  });
}
