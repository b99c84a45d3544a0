/** What each recent chat has been shown, as hashes, on this device. */
import { readState, writeState } from '../files/device-state';
import { digest } from '../files/text-file';
import { localDay } from '../text/dates';
import type { Vault } from '../vault';

const STATE = 'briefed';
const MOST_KEPT = 5000;

export class Shown {
  private constructor(
    private readonly vault: Vault,
    private readonly chat: string | undefined,
    /** In the order of last showing, each with its round. */
    private readonly rounds: Map<string, unknown>,
  ) {}

  /** With no chat, nothing counts as shown and nothing is recorded. */
  static async load(vault: Vault, chat: string | undefined): Promise<Shown> {
    return new Shown(
      vault,
      chat,
      chat === undefined ? new Map<string, unknown>() : await readState(vault, STATE),
    );
  }

  inThisChat(key: string): boolean {
    return this.roundOf(`${this.chat}\n${key}`) > 0;
  }

  today(key: string): boolean {
    return this.roundOf(`${localDay(this.vault.host.now())}\n${key}`) > 0;
  }

  roundOf(key: string): number {
    return this.rounds.size === 0 ? 0 : Number(this.rounds.get(`k${digest(key)}`) ?? 0);
  }

  async record(keys: readonly string[]): Promise<void> {
    if (this.chat === undefined || keys.length === 0) return;
    const round = (Number([...this.rounds.values()].at(-1)) || 0) + 1;
    for (const key of keys.flatMap((own) => [
      own,
      `${this.chat}\n${own}`,
      `${localDay(this.vault.host.now())}\n${own}`,
    ])) {
      this.rounds.delete(`k${digest(key)}`);
      this.rounds.set(`k${digest(key)}`, round);
    }
    await writeState(this.vault, STATE, new Map([...this.rounds].slice(-MOST_KEPT)));
  }
}
