/** The first of `pathFor(0)`, `pathFor(1)`… that is not taken. */
export async function firstFreePath(
  pathFor: (clashes: number) => string,
  isTaken: (path: string) => Promise<unknown>,
): Promise<string> {
  let clashes = 0;
  while (await isTaken(pathFor(clashes))) clashes++;
  return pathFor(clashes);
}
