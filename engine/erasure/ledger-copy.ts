/** The device's own copy of the erasure ledger. It lies outside the vault, so putting an old root back cannot lose it. */
import type { Host } from '../host';
import { eventLines, type LogEvent } from '../store/event-lines';

const isLedger = ({ type }: LogEvent): boolean => type === 'erased' || type === 'allowed';

function ledgerLacking(events: readonly LogEvent[], others: readonly LogEvent[]): LogEvent[] {
  const known = new Set(others.map(({ id }) => id));
  return events.filter((event) => isLedger(event) && known.size < known.add(event.id).size);
}

export class LedgerCopy {
  /** Entries that this device knows and the root no longer has. */
  lost: LogEvent[] = [];
  private unsaved: LogEvent[] = [];

  constructor(private readonly host: Host) {}

  read(): string {
    return this.host.ledgerCopy?.read() ?? '';
  }

  compare(inRoot: readonly LogEvent[], inCopy: readonly LogEvent[]): void {
    this.lost = ledgerLacking(inCopy, inRoot);
    this.unsaved = ledgerLacking(inRoot, inCopy);
  }

  /** Only under the lock: an erasure that is half written may yet be rolled back. */
  save(): void {
    if (this.unsaved.length > 0) this.host.ledgerCopy?.append(`\n${eventLines(this.unsaved)}`);
  }
}
