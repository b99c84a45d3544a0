/** How every benchmark times its work, and runs the built `lemma`. */
import { execFileSync } from 'node:child_process';
import { bin } from '../../package.json';
import { millisecondsOf, printRow, quantile } from './measures';

export function printTimesHead(): void {
  printRow('Measure', 'Runs', 'Median, ms', 'p95, ms', 'First, ms', 'Median CPU of this process, ms');
}

/** Prints a row, and gives the last result. `prepare` runs before each run, off the clock. */
export async function time<T, Prepared = number>(
  label: string,
  runs: number,
  work: (prepared: Prepared) => T | Promise<T>,
  prepare: (run: number) => Prepared | Promise<Prepared> = (run) => run as Prepared,
): Promise<T> {
  const clock: number[] = [];
  const processor: number[] = [];
  let result!: T;
  for (let run = 0; run < runs; run++) {
    const prepared = await prepare(run);
    const before = process.cpuUsage();
    clock.push(await millisecondsOf(async () => (result = await work(prepared))));
    const { user, system } = process.cpuUsage(before);
    processor.push((user + system) / 1000);
  }
  const figures = [quantile(clock, 0.5), quantile(clock, 0.95), clock[0]!, quantile(processor, 0.5)];
  printRow(label, runs, ...figures.map(Math.round));
  return result;
}

/** What the command prints. It throws if the command fails. */
export function lemma(folder: string, ...args: string[]): string {
  return execFileSync(process.execPath, [bin.lemma, ...args, '--vault', folder], {
    encoding: 'utf8',
    stdio: 'pipe',
    maxBuffer: Infinity,
  });
}
