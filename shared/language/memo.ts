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

/** One table for all the functions, since every entry in a weak map slows the garbage collector. */
const resultsOfText = new WeakMap<object, unknown[]>();
let functions = 0;

/** Remembers a function of an object for as long as the object lives. */
export function perText<Text extends object, T extends object | boolean>(
  compute: (text: Text) => T,
): (text: Text) => T {
  const slot = functions++;
  return (text) => {
    let results = resultsOfText.get(text);
    if (!results) {
      results = new Array(functions);
      resultsOfText.set(text, results);
    }
    results[slot] ??= compute(text);
    return results[slot] as T;
  };
}
