import type { PartContext } from "../context.ts";
import type { Pooling } from "../parts.ts";
import { emitSinkhornPlan, type SinkhornOptions, sinkhornPlan } from "../transport/sinkhorn.ts";
import { emitSquaredDistances, squaredDistances } from "./fixed-plan.ts";
import { emitSolvedPair, solvedPooling } from "./solved.ts";

/** z = Σ T·d, with d the squared distances between states and the plan T held fixed (Kumar et al. 2017, section 4). */
export function sinkhornPooling(_: PartContext, options: SinkhornOptions): Pooling {
  return {
    ...solvedPooling(squaredDistances, (costs, rows, columns) => sinkhornPlan(costs, rows, columns, options)),
    emit(graph, pair) {
      const costs = emitSquaredDistances(graph, pair.input("reference", "states"), pair.input("answer", "states"));
      return emitSolvedPair(graph, costs, emitSinkhornPlan(graph, costs, options));
    },
  };
}
