import fc from "fast-check";

export const SEEDED = { seed: 1, numRuns: 40 };

/** Up to 10 items, in halves of a point, the first of which earns some. Their ids are "1", "2" and so on. */
export function rubrics(texts = fc.constant("some words")) {
  const item = (least) =>
    fc.record(
      { text: texts, points: fc.integer({ min: least, max: 6 }).map((halves) => halves / 2) },
      { noNullPrototype: true },
    );
  const group = fc
    .array(item(-3), { minLength: 1, maxLength: 3 })
    .chain((of) => fc.integer({ min: 1, max: of.length }).map((any) => ({ any, of })));
  return fc
    .tuple(item(1), fc.array(fc.oneof(item(-3), group), { maxLength: 3 }))
    .map(([first, rest]) => [first, ...rest]);
}

/** As a teacher would add it up. */
export function markByHand(rubric, ticked, maxScore = Infinity) {
  let [place, total] = [0, 0];
  for (const entry of rubric) {
    const earned = (entry.of ?? [entry]).filter(() => ticked.includes(String(++place))).map(({ points }) => points);
    for (const points of earned.sort((a, b) => b - a).slice(0, entry.any ?? 1)) total += points;
  }
  return Math.min(maxScore, Math.max(0, total));
}
