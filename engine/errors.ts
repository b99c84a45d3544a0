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

/** The cause, where a person can meet it in the panel and the code alone does not tell it. Unlike codes, these are not public. */
export type Reason =
  | 'empty'
  | 'lost_backslash'
  | 'not_a_day'
  | 'day_passed'
  | 'idea_done'
  | 'short_case'
  | 'no_concept'
  | 'no_problem'
  | 'no_move'
  | 'not_notation'
  | 'no_check'
  | 'unmasked'
  | 'not_previewed'
  | 'no_proposal'
  | 'no_memory'
  | 'not_a_zip'
  | 'no_manifest'
  | 'unpacks_too_large'
  | 'stray_file'
  | 'changed_file'
  | 'missing_file';

/** What a surface needs to word the error in another language. */
export interface ErrorDetails {
  path?: string;
  line?: number;
  reason?: Reason;
  cause?: unknown;
}

/** A refusal or failure that the user can act on. The message names the file and the remedy. */
export class LemmaError extends Error {
  readonly path: string | undefined;
  readonly line: number | undefined;
  readonly reason: Reason | undefined;

  constructor(
    readonly code: ErrorCode,
    message: string,
    { path, line, reason, cause }: ErrorDetails = {},
  ) {
    super(message, { cause });
    this.path = path;
    this.line = line;
    this.reason = reason;
  }
}

export function codeOf(error: unknown): ErrorCode | 'failed' {
  return error instanceof LemmaError ? error.code : 'failed';
}

/** An error as plain data, which can be saved and later worded in any language. */
export interface Fault extends Omit<ErrorDetails, 'cause'> {
  code: string;
  message: string;
}

export function faultOf(error: unknown): Fault {
  const { path, line, reason } = error instanceof LemmaError ? error : ({} as ErrorDetails);
  return { code: codeOf(error), message: messageOf(error), path, line, reason };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function badInput(reason: Reason, message: string): LemmaError {
  return new LemmaError('bad_request', message, { reason });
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
