import * as tf from "@tensorflow/tfjs";
import { dot, mean } from "../../../shared/numbers.ts";
import { Batcher } from "../../data/batches.ts";
import type { MarkedQuestion } from "../../data/tables.ts";
import { valuesOf } from "../../fit/predict.ts";
import type { Model } from "../../model/model.ts";
import type { PlanSolver } from "../../model/poolings/fixed-plan.ts";
import { exactPlan } from "../../model/transport/exact.ts";
import { sinkhornPlan } from "../../model/transport/sinkhorn.ts";
import type { LambdaTrial } from "./jobs.ts";

type Problem = Parameters<PlanSolver>;

const LAMBDAS = [20, 10, 1, 0.1];
const CONVERGED_STEPS = 400;
const TIMINGS = 7;

/** Sinkhorn against the exact solver, on a trained model's costs between references and answers. */
export async function lambdaTrials(model: Model, questions: readonly MarkedQuestion[]): Promise<LambdaTrial[]> {
  const { pooling } = model.architecture;
  if (pooling.type !== "sinkhorn") throw new Error("Table 7 needs a model with Sinkhorn pooling.");
  const problems = await problemsOf(model, questions);
  const distances = (solve: PlanSolver): number[] => problems.map((problem) => dot(solve(...problem), problem[0]));
  // The fastest of several passes, in processor time, so that other work on the machine counts for little.
  const milliseconds = (solve: PlanSolver): number => {
    const passes = Array.from({ length: TIMINGS }, () => {
      const start = process.cpuUsage();
      distances(solve);
      const { user, system } = process.cpuUsage(start);
      return (user + system) / 1000 / problems.length;
    });
    return Math.min(...passes);
  };
  const exact = distances(exactPlan);
  const exactMs = milliseconds(exactPlan);
  const errorOf = (solve: PlanSolver): number => mean(distances(solve).map((value, at) => Math.abs(value - exact[at])));
  return LAMBDAS.map((lambda) => {
    const sinkhorn =
      (steps: number): PlanSolver =>
      (costs, rows, columns) =>
        sinkhornPlan(costs, rows, columns, { lambda, steps });
    return {
      lambda,
      meanDistance: mean(exact),
      error: errorOf(sinkhorn(pooling.steps)),
      convergedError: errorOf(sinkhorn(CONVERGED_STEPS)),
      exactMs,
      sinkhornMs: milliseconds(sinkhorn(pooling.steps)),
    };
  });
}

async function problemsOf(model: Model, questions: readonly MarkedQuestion[]): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const { references, answers } of new Batcher(model.pieces, questions).plain()) {
    for (const answer of answers) {
      const lengths = [references[0].ids.length, answer.ids.length];
      const [costs] = await valuesOf(() => {
        const [first, second] = tf.split(model.encoder.encode([references[0].ids, answer.ids]).states, lengths);
        return [first.expandDims(1).sub(second).square().sum(2)];
      });
      problems.push([costs, lengths[0], lengths[1]]);
    }
  }
  return problems;
}
