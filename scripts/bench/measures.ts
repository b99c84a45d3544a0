export function recallAt10(ids: readonly string[], relevant: readonly string[]): number {
  return relevant.filter((id) => ids.slice(0, 10).includes(id)).length / relevant.length;
}

export function ndcgAt10(ids: readonly string[], relevant: readonly string[]): number {
  const gain = (hits: boolean[]): number =>
    hits.slice(0, 10).reduce((sum, hit, at) => sum + (hit ? 1 / Math.log2(at + 2) : 0), 0);
  return gain(ids.map((id) => relevant.includes(id))) / gain(relevant.map(() => true));
}

/** The mean, as a percentage. */
export function percent(values: readonly (number | boolean)[]): string {
  const sum = values.reduce<number>((total, value) => total + Number(value), 0);
  return ((100 * sum) / values.length).toFixed(1);
}

export function quantile(values: readonly number[], share: number): number {
  return [...values].sort((a, b) => a - b)[Math.max(0, Math.ceil(share * values.length) - 1)]!;
}

export async function millisecondsOf(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function printRow(...cells: (string | number)[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

/** The mean change in points, with its 95% interval. */
export function change(before: readonly number[], after: readonly number[]): string {
  const steps = after.map((value, at) => 100 * (value - before[at]!));
  const mean = steps.reduce((sum, step) => sum + step, 0) / steps.length;
  const squares = steps.reduce((sum, step) => sum + (step - mean) ** 2, 0);
  const margin = 1.96 * Math.sqrt(squares / (steps.length - 1) / steps.length);
  return `${mean < 0 ? '' : '+'}${mean.toFixed(1)} ± ${margin.toFixed(1)}`;
}
