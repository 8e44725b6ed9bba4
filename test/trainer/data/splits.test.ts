import { describe, expect, test } from "vitest";
import { seededRandom } from "../../../shared/random.ts";
import { WordPieces } from "../../../shared/runtime/tokenizer.ts";
import { Batcher } from "../../../trainer/data/batches.ts";
import { folds, foldsOfAnyTable } from "../../../trainer/data/splits.ts";
import { countAnswers } from "../../../trainer/data/tables.ts";
import { RECIPES } from "../../../trainer/fit/recipes.ts";
import { base, course } from "../fixtures.ts";

const ids = (questions) => questions.map(({ id }) => id).sort();

describe("folds", () => {
  const grouped = course.map((question, i) => ({ ...question, group: `week ${i % 5}` }));

  test("hold each question out once, with its whole group", () => {
    const splits = folds(grouped, 5, 1);
    expect(ids(splits.flatMap(({ heldOut }) => heldOut))).toEqual(ids(grouped));
    for (const { training, heldOut } of splits) {
      expect(new Set(heldOut.map(({ group }) => group)).size).toBe(1);
      expect(training.filter(({ group }) => group === heldOut[0].group)).toEqual([]);
      expect(training.length + heldOut.length).toBe(grouped.length);
    }
  });

  test("are refused when there are more than questions", () => {
    expect(() => folds(course.slice(0, 2), 3, 1)).toThrow(/3 folds need at least 3 questions/);
  });

  test("spread tables of one question, and leave a lone one to be trained on", () => {
    const singles = course.slice(0, 3).map((question, table) => ({ ...question, table }));
    expect(folds(singles, 3, 1).map(({ heldOut }) => heldOut.length)).toEqual([1, 1, 1]);
    const lone = { ...course[0], table: 1 };
    expect(foldsOfAnyTable([...course.slice(1), lone], 6, 1)[0].training).toContain(lone);
  });

  test("split the answers of a lone question", () => {
    for (const { training, heldOut } of foldsOfAnyTable([course[0]], 3, 1)) {
      expect([countAnswers(training), countAnswers(heldOut)]).toEqual([8, 4]);
      expect(training[0].answers.filter((answer) => heldOut[0].answers.includes(answer))).toEqual([]);
    }
  });
});

test("augmentation makes references of full-mark answers alone, and of all of them", () => {
  const batcher = new Batcher(new WordPieces(base.tokenizer, 512), course);
  const batches = batcher.epoch(RECIPES["lstm-emd-svor"].training, seededRandom(1)).map((make) => make());
  expect(batches).toHaveLength(course.length);
  for (const { shares, answersAsReferences, source } of batches) {
    const full = source.answers.filter(({ score }) => score === source.maxScore);
    expect(shares.slice(0, answersAsReferences)).toEqual(full.map(() => 1));
    expect(shares).toHaveLength(source.answers.length);
  }
});
