import * as tf from "@tensorflow/tfjs";
import { beforeAll, describe, expect, test } from "vitest";
import { dot } from "../../../shared/numbers.ts";
import { seededRandom } from "../../../shared/random.ts";
import { Batcher } from "../../../trainer/data/batches.ts";
import { selectBackend } from "../../../trainer/devices/select.ts";
import { readTensors } from "../../../trainer/fit/predict.ts";
import { RECIPES } from "../../../trainer/fit/recipes.ts";
import { svorHead } from "../../../trainer/model/heads/svor.ts";
import { Thresholds } from "../../../trainer/model/heads/thresholds.ts";
import { fusedLstm, hasFusedLstm } from "../../../trainer/model/lstm/fused.ts";
import { portableLstm } from "../../../trainer/model/lstm/portable.ts";
import { Model } from "../../../trainer/model/model.ts";
import { assign, Weights } from "../../../trainer/model/weights.ts";
import { base, course, largestGap, newModel } from "../fixtures.ts";

beforeAll(() => selectBackend("auto"));

const firstBatch = (model, question = course[0]) => new Batcher(model.pieces, [question]).plain().next().value;

test("the fused LSTM has the portable one's states and gradients", async ({ skip }) => {
  skip(
    !hasFusedLstm() && !process.env.EARTHMARK_TEST_ALL,
    "TensorFlow's native library could not be set up on this machine",
  );
  const normal = (shape, seed) => tf.randomNormal(shape, 0, 0.5, "float32", seed);
  const inputs = [normal([6, 3, 5], 1), normal([9, 16], 2), normal([16], 3)];
  const [fused, portable] = [fusedLstm, portableLstm].map((lstm) => {
    const { value, grads } = tf.valueAndGrads(lstm)(inputs, normal([6, 3, 4], 4));
    return [value, ...grads];
  });
  for (const [i, tensor] of fused.entries()) {
    expect(await tensor.abs().max().array()).toBeGreaterThan(0.1);
    expect(largestGap(await tensor.data(), await portable[i].data())).toBeLessThan(1e-5);
  }
});

test.each(["lstm-emd-svor", "fast"])("padding changes nothing in %s", async (recipe) => {
  const model = await newModel(recipe);
  const batch = firstBatch(model);
  expect(new Set(batch.answers.map(({ ids }) => ids.length)).size).toBeGreaterThan(4);
  const [together] = await readTensors(model, batch, (features) => [features]);
  const { width } = model.pooling;
  for (const [i, answer] of batch.answers.entries()) {
    const [alone] = await readTensors(model, { ...batch, answers: [answer] }, (features) => [features]);
    expect(largestGap(alone.subarray(0, width), together.subarray(i * width, (i + 1) * width))).toBeLessThan(2e-5);
  }
});

test("the backward LSTM starts at the last real token", async () => {
  const { encoder } = await newModel("lstm-emd-svor");
  const texts = [
    Int32Array.of(3000, 3001, 3002),
    Int32Array.of(3002),
    Int32Array.from({ length: 9 }, (_, i) => 4000 + i),
  ];
  const states = await encoder.encode(texts).states.array();
  expect(largestGap(states[2].slice(50), states[3].slice(50))).toBeLessThan(1e-6);
  expect(largestGap(states[2].slice(0, 50), states[3].slice(0, 50))).toBeGreaterThan(1e-3);
});

const throughPlan = { ...RECIPES.fast.architecture.pooling, throughPlan: true };

test.each([
  ["the paper's model, its plan held fixed", RECIPES["lstm-emd-svor"].architecture],
  ["coverage pooling, through Sinkhorn", { ...RECIPES.fast.architecture, pooling: throughPlan }],
])("gradients agree with finite differences in %s", async (_, architecture) => {
  const model = await Model.build(architecture, base, { seed: 2 });

  const batch = firstBatch(model, { ...course[0], answers: course[0].answers.slice(0, 3) });
  // A token's echo of the question is held fixed too, so its weight, the kernel's last row, is set to 0.
  for (const { variable } of model.weights.all.filter(({ name }) => name.endsWith("/masses"))) {
    assign(
      variable,
      (await variable.data()).map((value, at) => (at >= variable.size - 2 ? 0 : value)),
    );
  }
  const checked = model.weights.all.filter(({ name }) => !name.startsWith("head/"));
  expect(checked.length).toBeGreaterThanOrEqual(4);
  await model.withFeatures(batch, async (features) => {
    const objective = () => features().sum();
    const { grads } = tf.variableGrads(
      objective,
      checked.map(({ variable }) => variable),
    );
    for (const { name, variable } of checked) {
      const [start, gradient] = [await variable.data(), await grads[variable.name].data()];
      const length = Math.sqrt(dot(gradient, gradient));
      const at = async (step) => {
        assign(
          variable,
          start.map((value, i) => value + (step * gradient[i]) / length),
        );
        return tf.tidy(objective).array();
      };
      const slope = ((await at(0.01)) - (await at(-0.01))) / 0.02;
      await at(0);
      expect(slope / length, name).toBeCloseTo(1, 1);
    }
  });
});

describe("the SVOR head", () => {
  test("keeps its thresholds ordered, whatever its variables hold", async () => {
    const random = seededRandom(3);
    const weights = new Weights(random);
    const thresholds = new Thresholds({ weights, tables: 2 }, 11, 2);
    for (let trial = 0; trial < 20; trial++) {
      for (const { variable } of weights.all)
        assign(
          variable,
          Array.from({ length: 10 }, () => 6 * random() - 3),
        );
      for (const table of [undefined, 0, 1]) {
        const values = await thresholds.values(table).array();
        expect(values.slice(1).every((value, k) => value > values[k])).toBe(true);
      }
    }
  });

  test("has the tub loss, with the outer terms dropped at the first and last level", async () => {
    const weights = new Weights(seededRandom(1));
    const head = svorHead({ weights, tables: 1 }, { levels: 3, loss: "tub" }, 1);
    const named = (name) => weights.all.find((weight) => weight.name === name).variable;
    assign(named("head/linear"), [-1]);
    assign(named("head/thresholds"), [-9, Math.log(5)]); // b = −9, −4
    const cases = [
      { z: 6.5, share: 0.5, loss: 0, mark: 0.5 },
      { z: 8.5, share: 0.5, loss: 0.5, mark: 0.5 },
      { z: 2, share: 0.5, loss: 3, mark: 1 },
      { z: 100, share: 0, loss: 0, mark: 0 },
      { z: 2, share: 0, loss: 8, mark: 1 },
      { z: 0, share: 1, loss: 0, mark: 1 },
      { z: 10, share: 1, loss: 7, mark: 0 },
    ];
    const judgement = head.judge(tf.tensor2d(cases.map(({ z }) => [z])));
    const losses = await judgement
      .loss(
        cases.map(({ share }) => share),
        0,
      )
      .data();
    expect(
      largestGap(
        losses,
        cases.map(({ loss }) => loss),
      ),
    ).toBeLessThan(1e-5);
    expect(await judgement.mark().array()).toEqual(cases.map(({ mark }) => mark));
  });
});
