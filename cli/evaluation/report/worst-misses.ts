import type { Grader } from "../../../shared/grader/types.ts";
import { questionGrader, type TaskSettings } from "../../tables/grade-answers.ts";
import type { ScaledRow } from "../evaluation.ts";
import { isMiss } from "../statistics.ts";
import type { Outcome } from "../trial.ts";

const SHOWN = 8;
const PER_QUESTION = 2;

/** The largest misses, the surest first among equals, graded again for their transport plans. */
export async function explainWorstMisses(
  grader: Grader,
  rows: readonly ScaledRow[],
  settings: TaskSettings,
): Promise<Outcome[]> {
  const error = ({ mark, grade }: ScaledRow): number => Math.abs(grade.score - mark);
  const misses = rows.filter(isMiss).sort((a, b) => error(b) - error(a) || b.grade.confidence - a.grade.confidence);
  const worst: Outcome[] = [];
  for (const { trial, answer } of misses.map(({ outcome }) => outcome)) {
    if (worst.length === SHOWN) break;
    const shown = worst.filter((other) => other.trial === trial);
    if (shown.length === PER_QUESTION || shown.some((other) => other.answer.answer === answer.answer)) continue;
    const gradeOf = questionGrader(grader, trial.question, trial.examples, { ...settings, explain: true });
    worst.push({ trial, answer, grade: await gradeOf(answer.answer) });
  }
  return worst;
}
