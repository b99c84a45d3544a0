export type ErrorCode =
  | 'bad_request'
  | 'not_found'
  | 'outside_vault'
  | 'excluded'
  | 'unreadable'
  | 'too_large'
  | 'not_a_card'
  | 'read_only'
  | 'malformed_frontmatter'
  | 'revision_mismatch'
  | 'already_undone'
  | 'undo_conflict'
  | 'root_exists'
  | 'exists'
  | 'missing_source'
  | 'policy_off'
  | 'rejected'
  | 'erased'
  | 'masked'
  | 'pinned'
  | 'bad_backup'
  | 'bad_bib'
  | 'stale_finding'
  | 'not_in_review'
  | 'no_question'
  | 'no_theorems'
  | 'not_quoted'
  | 'cycle'
  | 'memory_off'
  | 'locked'
  | 'write_failed';

/** What a surface needs to word the error in another language. */
export interface ErrorDetails {
  path?: string;
  line?: number;
  cause?: unknown;
}

/** A refusal or failure that the user can act on. The message names the file and the remedy. */
export class LemmaError extends Error {
  readonly path: string | undefined;
  readonly line: number | undefined;

  constructor(
    readonly code: ErrorCode,
    message: string,
    { path, line, cause }: ErrorDetails = {},
  ) {
    super(message, { cause });
    this.path = path;
    this.line = line;
  }
}

export function codeOf(error: unknown): ErrorCode | 'failed' {
  return error instanceof LemmaError ? error.code : 'failed';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function notFound(path: string): LemmaError {
  return new LemmaError('not_found', `There is no file ${path}. It may have been moved or archived.`, {
    path,
  });
}

export function changedMeanwhile(path: string): LemmaError {
  const message = `${path} has changed since it was read, so nothing was saved. Read it again and retry.`;
  return new LemmaError('revision_mismatch', message, { path });
}

export function erasedBefore(): LemmaError {
  return new LemmaError('erased', 'The user erased this from the memory. Do not remember it again.');
}
