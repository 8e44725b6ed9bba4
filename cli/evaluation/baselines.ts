import { clamp, mean, quantile } from "../../shared/numbers.ts";
import type { Comparison } from "./statistics.ts";
import { fitLine, tfIdfSimilarities } from "./tf-idf.ts";
import type { Trial } from "./trial.ts";

export interface Baselines<Figures> {
  constant: Figures;
  tfIdf: Figures;
  /** Only where examples are given: each question's answers all get what its examples got. */
  examplesMean?: Figures;
}

/**
 * Simple graders' marks, on the scale `maxScore`. The constant and the TF-IDF line are fitted to the very marks that
 * they are judged on, which flatters them: the model has to beat them at their best.
 */
export function baselineComparisons(trials: readonly Trial[], maxScore: number): Baselines<Comparison[]> {
  const rows = trials.flatMap((trial) =>
    trial.tested.map(({ score }) => ({ trial, share: score / trial.question.maxScore })),
  );
  const shares = rows.map(({ share }) => share);
  const compare = (predict: (trial: Trial, row: number) => { expected: number; given: number }): Comparison[] =>
    rows.map(({ trial, share }, row) => {
      const { expected, given } = predict(trial, row);
      const step = trial.question.step / trial.question.maxScore;
      const score = clamp(Math.round(given / step) * step, 0, 1);
      return {
        question: trial.question.id,
        mark: share * maxScore,
        grade: { expected: expected * maxScore, score: score * maxScore },
      };
    });
  // The mean has the least squared error, and the median the least absolute error.
  const centre = (some: number[]) => ({ expected: mean(some), given: quantile(some, 0.5) });

  const constant = centre(shares);
  const similarities = tfIdfSimilarities(
    trials.map(({ question, tested }) => ({ ...question, answers: tested })),
  ).flat();
  const line = fitLine(similarities, shares);
  const baselines = {
    constant: compare(() => constant),
    tfIdf: compare((_, row) => {
      const share = clamp(line(similarities[row]), 0, 1);
      return { expected: share, given: share };
    }),
  };
  if (!trials[0].examples.length) return baselines;
  const centres = new Map(
    trials.map((trial) => [trial, centre(trial.examples.map(({ score }) => score / trial.question.maxScore))]),
  );
  return { ...baselines, examplesMean: compare((trial) => centres.get(trial) ?? constant) };
}
