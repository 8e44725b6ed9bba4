import { fitLine, tfIdfSimilarities } from "../../../cli/evaluation/tf-idf.ts";
import { runtime } from "../../../node/runtime.ts";
import { loadGrader } from "../../../shared/grader/load-grader.ts";
import type { Pipeline } from "../../../shared/grader/pipeline.ts";
import { Batcher } from "../../data/batches.ts";
import type { MarkedQuestion } from "../../data/tables.ts";
import { exportFiles } from "../../export/export-files.ts";
import { calibrate } from "../../fit/calibration/calibrate.ts";
import { fitWeights, prime } from "../../fit/fit.ts";
import { predict, predictWithProfiles } from "../../fit/predict.ts";
import { pretrainedBase } from "../../model/base.ts";
import { Model } from "../../model/model.ts";
import { CrossEncoder } from "../../model/poolings/cross-encoder.ts";
import { fitCrossEncoder } from "./fit-cross-encoder.ts";
import type { Job, JobResult, Outcome } from "./jobs.ts";
import { lambdaTrials } from "./lambda.ts";
import type { Fold } from "./protocols.ts";

/** Fits the job's recipe, exports it, and tests the export. */
export async function runJob(job: Job): Promise<Omit<JobResult, "cpuSeconds">> {
  const { row, recipe, fold, seed, label } = job;
  if (!recipe) return { tests: tfIdfOutcomes(fold) };
  const base = await pretrainedBase(recipe.architecture, job.vectors);
  const model = await Model.build(recipe.architecture, base, { seed, tables: 1 });
  try {
    const options = { ...recipe.training, seed, label };
    if (model.pooling instanceof CrossEncoder) await fitCrossEncoder(model, model.pooling, fold.split, options);
    else await prime(model, fold.split, options).then(() => fitWeights(model, fold.split, options));
    if (row.table === "7") {
      return { tests: {}, lambdas: await lambdaTrials(model, Object.values(fold.tests).flat()) };
    }

    // A similarity between sentences is no mark, so the STS models are judged by their heads alone.
    const isServed = row.table !== "sts";
    const grader = await exported(model, fold, isServed);
    const tests: JobResult["tests"] = {};
    for (const [name, questions] of Object.entries(fold.tests)) tests[name] = await test(grader, questions, isServed);
    await grader.release();
    return { tests };
  } finally {
    model.dispose();
  }
}

async function exported(model: Model, { split }: Fold, isServed: boolean): Promise<Pipeline> {
  const heldOut = await predictWithProfiles(model, new Batcher(model.pieces, split.heldOut));
  const fitted = isServed ? await predict(model, new Batcher(model.pieces, split.training)) : [];
  const calibration = calibrate(heldOut, [...fitted, ...heldOut]);
  const files = await exportFiles(model, { model: "study", calibration, trainedOn: [] });
  return loadGrader(runtime, files, { workLimitMs: Infinity });
}

async function test(grader: Pipeline, questions: readonly MarkedQuestion[], isServed: boolean): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const { id, question, references, maxScore, answers } of questions) {
    // SciEntsBank's marks are whole numbers, and Mohler's are halves.
    const task = { question, references, maxScore, step: maxScore < 5 ? 1 : 0.5 };
    for (const { answer, score } of answers) {
      const grade = isServed ? await grader.grade(task, answer) : undefined;
      const served = grade && { expected: grade.expected, score: grade.score };
      outcomes.push({ question: id, mark: score, head: await grader.headMark(task, answer), served });
    }
  }
  return outcomes;
}

/** The cosine with the reference, through a line fitted on all that the fold may train on. */
function tfIdfOutcomes({ split, tests }: Fold): JobResult["tests"] {
  const training = [...split.training, ...split.heldOut];
  const marks = training.flatMap(({ answers }) => answers.map(({ score }) => score));
  const outcomesOf = (questions: MarkedQuestion[]): Outcome[] => {
    const similarities = tfIdfSimilarities([...training, ...questions]);
    const line = fitLine(similarities.slice(0, training.length).flat(), marks);
    return questions.flatMap(({ id, answers, maxScore }, at) =>
      answers.map(({ score }, answer) => {
        const head = Math.min(maxScore, line(similarities[training.length + at][answer]));
        return { question: id, mark: score, head };
      }),
    );
  };
  return Object.fromEntries(Object.entries(tests).map(([name, questions]) => [name, outcomesOf(questions)]));
}
