import { withRoom } from './arrays';

function mix(key: number): number {
  const mixed = Math.imul((key >>> 0) ^ Math.imul((key / 2 ** 32) >>> 0, 0x85ebca6b), 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

/** Numbers term keys from 0 upwards: an open-addressed hash table whose two arrays are also its file form. */
export class TermTable {
  size: number;

  constructor(
    public keys: Float64Array = new Float64Array(0),
    /** A term's number plus one; 0 is a free slot. */
    public slots: Uint32Array = new Uint32Array(1024),
  ) {
    this.size = keys.length;
  }

  /** -1 for an unknown term. */
  find(key: number): number {
    return this.slots[this.slotOf(key)]! - 1;
  }

  intern(key: number): number {
    const slot = this.slotOf(key);
    if (this.slots[slot] !== 0) return this.slots[slot]! - 1;
    if (this.size === this.keys.length) this.keys = withRoom(this.keys, this.size + 1);
    this.keys[this.size] = key;
    this.slots[slot] = ++this.size;
    if (this.size * 10 > this.slots.length * 7) this.grow();
    return this.size - 1;
  }

  /** Puts the numbers of the first `count` keys in `terms`. Most lie in their first slot, which is tried for all at once. */
  internAll(wanted: Float64Array, count: number, terms: Uint32Array): void {
    const { keys, slots } = this;
    const mask = slots.length - 1;
    for (let at = 0; at < count; at++) terms[at] = slots[mix(wanted[at]!) & mask]!;
    for (let at = 0; at < count; at++)
      if (terms[at] !== 0 && keys[terms[at]! - 1] !== wanted[at]) terms[at] = 0;
    for (let at = 0; at < count; at++)
      terms[at] = terms[at] === 0 ? this.intern(wanted[at]!) : terms[at]! - 1;
  }

  private slotOf(key: number): number {
    const { keys, slots } = this;
    const mask = slots.length - 1;
    let slot = mix(key) & mask;
    while (slots[slot] !== 0 && keys[slots[slot]! - 1] !== key) slot = (slot + 1) & mask;
    return slot;
  }

  private grow(): void {
    this.slots = new Uint32Array(this.slots.length * 2);
    for (let term = 0; term < this.size; term++) this.slots[this.slotOf(this.keys[term]!)] = term + 1;
  }
}
