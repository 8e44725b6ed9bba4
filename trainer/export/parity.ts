import { SAMPLE_COURSE } from "../../node/paths.ts";
import { readTableQuestions } from "../../node/read-table.ts";
import { runtime } from "../../node/runtime.ts";
import { UserError } from "../../shared/errors.ts";
import { Assessor } from "../../shared/grader/compare/assessor.ts";
import { QuestionReader } from "../../shared/grader/compare/question-reader.ts";
import { prepareText } from "../../shared/grader/read/prepare.ts";
import type { Files } from "../../shared/runtime/checksums.ts";
import { Network } from "../../shared/runtime/network.ts";
import { Batcher } from "../data/batches.ts";
import { type MarkedQuestion, markedQuestions } from "../data/tables.ts";
import { predict } from "../fit/predict.ts";
import type { Model } from "../model/model.ts";

/** On the merit. In `accurate`, a merit that is off by 0.1 moves `expected` by at most 8% of the scale. */
export const TOLERANCES = { float32: 1e-4, int8: 0.1 } as const;
const CHECKED_QUESTIONS = 3;

/** The largest difference in merit between tfjs, on ragged batches, and the export, one text at a time. */
export async function largestDifference(
  model: Model,
  files: Files,
  questions: readonly MarkedQuestion[],
): Promise<number> {
  const predictions = await predict(model, new Batcher(model.pieces, questions));
  const network = await Network.load(runtime, files);
  const differences: number[] = [];
  for (const { question, references, answers } of questions) {
    const assessor = new Assessor(network, new QuestionReader(model.pieces, question, references));
    for (const { answer } of answers) {
      const { merit } = await assessor.assess(assessor.reader.readAnswer(prepareText(answer)));
      differences.push(Math.abs(merit - predictions[differences.length].merit));
    }
  }
  await network.release();
  return Math.max(...differences);
}

/** Compares the two forms on the sample course, and says how close they are. */
export async function checkParity(model: Model, files: Files): Promise<string> {
  const questions = markedQuestions([await readTableQuestions(SAMPLE_COURSE)]).slice(0, CHECKED_QUESTIONS);
  const difference = await largestDifference(model, files, questions);
  const tolerance = TOLERANCES[model.encoder.isQuantised ? "int8" : "float32"];
  const figures = `${difference.toExponential(1)} (allowed: ${tolerance})`;
  if (difference <= tolerance) return `ONNX and tfjs differ by at most ${figures}.`;
  throw new UserError(`ONNX and tfjs differ by ${figures}, so nothing was exported. Please report this as a bug.`);
}
