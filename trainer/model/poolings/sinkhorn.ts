import { emitSinkhornPlan, type SinkhornOptions, sinkhornPlan } from "../../transport/sinkhorn.ts";
import type { PartContext } from "../context.ts";
import type { Pooling } from "../parts.ts";
import { emitSquaredDistances, solvePlans, squaredDistances, sumOverPairs } from "./fixed-plan.ts";

/** z = Σ T·d, with d the squared distances between states and the plan T held fixed (Kumar et al. 2017, section 4). */
export function sinkhornPooling(_: PartContext, options: SinkhornOptions): Pooling {
  return {
    width: 1,
    align: (pairs) =>
      solvePlans(pairs, squaredDistances, (costs, rows, columns) => sinkhornPlan(costs, rows, columns, options)),
    pool: (pairs, plans) => {
      if (!plans) throw new Error("Sinkhorn pooling needs the plans that `align` found.");
      return sumOverPairs(pairs, squaredDistances(pairs).mul(plans));
    },
    emit(graph, pair) {
      const costs = emitSquaredDistances(graph, pair.input("reference", "states"), pair.input("answer", "states"));
      const plan = emitSinkhornPlan(graph, costs, options);
      return { features: graph.op("ReduceSum", [graph.op("Mul", [plan, costs])], { keepdims: 1 }), plan };
    },
  };
}
