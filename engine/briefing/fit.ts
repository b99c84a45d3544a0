/** Fitting text into a budget. A cut always says how much is missing and where the rest is. */
import { regionAround, scanRegions } from '../text/scanner';

export interface Section {
  name: string;
  text: string;
  /** What was cut, and how to get it. */
  cut?: string;
}

export function fitText(name: string, text: string, budget: number, path: string): Section {
  const notice = (missing: number): string =>
    `[Cut: ${missing} of ${text.length} characters are not shown. Read ${path} for the rest.]`;
  if (text.length <= budget) return { name, text };
  let end = Math.max(0, Math.floor(budget) - notice(text.length).length - 1);
  const lineBreak = text.lastIndexOf('\n', end);
  if (lineBreak > end / 2) end = lineBreak;
  const kept = text
    .slice(0, regionAround(scanRegions(text), end)?.start ?? end)
    .replace(/[\ud800-\udbff]$/, '')
    .trimEnd();
  const cut = notice(text.length - kept.length);
  return { name, text: `${kept}\n${cut}`.trim(), cut };
}

/** Whole items, in order, as far as they fit. `beyond` counts items that were never offered. */
export function fitItems(
  name: string,
  items: readonly string[],
  budget: number,
  how: string,
  beyond = 0,
): Section & { shown: number } {
  const notice = (missing: number): string => `[Cut: ${missing} more not shown. ${how}]`;
  const textFor = (shown: number): string => {
    const missing = items.length - shown + beyond;
    return [...items.slice(0, shown), ...(missing > 0 ? [notice(missing)] : [])].join('\n');
  };
  let shown = Math.min(items.length, budget >> 3);
  while (shown > 0 && textFor(shown).length > budget) shown--;
  const missing = items.length - shown + beyond;
  return { name, text: textFor(shown), shown, ...(missing > 0 && { cut: notice(missing) }) };
}
