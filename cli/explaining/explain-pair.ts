import { writeWholeFile } from "../../node/storage/whole-files.ts";
import { TaskError, UserError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/grader/limits.ts";
import type { Task } from "../../shared/grader/types.ts";
import { openGrader } from "../models/open-grader.ts";
import { checkOutputPath } from "../tables/output.ts";
import { heatMap } from "./heat-map.ts";
import { wordPairs } from "./word-pairs.ts";

/** The grade of one answer and its words' partners, as text. With `svg`, it also writes the heat map there. */
export async function explainPair(
  task: Task,
  answer: string,
  { model, svg }: { model?: string; svg?: string },
): Promise<string> {
  if ([answer, task.question ?? "", ...task.references].some(({ length }) => length > LIMITS.textCharacters)) {
    throw new UserError(`A text may have at most ${LIMITS.textCharacters} characters. Shorten it.`);
  }
  if (svg !== undefined) await checkOutputPath(svg, [".svg"], []);
  const { grader } = await openGrader(model);
  const grade = await grader.grade({ ...task, explain: true }, answer).catch((error) => {
    if (!(error instanceof TaskError && error.field === "explain")) throw error;
    throw new UserError(`${grader.model} aligns no words. Name a --model with a transport or alignment pooling.`);
  });
  const { alignment, score, maxScore, confidence, flags } = grade;
  if (!alignment?.answer.length) throw new UserError("The answer has no words to align. Give one with --answer.");
  const caption = `${score} of ${maxScore} from ${grade.model}, confidence ${confidence}${flags.map((flag) => `, ${flag}`).join("")}`;
  if (svg !== undefined) await writeWholeFile(svg, heatMap(alignment, caption));
  return `${caption}\n\n${wordPairs(alignment)}`;
}
