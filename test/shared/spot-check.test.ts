import { expect, test } from "vitest";
import { mean } from "../../shared/numbers.ts";
import { seededRandom } from "../../shared/random.ts";
import { FEWEST_CHECKS, spotCheckOf } from "../../shared/spot-check.ts";

const TRIALS = 1000;

/** A quiz whose first question has nearly all the wrong marks. `reads` says whether the teacher checks a text. */
function simulate(random, size, rate, reads) {
  const texts = Array.from({ length: size }, (_, i) => {
    const text = { questionId: i < size / 2 ? "hard" : "easy", lot: random() };
    const isWrong = random() < rate * (text.questionId === "hard" ? 1.8 : 0.2);
    return reads(text) ? { ...text, isUnread: false, isOff: isWrong } : { ...text, isUnread: true, isWrong };
  });
  return { ...spotCheckOf(texts), truth: texts.filter(({ isWrong }) => isWrong).length };
}

test.each([
  [60, 0.3, 0.1],
  [200, 0.15, 0.02],
  [200, 0.15, 0.15],
  [400, 0.1, 0.5],
])(
  "of %i answers with %f drawn and %f off, the interval holds 95 times in 100, and not always",
  (size, drawn, rate) => {
    const random = seededRandom(size, 100 * rate);
    const trials = Array.from({ length: TRIALS }, () => simulate(random, size, rate, ({ lot }) => lot < drawn));
    const told = trials.filter(({ estimate }) => estimate);
    const coverage = mean(told.map(({ estimate: { least, most }, truth }) => Number(least <= truth && truth <= most)));
    expect(coverage).toBeGreaterThanOrEqual(0.95);
    expect(coverage).toBeLessThan(1);
    expect(Math.abs(mean(told.map(({ estimate, truth }) => estimate.likely - truth)))).toBeLessThan(0.01 * size);
  },
);

test("checks in the easy question alone say nothing of the quiz", () => {
  const result = simulate(seededRandom(1), 400, 0.3, ({ questionId, lot }) => questionId === "easy" && lot < 0.2);
  expect(result.checked).toBeLessThan(FEWEST_CHECKS);
  expect([result.estimate, result.due[0].questionId]).toEqual([null, "hard"]);
});

test.each([
  [1, 0, 0],
  [7, 0, 3],
  [60, 0, 10],
  [200, 0, 20],
  [5000, 0, 30],
  [60, 25, 25],
])(
  "of %i answers, with at least %i asked for, %i are drawn, and reading them draws no others",
  (size, atLeast, count) => {
    const random = seededRandom(size);
    const texts = Array.from({ length: size }, () => ({ lot: random(), isUnread: true }));
    const { due } = spotCheckOf(texts, atLeast);
    expect(due).toHaveLength(count);
    for (const text of due.toReversed()) Object.assign(text, { isUnread: false, isOff: false });
    expect(spotCheckOf(texts, atLeast)).toMatchObject({ checked: count, due: [] });
  },
);

test("among very many, the interval is Clopper and Pearson's", () => {
  const checks = Array.from({ length: 20 }, (_, i) => ({ lot: 0, isUnread: false, isOff: i < 2 }));
  const { likely, least, most } = spotCheckOf([...checks, ...Array(10_000).fill({ lot: 1, isUnread: true })]).estimate;
  expect([likely, least, most].map((count) => Math.round(count / 10) / 10)).toEqual([10, 1.2, 31.7]);
});
