import { solvePositiveDefinite } from "../../../shared/grader/examples/cholesky.ts";
import { dot, sigmoid, sum } from "../../../shared/numbers.ts";

export interface Observation {
  terms: readonly number[];
  /** From 0 to 1. */
  outcome: number;
  /** A part of the log-odds that is not fitted. */
  offset?: number;
}

const NEWTON_STEPS = 12;

/** The w of outcome ≈ σ(w · terms) with the least cross-entropy, plus `ridge` / 2 · |w − prior|². */
export function fitLogistic(observations: readonly Observation[], prior: readonly number[], ridge: number): number[] {
  let weights = prior.map(() => 0);
  for (let step = 0; step < NEWTON_STEPS; step++) {
    const fitted = observations.map(({ terms, offset = 0 }) => sigmoid(offset + dot(terms, weights)));
    const total = (value: (observation: Observation, p: number) => number): number =>
      sum(observations.map((observation, at) => value(observation, fitted[at])));
    const move = solvePositiveDefinite(
      (i, j) => total(({ terms }, p) => p * (1 - p) * terms[i] * terms[j]) + (i === j ? ridge : 0),
      weights.map(
        (weight, i) => total(({ terms, outcome }, p) => (p - outcome) * terms[i]) + ridge * (weight - prior[i]),
      ),
    );
    weights = weights.map((weight, i) => weight - move[i]);
  }
  return weights;
}
