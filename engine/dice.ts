/** Dice similarity: 1 for the same members, 0 for none in common. */
export function dice<T>(a: ReadonlySet<T>, b: ReadonlySet<T>): number {
  return (2 * [...a].filter((member) => b.has(member)).length) / (a.size + b.size || 1);
}
