/**
 * What happened to cards, as opposed to what they say. Each device appends to its own monthly file and readers
 * take the union, so sync never has to merge. Events hold salted hashes, never the user's text.
 */
import { readCard, type Card } from '../cards/card';
import { readFrontMatter } from '../cards/frontmatter';
import { LedgerCopy } from '../erasure/ledger-copy';
import { isMarkdown, within } from '../files/paths';
import type { FileStat } from '../files/port';
import { checkSize, digest, MONTHLY_LOG_LIMIT, randomId } from '../files/text-file';
import { groupBy } from '../group-by';
import type { Host } from '../host';
import type { Layout } from '../layout';
import { parseObject } from '../text/json';
import type { Draft } from './draft';
import { eventLines, readEvents, type LogEvent } from './event-lines';
import { appendToMonthlyLog } from './monthly-log';

const PENDING_USES = 'cache/retrieval-stats.json';

export class EventLog {
  /** Rises whenever the events or pending counts change. */
  version = 0;
  /** Empty until something is erased, and different after each erasure. */
  erasureSignature = '';
  readonly ledgerCopy: LedgerCopy;
  private stamp = '';
  private paths: string[] = [];
  private bySubject = new Map<string, LogEvent[]>();
  private devicesByType = new Map<string, Set<string>>();
  private byType = new Map<string, LogEvent[]>();
  private changes = new Set<string>();
  private pendingUses = new Map<string, number>();
  private readonly hashesByDevice = new Map<string, Map<string, string>>();

  constructor(
    private readonly host: Host,
    private readonly layout: Layout,
  ) {
    this.ledgerCopy = new LedgerCopy(host);
  }

  async refresh(): Promise<void> {
    const { files } = this.host;
    const folder = this.layout.inRoot('log');
    const statAll = (paths: string[]): Promise<(FileStat | null)[]> =>
      Promise.all(paths.map((path) => files.stat(path).catch(() => null)));
    // Every query does this, and the logs are nearly always those of last time, so one trip to the disk will do.
    const expected = this.paths;
    const [listing, ahead] = await Promise.all([files.list(folder).catch(() => null), statAll(expected)]);
    const names = listing?.files.filter(isMarkdown) ?? [];
    const paths = [this.layout.inRoot(PENDING_USES), ...names.map((name) => `${folder}/${name}`)];
    this.paths = paths;
    const copy = this.ledgerCopy.read();
    const stats = paths.join('\n') === expected.join('\n') ? ahead : await statAll(paths);
    const stamp = JSON.stringify([copy.length, paths, stats]);
    if (stamp === this.stamp) return;
    // Passing over a log would bring back what it says was erased.
    paths.forEach((path, at) => checkSize(path, stats[at]?.size ?? 0, MONTHLY_LOG_LIMIT));

    const read = async (path: string): Promise<string> =>
      new TextDecoder().decode((await files.read(path).catch(() => null)) ?? undefined);
    const [pending = '', ...logs] = await Promise.all(paths.map(read));
    const inRoot = logs.flatMap(readEvents);
    this.ledgerCopy.compare(inRoot, readEvents(copy));
    const events = new Map([...inRoot, ...this.ledgerCopy.lost].map((event) => [event.id, event]));
    this.bySubject = groupBy(events.values(), ({ subject }) => subject);
    this.devicesByType = new Map();
    this.byType = groupBy(events.values(), ({ type }) => type);
    this.changes = new Set();
    for (const event of events.values()) {
      this.devicesByType.set(
        event.type,
        (this.devicesByType.get(event.type) ?? new Set<string>()).add(event.device),
      );
      this.changes.add(event.change);
    }
    const erasures = this.byType.get('erased')?.map(({ id }) => id) ?? [];
    this.erasureSignature = erasures.length > 0 ? digest(erasures.sort().join()) : '';
    this.pendingUses = readPendingUses(pending);
    this.stamp = stamp;
    this.version++;
  }

  /** The events of one type about a subject, from every device, less those that were undone. */
  about(type: LogEvent['type'], subject: string): LogEvent[] {
    const events: LogEvent[] = [];
    for (const device of this.devicesByType.get(type) ?? []) {
      for (const event of this.bySubject.get(this.hash(device, subject)) ?? []) {
        if (event.type === type && (type === 'undone' || type === 'redone' || !this.isUndone(event.change)))
          events.push(event);
      }
    }
    return events;
  }

  /** Every event of one type, in the order of the logs, less those that were undone. */
  ofType(type: LogEvent['type']): LogEvent[] {
    return (this.byType.get(type) ?? []).filter((event) => !this.isUndone(event.change));
  }

  /** A salted hash with its salt, for an event's `data`. Any device can test it against a text. */
  seal(text: string): string {
    return `${this.host.device}:${this.hash(this.host.device, text)}`;
  }

  opensWith(text: string): (seal: string) => boolean {
    const hashes = new Map<string, string>();
    return (seal) => {
      const salt = seal.slice(0, seal.lastIndexOf(':'));
      if (!hashes.has(salt)) hashes.set(salt, `${salt}:${this.hash(salt, text)}`);
      return seal === hashes.get(salt);
    };
  }

  private isUndone(change: string): boolean {
    return change !== '' && this.about('undone', change).length > this.about('redone', change).length;
  }

  hasEventsOf(change: string): boolean {
    return this.changes.has(change);
  }

  usesOf(card: Card, path: string): number {
    const carried = this.about('carried', card.id).map((event) => event.count ?? 0);
    const pending =
      this.pendingUses.size && (this.pendingUses.get(within(this.layout.root, path) ?? '') ?? 0);
    return card.uses + Math.max(pending, ...carried) + this.about('used', card.id).length;
  }

  isDismissed(card: Card, question: string): boolean {
    return this.about('dismissed', `${card.id}\n${question}`).length > 0;
  }

  /** Events that share `once` are the same event, however often it is recorded. */
  async append(
    draft: Draft,
    type: LogEvent['type'],
    subject: string,
    extra: { once?: string; count?: number; data?: unknown } = {},
  ): Promise<void> {
    const { device } = this.host;
    const id =
      extra.once === undefined ? randomId(8) : digest([device, type, subject, extra.once].join('\n'));
    if (this.about(type, subject).some((event) => event.id === id)) return;
    const at = new Date(draft.now).toISOString();
    const change = extra.once === undefined ? draft.id : '';
    const event: LogEvent = {
      id,
      type,
      at,
      device,
      change,
      subject: this.hash(device, subject),
      count: extra.count,
      data: extra.data,
    };
    await this.write(draft, [event]);
  }

  write(draft: Draft, events: readonly LogEvent[]): Promise<void> {
    return appendToMonthlyLog(draft, this.layout.inRoot('log'), this.host.device, eventLines(events));
  }

  /** Moves the counts that dsh-math-memory kept only in `cache/` to where they last. */
  async carryPendingUses(draft: Draft): Promise<void> {
    if (this.devicesByType.has('carried')) return;
    for (const [inRoot, count] of this.pendingUses) {
      const text = await draft.read(this.layout.inRoot(inRoot)).catch(() => null);
      if (text === null) continue;
      await this.append(draft, 'carried', readCard(readFrontMatter(text).fields, inRoot).id, {
        once: '',
        count,
      });
    }
  }

  private hash(device: string, subject: string): string {
    let hashes = this.hashesByDevice.get(device);
    if (!hashes || hashes.size > 100_000)
      this.hashesByDevice.set(device, (hashes = new Map<string, string>()));
    let hash = hashes.get(subject);
    if (hash === undefined) hashes.set(subject, (hash = digest(`${device}\n${subject}`)));
    return hash;
  }
}

function readPendingUses(json: string): Map<string, number> {
  const pending = new Map<string, number>();
  for (const [path, stats] of Object.entries(parseObject(json))) {
    const uses = (stats as { uses?: unknown } | null)?.uses;
    const inRoot = /^\.deepseek\/((?:[^./][^/]*\/)*[^/]+\.md)$/.exec(path.replaceAll('\\', '/'))?.[1];
    if (inRoot && typeof uses === 'number' && uses > 0) pending.set(inRoot, Math.round(uses));
  }
  return pending;
}
