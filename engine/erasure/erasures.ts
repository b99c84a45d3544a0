/** Holds the memory to its ledger: erased content that comes back by any road is hidden at once, then purged. */
import { isConflictCopy, isMachinery } from '../cards/layers';
import { within } from '../files/paths';
import { Queue } from '../files/queue';
import { readAhead } from '../files/read-ahead';
import type { Change, Draft } from '../store/draft';
import { LEFTOVER, type Stamps } from '../store/root-search';
import type { Vault } from '../vault';
import { nameFingerprint, textFingerprints } from './fingerprints';
import { findLeftovers } from './leftovers';
import { noteStruck, readPurged, untouched, writePurged } from './purge-state';
import { scrubContent, scrubFile, type Ledger } from './scrub';

/** The files that an erasure found clean, by the ledger as it then was. */
export interface Cleaned {
  files: Stamps;
  fromElsewhere: number;
}

export class Erasures {
  /** Set when a file was found to hold erased content, or may. `swept`: only a sweep has asked, with fresh stamps. */
  isDue: boolean | 'swept' = true;
  private purged = '';
  private readonly purges = new Queue();

  constructor(private readonly vault: Vault) {}

  /** Empty until something is erased, and different after each erasure. */
  get signature(): string {
    return this.vault.log.erasureSignature;
  }

  /** How many entries other devices have made. */
  get fromElsewhere(): number {
    const { log, host } = this.vault;
    return log.ofType('erased').filter(({ device }) => device !== host.device).length;
  }

  /** A sync tool may bring another device's erasure just after these files were checked. */
  stillHolds(cleaned: Cleaned | undefined): boolean {
    return cleaned?.fromElsewhere === this.fromElsewhere;
  }

  /** A write under way holds the lock, so the purge waits for the next occasion. */
  get needsPurge(): boolean {
    const isBehind = this.isDue !== false || this.signature !== this.purged || this.hasLostEntries;
    return this.signature !== '' && !this.vault.store.isWriting && isBehind;
  }

  /** A root that was deleted is not made again for the ledger's sake. */
  private get hasLostEntries(): boolean {
    return this.vault.layout.isSetUp && this.vault.log.ledgerCopy.lost.length > 0;
  }

  has(fingerprint: string): boolean {
    const { log } = this.vault;
    const erasures = log.about('erased', fingerprint);
    return (
      erasures.length > 0 &&
      erasures.some(({ count = 0 }) => count >= log.about('allowed', fingerprint).length)
    );
  }

  /** Whether any of these words were erased, so that a model may not bring them back. */
  hasWords(title: string, statement: string): boolean {
    return textFingerprints(title, statement).some((fingerprint) => this.has(fingerprint));
  }

  /** Each erasure notes how often the words had been allowed back, so that the later of the two wins on every device. */
  record(draft: Draft, fingerprint: string): Promise<void> {
    const count = this.vault.log.about('allowed', fingerprint).length;
    return this.vault.log.append(draft, 'erased', fingerprint, {
      once: String(count),
      count: count || undefined,
    });
  }

  /** The user is writing this text on purpose, so whatever was erased from it may stand again. */
  async allow(draft: Draft, path: string, text: string): Promise<void> {
    const ledger = this.ledger();
    const hits = new Set<string>();
    if (this.signature !== '')
      scrubFile(
        { ...ledger, has: (fingerprint) => ledger.has(fingerprint) && !hits.add(fingerprint) },
        path,
        text,
      );
    for (const fingerprint of hits) {
      draft.allowed.add(fingerprint);
      await this.vault.log.append(draft, 'allowed', fingerprint, { once: draft.id });
    }
  }

  holdsErased(path: string, text: string): boolean {
    const holds = this.signature !== '' && scrubFile(this.ledger(), path, text) !== text;
    if (holds) this.isDue = true;
    return holds;
  }

  /** `drafted` says which files a write adds or removes. */
  private ledger(drafted: ReadonlyMap<string, boolean> = new Map()): Ledger {
    const { layout, catalog } = this.vault;
    const inUse = new Map<string, boolean>();
    const isInUse = (link: string): boolean => {
      if (inUse.has(link)) return inUse.get(link)!;
      const name = nameFingerprint(link);
      const stays = (path: string): boolean =>
        nameFingerprint(path) === name &&
        drafted.get(path) !== false &&
        !isMachinery(within(layout.root, path) ?? '');
      // The listing has the excluded notes too, but the index knows better what is in the root now.
      const listed = layout.listed.filter((path) => !catalog.isSwept || within(layout.root, path) === null);
      return inUse
        .set(link, [...listed, ...catalog.index.all().map(({ path }) => path), ...drafted.keys()].some(stays))
        .get(link)!;
    };
    return {
      root: layout.root,
      has: (fingerprint) => this.has(fingerprint),
      isInUse,
    };
  }

  /** Takes what is erased, and what `fresh` is about to be, out of these files in the draft. Whole files go first, since only then are their names free to strike. */
  async scrub(draft: Draft, paths: readonly string[], fresh?: ReadonlySet<string>): Promise<void> {
    const { layout, host } = this.vault;
    const texts = new Map<string, string>();
    const drafted = new Map<string, boolean>();
    const has = (fingerprint: string): boolean =>
      !draft.allowed.has(fingerprint) && (fresh?.has(fingerprint) === true || this.has(fingerprint));
    const firstPass = { root: layout.root, has, isInUse: () => true };
    for await (const [path, reading] of readAhead(host, paths, (one) => draft.read(one))) {
      const text = await reading.catch(() => null);
      const isCandidate =
        text !== null &&
        !/^(?:history|proposals)\//.test(within(layout.root, path) ?? '') &&
        !LEFTOVER.test(path) &&
        !isConflictCopy(path);
      if (text !== null) texts.set(path, text);
      if (isCandidate || text === null)
        drafted.set(path, text !== null && scrubContent(firstPass, path, text) !== null);
    }
    const ledger = { ...this.ledger(drafted), has };
    for (const [path, text] of texts) {
      const kept = scrubFile(ledger, path, text);
      // An old copy is not worth keeping in part.
      if (kept !== text) await draft.write(path, LEFTOVER.test(path) ? null : kept);
      await host.breathe();
    }
  }

  /**
   * Looks at what is new since the last purge, or at everything if the ledger has grown. An erasure gives the files
   * that it has just `cleaned`. Gives whether the index must follow.
   */
  purge(cleaned?: Cleaned): Promise<boolean> {
    // Every query that comes meanwhile finds it due, and would do it all again.
    return this.vault.store.isWriting
      ? Promise.resolve(false)
      : this.purges.run(() => this.purgeNow(cleaned));
  }

  private async purgeNow(found: Cleaned | undefined): Promise<boolean> {
    const { vault } = this;
    const { log } = vault;
    await log.refresh();
    if (!this.needsPurge) return false;
    const { signature } = this;
    const cleaned = this.stillHolds(found) ? found : undefined;
    const known = this.isDue === 'swept' && signature === this.purged ? vault.catalog.index : undefined;
    this.isDue = false;
    const files = cleaned?.files ?? (await vault.rootSearch.list('', known));
    const { isForLedger, unchecked: suspects } = cleaned
      ? { isForLedger: false, unchecked: [] }
      : await readPurged(vault, files);
    const hasGrown = !isForLedger;
    // Another process may have purged the files, while this one's index still holds what they said.
    const isIndexStale = hasGrown || (signature !== this.purged && vault.catalog.isSwept);
    if (isIndexStale && !cleaned) vault.rootSearch.release();

    // Reading them again hides what is erased, even if the disk then refuses the purge.
    await vault.catalog.update(suspects);
    let removals: Change[] = [];
    if (hasGrown || suspects.length > 0 || this.hasLostEntries) {
      await vault.store.transact(async (draft) => {
        log.ledgerCopy.save();
        await this.scrub(draft, suspects);
        removals = draft.changes;
        await log.carryPendingUses(draft);
        if (this.hasLostEntries) await log.write(draft, log.ledgerCopy.lost);
      });
      await noteStruck(vault, removals);
    }
    const leftovers = await findLeftovers(vault, hasGrown);
    if (leftovers.length > 0)
      await vault.store.locked(() => Promise.all(leftovers.map((path) => vault.host.files.remove(path))));
    if (hasGrown || suspects.length > 0) await writePurged(vault, signature, untouched(files, removals));
    this.purged = signature;
    return isIndexStale || removals.length > 0;
  }
}
