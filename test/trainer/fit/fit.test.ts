import { mkdtempSync, readdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as tf from "@tensorflow/tfjs";
import { afterEach, beforeAll, expect, test, vi } from "vitest";
import { workFolder } from "../../../node/paths.ts";
import { Batcher } from "../../../trainer/data/batches.ts";
import { folds } from "../../../trainer/data/splits.ts";
import { selectBackend } from "../../../trainer/devices/select.ts";
import { Adam } from "../../../trainer/fit/adam.ts";
import { adapt } from "../../../trainer/fit/adapt.ts";
import { fitWeights, prime } from "../../../trainer/fit/fit.ts";
import { meanLoss } from "../../../trainer/fit/predict.ts";
import { RECIPES, varied } from "../../../trainer/fit/recipes.ts";
import { checkTrainable } from "../../../trainer/fit/train-recipe.ts";
import { Model } from "../../../trainer/model/model.ts";
import { gradeFold } from "../../../trainer/research/validation/grade-fold.ts";
import { base, course, newModel, shipped } from "../fixtures.ts";

beforeAll(async () => {
  process.env.EARTHMARK_HOME = mkdtempSync(join(tmpdir(), "earthmark-fit-"));
  await selectBackend("auto");
});

afterEach(() => vi.restoreAllMocks());

const small = { training: course.slice(0, 4), heldOut: course.slice(4, 5) };
const optionsOf = (recipe, more) => ({
  ...RECIPES[recipe].training,
  epochs: 3,
  patience: 3,
  batchesPerStep: 1,
  seed: 1,
  label: "",
  ...more,
});

async function trained(recipe, more = {}, split = small) {
  const options = optionsOf(recipe, more);
  const model = await newModel(recipe, options.seed);
  await prime(model, split, options);
  await fitWeights(model, split, options);
  return model.weights.snapshot("checkpoint");
}

test.each(["lstm-emd-svor", "fast"])("training %s lowers its loss and leaks no tensor", async (recipe) => {
  const model = await newModel(recipe);
  const split = { ...small, heldOut: [] };
  await prime(model, split, optionsOf(recipe));
  const loss = () => meanLoss(model, new Batcher(model.pieces, split.training));
  const before = await loss();
  const tensors = tf.memory().numTensors;
  await fitWeights(model, split, optionsOf(recipe, { epochs: 5 }));
  expect(tf.memory().numTensors).toBe(tensors);
  expect(await loss()).toBeLessThan(0.9 * before);
});

test("a seed fixes the result, and a run that is stopped resumes to the very same weights", async () => {
  const whole = await trained("fast");
  expect(await trained("fast", { seed: 2 })).not.toEqual(whole);

  const { step } = Adam.prototype;
  const steps = vi.spyOn(Adam.prototype, "step").mockImplementation(function (rate, count) {
    if (count === 7) throw new Error("stopped");
    step.call(this, rate, count);
  });
  await expect(trained("fast")).rejects.toThrow("stopped");
  steps.mockReset();
  expect(await trained("fast")).toEqual(whole);
  expect(steps.mock.calls[0][1]).toBeGreaterThan(4);
  expect(readdirSync(workFolder("runs"))).toEqual([]);
});

test("training stops early, at the weights that were best on the held-out questions", async () => {
  const upsideDown = small.training.map((question) => ({
    ...question,
    answers: question.answers.map((answer) => ({ ...answer, score: question.maxScore - answer.score })),
  }));
  const options = optionsOf("fast", { epochs: 9, patience: 2 });
  const model = await newModel("fast");
  await prime(model, small, options);
  const [steps, snapshots] = [vi.spyOn(Adam.prototype, "step"), vi.spyOn(model.weights, "snapshot")];
  await fitWeights(model, { training: small.training, heldOut: upsideDown }, options);
  expect(steps).toHaveBeenCalledTimes(3 * small.training.length);
  expect(snapshots).toHaveBeenCalledTimes(2);
  const afterFirstEpoch = await snapshots.mock.results[1].value;
  expect(await model.weights.snapshot("training")).toEqual(afterFirstEpoch);
});

test("no row of a held-out question reaches training, augmentation or calibration", async () => {
  const [split] = folds(course.slice(0, 9), 3, 1);
  const mark = (question) => ({
    ...question,
    references: question.references.map((reference) => `${reference} walrus`),
    answers: question.answers.map((answer) => ({ ...answer, answer: `walrus ${answer.answer} walrus` })),
  });
  const heldOut = split.heldOut.map(mark);
  const seen = vi.spyOn(Model.prototype, "withFeatures");
  const recipe = varied(
    RECIPES["fast-without-distilling"],
    {},
    { epochs: 1, augmentedReferences: 8, negatives: 8, typos: 2 },
  );
  const rows = await gradeFold(
    { training: split.training, heldOut },
    { name: "test", recipe, base, seed: 1, label: "" },
  );
  const batches = seen.mock.calls.map(([batch]) => batch);
  seen.mockRestore();

  expect(batches.some(({ answersAsReferences }) => answersAsReferences > 0)).toBe(true);
  const texts = batches.flatMap(({ question, references, answers }) => [question, ...references, ...answers]);
  expect(texts.filter(({ key }) => key.includes("walrus"))).toEqual([]);
  expect(rows.map(({ question }) => question)).toEqual(heldOut.flatMap(({ id, answers }) => answers.map(() => id)));
});

test("adapting follows a harsher teacher, and stays close to the starting weights", async () => {
  const harsh = course.slice(0, 6).map((question) => ({
    ...question,
    answers: question.answers.map((answer) => ({ ...answer, score: answer.score * 0.4 })),
  }));
  const { checkpoint, errors, kept } = await adapt(shipped, harsh, { name: "harsh", seed: 1 });
  expect(errors[kept].rmse).toBeLessThan(0.7 * errors.unchanged.rmse);
  expect(errors[kept].rmse).toBe(Math.min(...Object.values(errors).map(({ rmse }) => rmse)));
  expect(checkpoint.calibration.thresholds.normal[5]).toBeGreaterThan(shipped.calibration.thresholds.normal[5] + 0.5);
  const [before, after] = [shipped, checkpoint].map(({ weights }) => weights["head/linear"].data);
  expect(Math.max(...after.map((value, i) => Math.abs(value - before[i])))).toBeLessThan(0.03);
});

test("too few marks, or marks that are all the same, are refused", () => {
  expect(() => checkTrainable(course.slice(0, 4))).toThrow(/at least 50 marked answers, and there are 48/);
  const same = course.map((question) => ({
    ...question,
    answers: question.answers.map((answer) => ({ ...answer, score: 0 })),
  }));
  expect(() => checkTrainable(same)).toThrow(/same mark/);
});
