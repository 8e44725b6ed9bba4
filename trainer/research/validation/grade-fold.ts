import type { GradedRow } from "../../../cli/evaluation/statistics.ts";
import { needsWholeSteps } from "../../../cli/evaluation/trial.ts";
import { runtime } from "../../../node/runtime.ts";
import { loadGrader } from "../../../shared/grader/load-grader.ts";
import type { Grader, Task } from "../../../shared/grader/types.ts";
import { seededRandom, shuffled } from "../../../shared/random.ts";
import { taskOf } from "../../../shared/tables/table-question.ts";
import type { Split } from "../../data/splits.ts";
import type { MarkedQuestion } from "../../data/tables.ts";
import { exportFiles } from "../../export/export-files.ts";
import { type RecipeRun, trainRecipe } from "../../fit/train-recipe.ts";

/** One held-out answer. It holds none of the answer's words. */
export interface FoldRow {
  table: number;
  question: string;
  mark: number;
  cold: GradedRow["grade"];
  /** With the other four fifths of its question's answers as examples. */
  withExamples: GradedRow["grade"];
}

const FIFTHS = 5;

/** Trains on one side of a split, exports the model, and grades the other side through the pipeline that is served. */
export async function gradeFold({ training, heldOut }: Split, run: RecipeRun): Promise<FoldRow[]> {
  const { model, checkpoint } = await trainRecipe(training, run);
  const grader = await loadGrader(runtime, await exportFiles(model, checkpoint), { workLimitMs: Infinity });
  model.dispose();
  const rows: FoldRow[] = [];
  for (const question of heldOut) {
    const isWhole = needsWholeSteps(heldOut.filter(({ table }) => table === question.table));
    rows.push(
      ...(await gradeQuestion(grader, question, { ...taskOf(question), ...(isWhole && { step: 1 }) }, run.seed)),
    );
  }
  await grader.release();
  return rows;
}

async function gradeQuestion(grader: Grader, question: MarkedQuestion, task: Task, seed: number): Promise<FoldRow[]> {
  const answers = shuffled(question.answers, seededRandom(seed, question.answers[0].row));
  const grade = async (answer: string, examples: Task["examples"]): Promise<GradedRow["grade"]> => {
    const { score, expected, maxScore, confidence, needsReview } = await grader.grade({ ...task, examples }, answer);
    return { score, expected, maxScore, confidence, needsReview };
  };
  const rows: FoldRow[] = [];
  for (let fifth = 0; fifth < FIFTHS; fifth++) {
    const examples = answers.filter((_, index) => index % FIFTHS !== fifth);
    for (const { answer, score: mark } of answers.filter((each) => !examples.includes(each))) {
      const [cold, withExamples] = [await grade(answer, undefined), await grade(answer, examples)];
      rows.push({ table: question.table, question: question.id, mark, cold, withExamples });
    }
  }
  return rows;
}
