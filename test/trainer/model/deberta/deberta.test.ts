import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as tf from "@tensorflow/tfjs";
import { beforeAll, expect, test, vi } from "vitest";
import { runtime } from "../../../../node/runtime.ts";
import { JudgeNetwork } from "../../../../shared/runtime/judge-network.ts";
import { selectBackend } from "../../../../trainer/devices/select.ts";
import { DeviceAdam } from "../../../../trainer/fit/judge/device-adam.ts";
import { fitJudge } from "../../../../trainer/fit/judge/fit-judge.ts";
import { largestDifference } from "../../../../trainer/fit/judge/train-judge.ts";
import { layerParts } from "../../../../trainer/model/deberta/deberta.ts";
import { emitDeberta } from "../../../../trainer/model/deberta/emit.ts";
import { embed, merits, tensorsOf } from "../../../../trainer/model/deberta/forward.ts";
import { sequenceOf, TINY_TRAINING, tinyBatches, tinyDeberta } from "./tiny-deberta.ts";

const deberta = tinyDeberta();
const sequences = [2, 7, 23, 48].flatMap((length) => [sequenceOf(length), sequenceOf(length, 11)]);
const meritsOf = (some) =>
  tf.tidy(() => {
    const model = tensorsOf(deberta);
    return [...merits(model, embed(model, some)).dataSync()];
  });

beforeAll(async () => {
  await selectBackend("auto", { setUp: false });
  process.env.EARTHMARK_HOME = mkdtempSync(join(tmpdir(), "judge-"));
});

test("a sequence's merit is the same alone and in a ragged batch", () => {
  const together = meritsOf(sequences);
  for (const [at, ids] of sequences.entries()) expect(meritsOf([ids])[0]).toBeCloseTo(together[at], 4);
});

test("ONNX gives the merits that tfjs does, and the check tells another model apart", async () => {
  const network = await JudgeNetwork.load(runtime, await emitDeberta(deberta, 48), 3);
  const tolerance = 0.04;
  expect(await largestDifference(deberta, network, sequences)).toBeLessThan(tolerance);

  const other = tinyDeberta();
  other.weights["deberta.encoder.rel_embeddings.weight"].data.reverse();
  expect(await largestDifference(other, network, sequences)).toBeGreaterThan(tolerance);
});

test("training lowers the loss, leaves frozen layers as they were, and leaves no tensor behind", async () => {
  const tensors = tf.memory().numTensors;
  const {
    deberta: fitted,
    losses,
    run,
  } = await fitJudge(deberta, tinyBatches(12), { ...TINY_TRAINING, learningRate: 0.01 });
  await run.remove();
  expect(losses.at(-1)).toBeLessThan(0.7 * losses[0]);
  const widen = (model, layer) => model.weights[`${layerParts(layer).widen}.weight`].data;
  expect(widen(fitted, 0)).toEqual(widen(deberta, 0));
  expect(widen(fitted, 1)).not.toEqual(widen(deberta, 1));
  expect(tf.memory().numTensors).toBe(tensors);
});

test("a run that was stopped goes on from its last save, to the same weights", async () => {
  const whole = await fitJudge(deberta, tinyBatches(5), TINY_TRAINING);
  await whole.run.remove();

  // Each step seems to take an hour, so each is saved.
  let now = Date.now();
  const clock = vi.spyOn(Date, "now").mockImplementation(() => now);
  const { step } = DeviceAdam.prototype;
  const stopping = vi.spyOn(DeviceAdam.prototype, "step").mockImplementation(function (loss, rate, count) {
    now += 3_600_000;
    return count === 4 ? Promise.reject(new Error("stopped")) : step.call(this, loss, rate, count);
  });
  await expect(fitJudge(deberta, tinyBatches(5), TINY_TRAINING)).rejects.toThrow("stopped");
  stopping.mockRestore();
  clock.mockRestore();

  const resumed = await fitJudge(deberta, tinyBatches(5), TINY_TRAINING);
  expect(resumed.losses).toEqual(whole.losses.slice(3));
  expect(resumed.deberta.weights).toEqual(whole.deberta.weights);
});
