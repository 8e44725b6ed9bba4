import { defaultStep } from "../../shared/grader/limits.ts";
import type { Grade, Grader } from "../../shared/grader/types.ts";
import { seededRandom, shuffled } from "../../shared/random.ts";
import type { TableQuestion } from "../../shared/tables/table-question.ts";
import {
  gradeTogether,
  isMarked,
  type MarkedAnswer,
  questionGrader,
  type TaskSettings,
} from "../tables/grade-answers.ts";

/** A question's marked answers, parted into those that the grader is shown and those on which it is tested. */
export interface Trial {
  question: TableQuestion & { step: number };
  examples: MarkedAnswer[];
  tested: MarkedAnswer[];
}

/** A teacher who gives only whole marks, and states no step, would not be given halves. */
export function needsWholeSteps(questions: readonly TableQuestion[]): boolean {
  const areWhole = questions.every(
    ({ answers, maxScore }) => maxScore >= 1 && answers.every(({ score = 0 }) => Number.isInteger(score)),
  );
  return areWhole && questions.every(({ step }) => step === undefined);
}

/** Leaves out the questions that would have nothing left to test. */
export function planTrials(questions: readonly TableQuestion[], exampleCount: number): Trial[] {
  const isWhole = needsWholeSteps(questions);
  const trials = questions.map((question, index) => {
    const marked = question.answers.filter(isMarked);
    const examples = new Set(shuffled(marked, seededRandom(1, index)).slice(0, exampleCount));
    const step = question.step ?? (isWhole ? 1 : Math.min(question.maxScore, defaultStep(question.maxScore)));
    return {
      question: { ...question, step },
      examples: [...examples],
      tested: marked.filter((answer) => !examples.has(answer)),
    };
  });
  return trials.filter(({ tested }) => tested.length);
}

/** The same trials with only so many tested answers in all, drawn at random. The draw is the same in every run. */
export function sampleTrials(trials: readonly Trial[], count = Infinity): Trial[] {
  const all = trials.flatMap(({ tested }) => tested);
  const drawn = new Set(shuffled(all, seededRandom(1)).slice(0, count));
  return trials
    .map((trial) => ({ ...trial, tested: trial.tested.filter((answer) => drawn.has(answer)) }))
    .filter(({ tested }) => tested.length);
}

export interface Outcome {
  trial: Trial;
  answer: MarkedAnswer;
  grade: Grade;
}

export async function runTrials(
  grader: Grader,
  trials: readonly Trial[],
  settings: TaskSettings,
  onAnswer?: () => void,
): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const trial of trials) {
    const gradeOf = questionGrader(grader, trial.question, trial.examples, settings);
    const grades = await gradeTogether(gradeOf, trial.tested, onAnswer);
    for (const [at, answer] of trial.tested.entries()) outcomes.push({ trial, answer, grade: grades[at] });
  }
  return outcomes;
}
