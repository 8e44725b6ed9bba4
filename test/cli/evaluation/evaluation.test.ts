import { parseHTML } from "linkedom";
import { describe, expect, test } from "vitest";
import { readAnswerFacts } from "../../../cli/evaluation/answer-facts.ts";
import { evaluate, onOneScale } from "../../../cli/evaluation/evaluation.ts";
import { reportPage } from "../../../cli/evaluation/report/page.ts";
import { explainWorstMisses } from "../../../cli/evaluation/report/worst-misses.ts";
import { reliability, reviewCurve } from "../../../cli/evaluation/statistics.ts";
import { agreementSection } from "../../../cli/evaluation/summary.ts";
import { planTrials, runTrials, sampleTrials } from "../../../cli/evaluation/trial.ts";
import { read } from "../../shared/tables/files.ts";
import { wordGrader } from "../tables/word-grader.ts";

const HEADER = ["question_id", "reference", "answer", "score", "max_score", "Class", "rater_1", "rater_2"];

async function evaluated(cells, { examples = 0, by = undefined, grader = wordGrader() } = {}) {
  const table = read([HEADER, ...cells]);
  const trials = planTrials(table.questions, examples);
  const rows = onOneScale(await runTrials(grader, trials, {}));
  return { rows, ...evaluate(rows, readAnswerFacts(table, trials, by)) };
}

// The word grader gives these answers 4, 2, 0 and 2.
const course = [..."123456"].flatMap((id) => [
  [id, "less dense", "less dense", 4, 4, "A", 4, 4],
  [id, "less dense", "dense", 2, 4, "a ", 1, 3],
  [id, "less dense", "light", 1, 4, "B", 1, 1],
  [id, "less dense", "less heavy", 3, 4, "B", 3, ""],
]);

test("gives the figures of the model, the baselines, the markers and each group", async () => {
  const results = await evaluated(course, { by: "class" });
  expect(results).toMatchObject({
    answers: 24,
    questions: 6,
    mae: 0.5,
    bias: -0.5,
    missRate: 0.5,
    resampled: "questions",
  });
  expect(results.rmse).toBeCloseTo(Math.SQRT1_2, 12);
  expect(results.baselines.constant).toMatchObject({ mae: 1, pearson: Number.NaN });
  expect(results.baselines.constant.rmse).toBeCloseTo(Math.sqrt(1.25), 12);
  expect(results.baselines.tfIdf.rmse).toBeLessThan(results.baselines.constant.rmse);
  expect(results.raters).toMatchObject({ answers: 18, mae: 2 / 3 });
  expect(results.groups).toMatchObject([
    { group: "A", answers: 12, bias: 0 },
    { group: "B", answers: 12, bias: -1, intervals: { bias: [-1, -1] } },
  ]);
});

test.each([0, 3])("with %i examples, no tested answer is among them", async (examples) => {
  const grader = wordGrader();
  const results = await evaluated([...course, ["7", "ice", "unmarked", "", 4]], { examples, grader });
  expect(results.answers).toBe(6 * (4 - examples));
  expect(grader.calls).toHaveLength(results.answers);
  for (const { task, answer } of grader.calls) {
    expect(task.examples).toHaveLength(examples);
    expect(task.examples.map((example) => example.answer)).not.toContain(answer);
  }
  expect(results.baselines.examplesMean !== undefined).toBe(examples > 0);
});

test("whole marks are met with whole steps, unless the table has a step or a half", () => {
  const stepOf = (text) => planTrials(read(`reference,answer,score,step\n${text}`).questions, 0)[0].question.step;
  expect(["Ice,a,4,", "Ice,a,4.5,", "Ice,a,4,0.25"].map(stepOf)).toEqual([1, 0.5, 0.25]);
});

test("different scales do not make a correlation", async () => {
  const unrelated = (id, max) => [
    [id, "a b", "a", 0, max],
    [id, "a b", "a", max, max],
    [id, "a b", "a b", 0, max],
    [id, "a b", "a b", max, max],
  ];
  const results = await evaluated([...unrelated("1", 2), ...unrelated("2", 2), ...unrelated("3", 20)]);
  expect(results).toMatchObject({ maxScore: 2, mae: 1, resampled: "answers" });
  expect(results.pearson).toBeCloseTo(0, 12);
  expect(results.intervals.mae[1]).toBeGreaterThan(1);
});

test("the summary speaks of brackets only where it shows some", async () => {
  for (const answers of [4, 5]) {
    const { explanation, rows } = agreementSection(await evaluated(course.slice(0, answers)));
    expect([explanation.includes("In brackets"), rows[0][1].includes("[")]).toEqual([answers > 4, answers > 4]);
  }
});

describe("reliability", () => {
  const row = (confidence, mark) => ({
    question: "1",
    mark,
    grade: { score: 5, expected: 5, maxScore: 5, confidence, needsReview: confidence < 0.6 },
  });
  // A mark exactly a fifth of the scale away is no miss.
  const rows = Array.from({ length: 30 }, (_, i) => (i < 12 ? row(0.9, 4) : row(0.4, 3.5)));

  test("matches figures worked out by hand", () => {
    const { calibrationError, ...shares } = reliability(rows);
    expect(shares).toEqual({ missRate: 0.6, missRateSurestThird: 0, reviewShare: 0.6, missRateUnreviewed: 0 });
    expect(calibrationError).toBeCloseTo(0.4 * 0.1 + 0.6 * 0.4, 12);
  });

  test("the review curve takes the doubtful answers first", () => {
    const curve = reviewCurve(rows);
    expect(curve[0]).toEqual({ reviewed: 0, missRate: 0.6 });
    expect(curve.find(({ missRate }) => missRate === 0).reviewed).toBeCloseTo(0.6, 12);
  });
});

test("the report has its plots, and a student's markup stays text", async () => {
  const markup = "</text></svg><script>alert(1)</script> <img/src=x> &lt;b&gt;";
  const grader = wordGrader();
  const { rows, ...evaluation } = await evaluated([...course, [markup, markup, "<img/src=x> <script>", 0, 4, markup]], {
    by: "Class",
  });
  const results = {
    ...evaluation,
    table: markup,
    model: "words",
    strictness: "normal",
    examples: 0,
    warnings: [],
    notes: [],
  };
  const { document } = parseHTML(await reportPage(results, rows, await explainWorstMisses(grader, rows, {})));
  expect(document.querySelectorAll("script, img, link, [src], [href]")).toHaveLength(0);
  expect(document.querySelectorAll("figure svg")).toHaveLength(3);
  const [worst] = document.querySelectorAll("article");
  expect(worst.querySelector("dd").textContent).toBe(markup);
  expect(worst.querySelectorAll("svg rect")).toHaveLength(3 * 2);
  expect(worst.querySelector("svg").textContent).toContain("<script>");
});

test("a sample is drawn from all the tested answers, the same each time, and leaves the examples", () => {
  const trials = planTrials(read([HEADER, ...course]).questions, 1);
  const sample = sampleTrials(trials, 7);
  expect(sample.flatMap(({ tested }) => tested)).toHaveLength(7);
  expect(sample.length).toBeGreaterThan(3);
  expect(sample.every(({ examples }) => examples.length === 1)).toBe(true);
  expect(sampleTrials(trials, 7)).toEqual(sample);
  expect(sampleTrials(trials, 1000)).toEqual(trials);
});
