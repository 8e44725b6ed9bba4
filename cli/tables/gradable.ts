import { describeSkipped } from "../../node/read-table.ts";
import { TaskError, UserError } from "../../shared/errors.ts";
import type { Grader } from "../../shared/grader/types.ts";
import type { AnswerTable } from "../../shared/tables/answer-table.ts";
import { quoted } from "../../shared/tables/messages.ts";
import { type TableQuestion, taskOf } from "../../shared/tables/table-question.ts";

/** The questions that the grader takes. Each that it refuses gets a warning, or an error if none is left. */
export async function gradableQuestions(grader: Grader, { name, questions }: AnswerTable): Promise<TableQuestion[]> {
  const faults = new Map<TableQuestion, string>();
  for (const question of questions) {
    try {
      await grader.gradeBatch({ ...taskOf(question), examples: undefined }, []);
    } catch (error) {
      if (!(error instanceof TaskError)) throw error;
      faults.set(question, error.message);
    }
  }
  if (faults.size === questions.length)
    throw new UserError(`${name}: question ${quoted(questions[0].id)}: ${faults.get(questions[0])}`);
  for (const [question, fault] of faults)
    console.error(`warning: ${name}: ${describeSkipped({ ...question, reason: fault.replace(/\.$/, "") })}`);
  return questions.filter((question) => !faults.has(question));
}
