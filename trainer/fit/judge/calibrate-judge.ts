import { groupBy } from "../../../shared/collections.ts";
import { type Distribution, markOn, marksAgree, ordinalDistribution } from "../../../shared/grader/distribution.ts";
import { MarkedSet } from "../../../shared/grader/examples/marked-set.ts";
import { adjustToExamples } from "../../../shared/grader/examples/regression.ts";
import {
  doubtTerms,
  joinedMerit,
  joinTerms,
  type Reading,
  type Views,
  viewsOf,
} from "../../../shared/grader/judge/join.ts";
import { defaultStep } from "../../../shared/grader/limits.ts";
import { sum } from "../../../shared/numbers.ts";
import { seededRandom, shuffled } from "../../../shared/random.ts";
import type { Join } from "../../../shared/runtime/judge-manifest.ts";
import type { Calibration } from "../../../shared/runtime/manifest.ts";
import { calibrate, withoutLuck } from "../calibration/calibrate.ts";
import { expecting } from "../calibration/held-out.ts";
import { fitLogistic, type Observation } from "../calibration/logistic.ts";
import { fitThresholds } from "../calibration/ordinal.ts";
import type { ProfiledPrediction } from "../predict.ts";

export type ReadPrediction = ProfiledPrediction & { reading: Reading };
export type JoinedPrediction = ProfiledPrediction & { views: Views };

/** The plain mean of the two views, and a confidence left as it is: what the fits are drawn towards. */
const PLAIN_MERIT = [0.5, 0.5, 0, 0];
const PLAIN_CONFIDENCE = [1, 0, 0];
/** Answers to one question are alike, so a few dozen questions tell less than their number of answers suggests. */
const RIDGE = { merit: 40, confidence: 5 };
/** On the held-out questions the first pass is at home. Elsewhere a gap between the two is a warning, whatever they show. */
const MILDEST_DOUBT = -0.5;
/** So large a term is hardly held by the ridge. */
const BIAS_SCALE = 10;
/** The shares of a class that a teacher has marked. */
const MARKED_SHARES = [0.1, 0.2, 0.3];

/** Fits the join and its calibration, on answers that neither model was fitted on. */
export function calibrateJudge(
  unseen: readonly ReadPrediction[],
  firstPass: Calibration,
): { join: Join; calibration: Calibration; joined: JoinedPrediction[] } {
  const chances = sum(unseen.map(({ reading }) => Math.log(reading.references)));
  const luck = chances > 0 ? sum(unseen.map(({ reading }) => reading.lead)) / chances : 0;
  const firstViews = expecting(withoutLuck(unseen, firstPass), firstPass);
  const viewed = firstViews.map((each) => ({ ...each, views: viewsOf(each.expected, each.reading, luck) }));

  // Each table's markers have a bias of their own, which is dropped afterwards.
  const tables = [...new Set(unseen.map(({ question }) => question.table))];
  const observations = viewed.map(({ views, question, share }) => ({
    terms: [...joinTerms(views), ...tables.map((table) => BIAS_SCALE * Number(table === question.table))],
    outcome: share,
  }));
  const merit = fitLogistic(observations, [...PLAIN_MERIT, ...tables.map(() => 0)], RIDGE.merit).slice(
    0,
    PLAIN_MERIT.length,
  );

  const joined = viewed.map((each) => {
    const own = joinedMerit(each.views, { merit });
    return { ...each, merit: own, lead: 0, chances: 0, profile: { ...each.profile, merit: own } };
  });
  const calibration = calibrate(joined, joined);
  return { join: { luck, merit, confidence: fitConfidence(joined, calibration) }, calibration, joined };
}

/** Plays the teacher, who marks answers at random, or the least sure first as the marking page offers them. */
function fitConfidence(joined: readonly JoinedPrediction[], calibration: Calibration): Join["confidence"] {
  const unadjusted = (merit: number) => ordinalDistribution(calibration.slope * merit, calibration.thresholds.normal);
  // With no examples, a teacher's standard is one that the thresholds never saw: so each table gets the others'.
  const strangers = new Map(
    [...new Set(joined.map(({ question }) => question.table))].map((table) => {
      const others = joined.filter(({ question }) => question.table !== table);
      return [table, others.length > 0 ? fitThresholds(others, calibration.slope) : calibration.thresholds.normal];
    }),
  );
  const random = seededRandom(0);
  const [cold, withExamples]: Observation[][] = [[], []];
  for (const answers of groupBy(joined, ({ question }) => question).values()) {
    const { maxScore, answers: marks, table } = answers[0].question;
    const isWhole = maxScore > 1 && marks.every(({ score }) => Number.isInteger(score));
    const scale = { maxScore, step: isWhole ? 1 : Math.min(defaultStep(maxScore), maxScore / 4) };
    const observe = ({ share, views }: JoinedPrediction, distribution: Distribution): Observation => {
      const { score, confidence } = markOn(scale, distribution);
      return { terms: doubtTerms(confidence, views), outcome: Number(marksAgree(score, share * maxScore, maxScore)) };
    };
    const coldOf = (each: JoinedPrediction) => ({ each, seen: observe(each, unadjusted(each.merit)) });
    const thresholds = strangers.get(table) as number[];
    cold.push(...answers.map((each) => observe(each, ordinalDistribution(calibration.slope * each.merit, thresholds))));

    for (const takesLeastSure of [true, false]) {
      const examples: JoinedPrediction[] = [];
      let rest = shuffled(answers, random).map(coldOf);
      for (const share of MARKED_SHARES) {
        if (takesLeastSure) rest.sort((a, b) => a.seen.terms[0] - b.seen.terms[0]);
        examples.push(...rest.splice(0, Math.ceil(share * answers.length) - examples.length).map(({ each }) => each));
        const set = new MarkedSet(examples);
        rest = rest.map(({ each }) => ({
          each,
          seen: observe(each, adjustToExamples(each.merit, set.around(each.profile), unadjusted, calibration.examples)),
        }));
        withExamples.push(...rest.map(({ seen }) => seen));
      }
    }
  }
  return { cold: doubtWeights(cold), withExamples: doubtWeights(withExamples) };
}

/** The best weights of `doubtTerms` among those under which disagreement lowers confidence. */
export function doubtWeights(observations: readonly Observation[]): number[] {
  const free = fitLogistic(observations, PLAIN_CONFIDENCE, RIDGE.confidence);
  if (free[2] <= MILDEST_DOUBT) return free;
  const held = observations.map(({ terms, outcome }) => ({
    terms: terms.slice(0, 2),
    offset: MILDEST_DOUBT * terms[2],
    outcome,
  }));
  return [...fitLogistic(held, PLAIN_CONFIDENCE.slice(0, 2), RIDGE.confidence), MILDEST_DOUBT];
}
