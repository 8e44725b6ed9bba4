import { getOrMake, groupBy } from "../../../shared/collections.ts";
import { type Distribution, levelOf, meanShare, ordinalDistribution } from "../../../shared/grader/distribution.ts";
import { MarkedSet, type Neighbourhood } from "../../../shared/grader/examples/marked-set.ts";
import { adjustToExamples } from "../../../shared/grader/examples/regression.ts";
import { mean } from "../../../shared/numbers.ts";
import { seededRandom, shuffled } from "../../../shared/random.ts";
import type { ExampleWeights } from "../../../shared/runtime/manifest.ts";
import type { ProfiledPrediction } from "../predict.ts";

/** Where the search starts, and what a model keeps if it has too few held-out answers to search on. */
const STARTING_EXAMPLE_WEIGHTS: ExampleWeights = {
  offset: 1,
  slope: 1.5,
  letters: 3,
  meaning: 3,
  meaningSharpness: 1,
  noise: 1,
  priorCount: 6,
  nearCount: 12,
};

interface Trial {
  merit: number;
  share: number;
  neighbourhood: Neighbourhood;
}

const EXAMPLE_COUNTS = [5, 10, 20];
const TRIED_PER_DRAW = 16;
const LEAST_TRIALS = 500;
const MOST_TRIALS = 3000;

/** Plays the teacher on held-out questions: some answers serve as examples, and the weights are fitted to the rest. */
export function fitExampleWeights(
  heldOut: readonly ProfiledPrediction[],
  slope: number,
  thresholds: readonly number[],
): ExampleWeights {
  const trials = drawTrials(heldOut);
  if (trials.length < LEAST_TRIALS) return STARTING_EXAMPLE_WEIGHTS;
  const known = new Map<number, Distribution>();
  const unadjusted = (merit: number): Distribution =>
    getOrMake(known, merit, () => ordinalDistribution(slope * merit, thresholds));
  const meanOf = (error: (distribution: Distribution, share: number) => number) => (weights: ExampleWeights) =>
    mean(
      trials.map(({ merit, share, neighbourhood }) =>
        error(adjustToExamples(merit, neighbourhood, unadjusted, weights), share),
      ),
    );
  // Only ratios to the noise matter, so it stays as it is.
  const kernel = descend(
    STARTING_EXAMPLE_WEIGHTS,
    ["offset", "slope", "letters", "meaning", "meaningSharpness"],
    meanOf((distribution, share) => (meanShare(distribution) - share) ** 2),
  );
  return descend(
    kernel,
    ["priorCount", "nearCount"],
    meanOf((distribution, share) => -Math.log(1e-3 + distribution[levelOf(share)])),
  );
}

function drawTrials(heldOut: readonly ProfiledPrediction[]): Trial[] {
  const random = seededRandom(0);
  const trials = [...groupBy(heldOut, ({ question }) => question).values()].flatMap((answers) =>
    EXAMPLE_COUNTS.flatMap((count) => {
      const rest = shuffled(answers, random);
      const examples = new MarkedSet(rest.splice(0, count));
      return rest
        .slice(0, TRIED_PER_DRAW)
        .map(({ merit, share, profile }) => ({ merit, share, neighbourhood: examples.around(profile) }));
    }),
  );
  return shuffled(trials, random).slice(0, MOST_TRIALS);
}

/** Coordinate descent by factors. A move must gain a little, or noise in a few dozen questions would steer it. */
function descend(
  start: ExampleWeights,
  names: (keyof ExampleWeights)[],
  errorOf: (weights: ExampleWeights) => number,
): ExampleWeights {
  let [best, least] = [start, errorOf(start)];
  for (const factor of [2, 1.5]) {
    for (const name of names) {
      for (const move of [factor, 1 / factor]) {
        const weights = { ...best, [name]: best[name] * move };
        const error = errorOf(weights);
        if (error > least * 0.999) continue;
        [best, least] = [weights, error];
        break;
      }
    }
  }
  return best;
}
