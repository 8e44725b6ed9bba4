import * as tf from "@tensorflow/tfjs";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { runtime } from "../../../node/runtime.ts";
import { loadGrader } from "../../../shared/grader/load-grader.ts";
import { Batcher } from "../../../trainer/data/batches.ts";
import { selectBackend } from "../../../trainer/devices/select.ts";
import { exportFiles } from "../../../trainer/export/export-files.ts";
import { largestDifference, TOLERANCES } from "../../../trainer/export/parity.ts";
import { calibrate } from "../../../trainer/fit/calibration/calibrate.ts";
import { predictWithProfiles } from "../../../trainer/fit/predict.ts";
import { RECIPES } from "../../../trainer/fit/recipes.ts";
import { hasOnnxForm } from "../../../trainer/model/architecture.ts";
import { checkpointOf, modelOf } from "../../../trainer/model/checkpointing.ts";
import { tinyPretrained, tinyQuestions, trainTiny } from "../model/tiny-models.ts";

vi.mock("../../../node/progress.ts", () => ({ startProgress: () => ({ update() {}, stop() {} }) }));

const names = Object.keys(RECIPES);
const lossesAfter = new Map();

describe("on the best back end that is set up", () => {
  let pretrained: ReturnType<typeof tinyPretrained>;
  beforeAll(async () => {
    await selectBackend("auto", { setUp: false });
    pretrained = tinyPretrained();
  });

  test.each(names)("%s learns, and its checkpoint's export agrees with tfjs", async (name) => {
    const { model, before, after } = await trainTiny(name, pretrained);
    lossesAfter.set(name, after);
    expect(after).toBeLessThan(before);

    const predictions = await predictWithProfiles(model, new Batcher(model.pieces, tinyQuestions));
    expect(new Set(predictions.map(({ merit }) => merit.toFixed(4))).size).toBeGreaterThan(4);
    const checkpoint = await checkpointOf(model, {
      name,
      calibration: calibrate(predictions, predictions),
      trainedOn: [],
    });
    const exporting = exportFiles(await modelOf(checkpoint), checkpoint);
    if (!hasOnnxForm(model.architecture)) return expect(exporting).rejects.toThrow(/no ONNX form/);
    const files = await exporting;
    const tolerance = TOLERANCES[model.encoder.isQuantised ? "int8" : "float32"];
    expect(await largestDifference(model, files, tinyQuestions)).toBeLessThan(tolerance);

    const grader = await loadGrader(runtime, files);
    const [{ question, references, answers }] = tinyQuestions;
    for (const [at, { answer }] of model.encoder.isQuantised ? [] : answers.entries()) {
      expect(await grader.headMark({ question, references, maxScore: 1 }, answer)).toBeCloseTo(predictions[at].mark, 4);
    }
    await grader.release();
  });
});

describe("on WebAssembly", () => {
  let pretrained: ReturnType<typeof tinyPretrained>;
  beforeAll(async () => {
    await selectBackend("wasm");
    pretrained = tinyPretrained();
  });

  test.each(names)("%s trains to the same loss, and leaves no tensor behind", async (name) => {
    (await trainTiny(name, pretrained, 1)).model.dispose();
    const tensors = tf.memory().numTensors;
    const { model, after } = await trainTiny(name, pretrained);
    model.dispose();
    expect(after / lossesAfter.get(name)).toBeCloseTo(1, 2);
    expect(tf.memory().numTensors).toBe(tensors);
  });
});
