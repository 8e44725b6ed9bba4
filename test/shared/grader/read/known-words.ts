/** Stands in for the model's vocabulary: every word of the given texts, and no other. */
export function knowing(...texts) {
  const words = new Set(
    texts
      .join(" ")
      .toLowerCase()
      .match(/[a-z]+/g),
  );
  return (word) => words.has(word);
}
