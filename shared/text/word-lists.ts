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

const REMEMBERED_WORDS = 20_000;
const LONGEST_REMEMBERED_WORD = 24;

/** Remembers a function of one word, in bounded memory. */
export function perWord<T>(compute: (word: string) => T): (word: string) => T {
  const results = new Map<string, T>();
  return (word) => {
    let result = results.get(word);
    if (result !== undefined) return result;
    if (word.length > LONGEST_REMEMBERED_WORD) return compute(word);
    if (results.size >= REMEMBERED_WORDS) results.clear();
    // A slice would keep the whole text that it was cut from alive.
    const copy = [...word].join("");
    result = compute(copy);
    results.set(copy, result);
    return result;
  };
}

/** Remembers a function of an object for as long as the object lives. */
export function perText<Text extends object, T>(compute: (text: Text) => T): (text: Text) => T {
  const results = new WeakMap<Text, T>();
  return (text) => {
    if (!results.has(text)) results.set(text, compute(text));
    return results.get(text) as T;
  };
}
