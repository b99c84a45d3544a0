/** Keeps each card's progress true to the study files. Only the cards with new lines are worked out again. */
import { readJson, statePath, writeCacheFile } from '../../files/device-state';
import { isMarkdown } from '../../files/paths';
import { Queue } from '../../files/queue';
import { checkSize, MONTHLY_LOG_LIMIT, randomId } from '../../files/text-file';
import { groupBy } from '../../group-by';
import { checksum } from '../../recall/arrays';
import type { Draft } from '../../store/draft';
import { appendToMonthlyLog } from '../../store/monthly-log';
import { localDay } from '../../text/dates';
import type { Vault } from '../../vault';
import { formatEvent, readEvents, STUDY_FOLDER, type StudyEvent } from './events';
import { progressOf, type Progress } from './progress';

interface Seen {
  stamp: number;
  size: number;
  checksum: number;
}

interface Cached {
  format: number;
  seen: Record<string, Seen>;
  progress: Record<string, Progress>;
}

/** Raise it with any change to `Progress` or to the schedule. */
const FORMAT = 1;
/** Below this many cards, working them out again at the next start beats writing the cache. */
const SAVE_AFTER = 40;
const decoder = new TextDecoder();

export class StudyLog {
  private progress = new Map<string, Progress>();
  private seen: Map<string, Seen> | null = null;
  private readonly texts = new Map<string, string>();
  private readonly queue = new Queue();
  private unsaved = 0;
  private lastWritten = 0;

  constructor(private readonly vault: Vault) {}

  /** As of the last refresh. */
  get(key: string): Progress | undefined {
    return this.progress.get(key);
  }

  refresh(): Promise<this> {
    return this.queue.run(async () => {
      const { files } = this.vault.host;
      const names = (await files.list(this.pathOf('')))?.files.filter(isMarkdown) ?? [];
      const known = this.seen ?? (names.length > 0 ? await this.load() : new Map<string, Seen>());
      const seen = new Map<string, Seen>();
      const touched = new Set<string>();
      let isRewritten = [...known.keys()].some((name) => !names.includes(name));
      const stats = await Promise.all(names.map((name) => files.stat(this.pathOf(name))));
      for (const [at, name] of names.entries()) {
        const [before, stat] = [known.get(name), stats[at]];
        if (before && before.stamp === stat?.stamp && before.size === stat.size) {
          seen.set(name, before);
          continue;
        }
        checkSize(this.pathOf(name), stat?.size ?? 0, MONTHLY_LOG_LIMIT);
        const bytes = (await files.read(this.pathOf(name))) ?? new Uint8Array();
        seen.set(name, { stamp: stat?.stamp ?? 0, size: bytes.length, checksum: checksum(bytes) });
        this.texts.set(name, decoder.decode(bytes));
        isRewritten ||= before !== undefined && before.checksum !== checksum(bytes.subarray(0, before.size));
        // The last line may have been half there.
        const tail = bytes.subarray(before?.size ? bytes.lastIndexOf(10, before.size - 1) + 1 : 0);
        if (known.size > 0) for (const { key } of readEvents(decoder.decode(tail))) touched.add(key);
        await this.vault.host.breathe();
      }
      if (isRewritten || known.size === 0) await this.rework(names);
      else if (touched.size > 0) await this.rework(names, touched);
      this.seen = seen;
      if (this.unsaved >= SAVE_AFTER) await this.save(seen);
      return this;
    });
  }

  /** Undone ones too. */
  async eventsOf(key: string): Promise<StudyEvent[]> {
    return this.progress.has(key) ? this.read([...this.seen!.keys()], new Set([key])) : [];
  }

  /** Each event of a key is timed after the last, even if another device's clock put that in the future. */
  async append(draft: Draft, key: string, action: string, mark = '-'): Promise<StudyEvent> {
    const day = localDay(draft.now);
    const time = Math.max(draft.now, (this.get(key)?.time ?? 0) + 1, this.lastWritten + 1);
    const event = { key, day, time, action, mark, id: randomId(4) };
    await appendToMonthlyLog(draft, this.pathOf(''), this.vault.host.device, formatEvent(event));
    this.lastWritten = time;
    return event;
  }

  private pathOf(name: string): string {
    return this.vault.layout.inRoot(STUDY_FOLDER, name);
  }

  private async read(names: readonly string[], keys?: ReadonlySet<string>): Promise<StudyEvent[]> {
    const { host } = this.vault;
    const found: StudyEvent[][] = [];
    for (const name of names) {
      if (!this.texts.has(name))
        this.texts.set(name, decoder.decode((await host.files.read(this.pathOf(name))) ?? undefined));
      found.push(readEvents(this.texts.get(name)!, keys));
      await host.breathe();
    }
    return found.flat();
  }

  private async rework(names: readonly string[], keys?: ReadonlySet<string>): Promise<void> {
    const progress = keys ? this.progress : new Map<string, Progress>();
    for (const [key, events] of groupBy(await this.read(names, keys), (event) => event.key)) {
      progress.set(key, progressOf(events));
      if (++this.unsaved % 100 === 0) await this.vault.host.breathe();
    }
    this.progress = progress;
  }

  private async load(): Promise<Map<string, Seen>> {
    const cached = (await readJson(this.vault, statePath(this.vault, 'study'))) as Partial<Cached>;
    if (cached.format !== FORMAT || !cached.seen || !cached.progress) return new Map();
    this.progress = new Map(Object.entries(cached.progress));
    return new Map(Object.entries(cached.seen));
  }

  private async save(seen: ReadonlyMap<string, Seen>): Promise<void> {
    const cached: Cached = {
      format: FORMAT,
      seen: Object.fromEntries(seen),
      progress: Object.fromEntries(this.progress),
    };
    this.unsaved = 0;
    // A cache that cannot be written costs only time.
    await writeCacheFile(this.vault, statePath(this.vault, 'study'), JSON.stringify(cached)).catch(
      () => undefined,
    );
  }
}

const logs = new WeakMap<Vault, StudyLog>();

/** The vault's study log, brought up to date. */
export function studyLog(vault: Vault): Promise<StudyLog> {
  if (!logs.has(vault)) logs.set(vault, new StudyLog(vault));
  return logs.get(vault)!.refresh();
}
