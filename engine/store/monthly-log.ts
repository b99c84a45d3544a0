import { join } from '../files/paths';
import { localDay } from '../text/dates';
import type { Draft } from './draft';

/** Adds whole lines to this device's file for the month. No other device writes there, so sync never has to merge. */
export async function appendToMonthlyLog(
  draft: Draft,
  folder: string,
  device: string,
  lines: string,
): Promise<void> {
  const path = join(folder, `${localDay(draft.now).slice(0, 7)}-${device}.md`);
  const earlier = (await draft.read(path)) ?? '';
  await draft.write(path, earlier + (earlier === '' || earlier.endsWith('\n') ? '' : '\n') + lines);
}
