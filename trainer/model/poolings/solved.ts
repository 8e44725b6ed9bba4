import type * as tf from "@tensorflow/tfjs";
import type { Graph, Value } from "../onnx/graph.ts";
import type { Pairs, PooledPair, Pooling } from "../parts.ts";
import { exactPlan } from "../transport/exact.ts";
import { type PlanSolver, solvePlans, squaredDistances, sumOverPairs } from "./fixed-plan.ts";

/** z = Σ T·d, with the plan T found by `solve` and held fixed. */
export function solvedPooling(costsOf: (pairs: Pairs) => tf.Tensor2D, solve: PlanSolver): Pooling {
  return {
    width: 1,
    align: (pairs) => solvePlans(pairs, costsOf, solve),
    pool(pairs, plans) {
      if (!plans) throw new Error("This pooling needs the plans that `align` found.");
      return sumOverPairs(pairs, costsOf(pairs).mul(plans));
    },
  };
}

export function emitSolvedPair(graph: Graph, costs: Value, plan: Value): PooledPair {
  return { features: graph.op("ReduceSum", [graph.op("Mul", [plan, costs])], { keepdims: 1 }), plan };
}

/** The earth mover's distance itself (Kumar et al. 2017, section 4.1). It has no ONNX form. */
export const exactPooling: Pooling = solvedPooling(squaredDistances, exactPlan);
