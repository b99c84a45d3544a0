import { Announcer } from './announcer';

/** Whether something that the user asked for is under way. It announces apart, so that only its sign is redrawn. */
export class Activity extends Announcer {
  private running = 0;

  get isBusy(): boolean {
    return this.running > 0;
  }

  async during<T>(work: () => Promise<T>): Promise<T> {
    if (this.running++ === 0) this.announce();
    try {
      return await work();
    } finally {
      if (--this.running === 0) this.announce();
    }
  }
}
