/** The filters of a recall request. They combine with "and". */
import { foldTag } from '../cards/document';
import { asKeyword } from '../cards/field-value';
import type { Kind } from '../cards/layers';
import type { Entry } from './entry';
import type { PassageIndex } from './passage-index';
import type { Window } from './time-window';

export type Filter = (entry: Entry, time: number | undefined) => boolean;

export interface FieldFilters {
  kinds?: readonly Kind[];
  tag?: string;
  operator?: string;
}

export function allOf(...filters: (Filter | null)[]): Filter | null {
  const given = filters.filter((filter) => filter !== null);
  return given.length > 0 ? (entry, time) => given.every((filter) => filter(entry, time)) : null;
}

export function inWindow({ start, end }: Window): Filter {
  return (_, time) => time !== undefined && time >= start && time < end;
}

/** With `mayFallBack`, an operator that no card has is dropped. */
export function fieldFilter(
  index: PassageIndex,
  { kinds, ...typed }: FieldFilters,
  mayFallBack: boolean,
): { filter: Filter | null; fellBack: boolean } {
  const tag = foldTag(typed.tag ?? '');
  const operator = asKeyword(typed.operator ?? '');
  const hasOperator = (entry: Entry): boolean => entry.count > 0 && entry.card?.operator === operator;
  const fellBack = operator !== '' && mayFallBack && !index.all().some(hasOperator);
  const filter = allOf(
    kinds ? (entry) => kinds.some((kind) => entry.kind === kind || entry.kind === `${kind}-index`) : null,
    tag ? (entry) => entry.tags?.some((own) => `/${own}/`.includes(`/${tag}/`)) ?? false : null,
    operator && !fellBack ? hasOperator : null,
  );
  return { filter, fellBack };
}
