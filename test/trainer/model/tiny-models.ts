import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { seededRandom } from "../../../shared/random.ts";
import { writeSafetensors } from "../../../shared/runtime/safetensors.ts";
import { Batcher } from "../../../trainer/data/batches.ts";
import { markedQuestions } from "../../../trainer/data/tables.ts";
import { fitWeights, prime } from "../../../trainer/fit/fit.ts";
import { meanLoss } from "../../../trainer/fit/predict.ts";
import { RECIPES } from "../../../trainer/fit/recipes.ts";
import { pretrainedBase } from "../../../trainer/model/base.ts";
import { Model } from "../../../trainer/model/model.ts";
import { randomBertWeights, tinyConfig } from "./bert/tiny-bert.ts";

const questionOf = (id, question, references, answers) => ({
  id,
  question,
  references,
  maxScore: 5,
  answers: answers.map(([answer, score], row) => ({ answer, score, row })),
});

/** Of very different lengths, with answers both shorter and longer than their references. */
export const tinyQuestions = markedQuestions([
  [
    questionOf(
      "ice",
      "Why does ice float?",
      ["Ice is less dense than water.", "It is lighter"],
      [
        ["Because ice is less dense than the water around it, it stays on top", 5],
        ["less dense", 5],
        ["It has air in it", 2],
        ["cold", 0],
      ],
    ),
    questionOf(
      "seasons",
      "What causes seasons?",
      ["The tilt of the axis of the earth."],
      [
        ["The axis has a tilt", 5],
        ["The earth is nearer to the sun in summer and farther in winter", 1],
        ["tilt", 3.5],
        ["", 0],
      ],
    ),
  ],
]);

/**
 * A folder with random word vectors and a random BERT for those questions' words. What is trained or cached from here
 * on goes there too, so select a back end first.
 */
export function tinyPretrained() {
  const folder = mkdtempSync(join(tmpdir(), "tiny-"));
  process.env.EARTHMARK_HOME = join(folder, "home");
  process.env.EARTHMARK_CACHE = join(folder, "cache");
  const texts = tinyQuestions.flatMap((each) => [
    each.question,
    ...each.references,
    ...each.answers.map(({ answer }) => answer),
  ]);
  const words = [
    ...new Set(
      texts
        .join(" ")
        .toLowerCase()
        .match(/\w+|\S/g),
    ),
  ];
  const random = seededRandom(1);
  const [vectors, bert] = [join(folder, "glove.txt"), join(folder, "bert")];
  writeFileSync(
    vectors,
    words.map((word) => [word, ...Array.from({ length: 100 }, () => random() - 0.5)].join(" ")).join("\n"),
  );
  const vocabulary = ["[UNK]", "[CLS]", "[SEP]", ...words];
  const config = { ...tinyConfig, vocab_size: vocabulary.length };
  mkdirSync(bert);
  writeFileSync(join(bert, "config.json"), JSON.stringify(config));
  writeFileSync(join(bert, "vocab.txt"), vocabulary.join("\n"));
  writeFileSync(join(bert, "model.safetensors"), writeSafetensors(randomBertWeights(config)));
  return { vectors, bert };
}

/** Trains the recipe for a few steps on the tiny questions, and gives its loss on them before and after. */
export async function trainTiny(name, { vectors, bert }, epochs = 2) {
  const { architecture, training } = structuredClone(RECIPES[name]);
  if ("source" in architecture.encoder) architecture.encoder.source = bert;
  const model = await Model.build(architecture, await pretrainedBase(architecture, vectors), { seed: 1, tables: 1 });
  const split = { training: tinyQuestions, heldOut: [] };
  const options = {
    ...training,
    epochs,
    learningRate: 0.002,
    answersPerBatch: 4,
    batchesPerStep: 1,
    seed: 1,
    label: name,
  };
  const loss = () => meanLoss(model, new Batcher(model.pieces, tinyQuestions));
  await prime(model, split, options);
  const before = await loss();
  await fitWeights(model, split, options);
  return { model, before, after: await loss() };
}
