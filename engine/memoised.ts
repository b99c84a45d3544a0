/** Makes a value once for each owner, and again whenever the owner's version has changed. */
export function memoised<Owner extends object, T>(
  versionOf: (owner: Owner) => number,
  make: (owner: Owner, earlier: T | undefined) => T,
): (owner: Owner) => T {
  const made = new WeakMap<Owner, { version: number; value: T }>();
  return (owner) => {
    const [known, version] = [made.get(owner), versionOf(owner)];
    if (known?.version === version) return known.value;
    const value = make(owner, known?.value);
    made.set(owner, { version, value });
    return value;
  };
}
