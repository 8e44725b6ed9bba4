export function wordSet(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

/** Reads `from:to` entries parted by white space; a `+` in `to` stands for a space. */
export function wordMap(list: string): ReadonlyMap<string, string> {
  return new Map(
    [...wordSet(list)].map((entry) => {
      const [from, to] = entry.split(":");
      return [from, to.replaceAll("+", " ")];
    }),
  );
}
