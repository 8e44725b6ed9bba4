import { expect, test } from "vitest";
import { gradingFigures, pairedGains } from "../../../../trainer/research/studies/figures.ts";

/** Six questions, each with the marks 0 and 2 above its own base. */
const outcomesOf = (predict) =>
  [0, 1, 2, 3, 4, 5].flatMap((base) =>
    [base, base + 2].map((mark) => {
      const head = predict(mark, base);
      return { question: `q${base}`, mark, head, served: { expected: head, score: mark } };
    }),
  );

test("knowing only each question's mean earns a pooled r, and none per question", () => {
  const { head, served } = gradingFigures(outcomesOf((_, base) => base + 1));
  expect(head.pooled.r.value).toBeCloseTo(Math.sqrt(35 / 47), 10);
  expect(head.perQuestion.r.value).toBe(0);
  expect([head.pooled.mae.value, served.pooled.rmse.value, served.pooled.mae.value]).toEqual([1, 1, 0]);
});

test("a gain is above 0 on every measure when the first system is the better", () => {
  const { head } = pairedGains(
    outcomesOf((mark) => mark),
    outcomesOf((_, base) => base + 1),
  );
  expect(head.r.low).toBeGreaterThan(0);
  expect([head.rmse, head.mae]).toEqual(new Array(2).fill({ value: 1, low: 1, high: 1 }));
});
