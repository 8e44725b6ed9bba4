import { expect, test, vi } from "vitest";
import { Batcher } from "../../../../trainer/data/batches.ts";
import { selectBackend } from "../../../../trainer/devices/select.ts";
import { meanLoss } from "../../../../trainer/fit/predict.ts";
import { STUDY_RECIPES } from "../../../../trainer/fit/study-recipes.ts";
import { pretrainedBase } from "../../../../trainer/model/base.ts";
import { Model } from "../../../../trainer/model/model.ts";
import { fitCrossEncoder } from "../../../../trainer/research/studies/fit-cross-encoder.ts";
import { tinyPretrained, tinyQuestions } from "../../model/tiny-models.ts";

vi.mock("../../../../node/progress.ts", () => ({ startProgress: () => ({ update() {}, stop() {} }) }));

test("fine-tuning fits the pairs better than the frozen BERT does", async () => {
  await selectBackend("auto", { setUp: false });
  const { bert } = tinyPretrained();
  const questions = tinyQuestions.map((each) => ({ ...each, references: each.references.slice(0, 1) }));
  const lossOf = async (name) => {
    const { architecture, training } = structuredClone(STUDY_RECIPES[name]);
    architecture.encoder.source = bert;
    const model = await Model.build(architecture, await pretrainedBase(architecture, bert), { seed: 1 });
    const options = { ...training, epochs: 20, learningRate: 0.01, seed: 1, label: name };
    await fitCrossEncoder(model, model.pooling, { training: questions, heldOut: questions }, options);
    return meanLoss(model, new Batcher(model.pieces, questions));
  };
  expect(await lossOf("cross-encoder")).toBeLessThan(0.8 * (await lossOf("cross-encoder-frozen")));
});
