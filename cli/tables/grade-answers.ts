import { availableParallelism } from "node:os";
import pMap from "p-map";
import { getOrMake } from "../../shared/collections.ts";
import { TaskError, UserError } from "../../shared/errors.ts";
import { Precedents } from "../../shared/grader/examples/precedents.ts";
import { CALLS_AT_ONCE } from "../../shared/grader/judge/remote/remote-judge.ts";
import { LIMITS } from "../../shared/grader/limits.ts";
import type { Example, Grade, Grader, Task } from "../../shared/grader/types.ts";
import { quoted } from "../../shared/tables/messages.ts";
import { type TableAnswer, type TableQuestion, taskOf } from "../../shared/tables/table-question.ts";
import type { Marking } from "../../shared/tables/writing/marked-rows.ts";

export type TaskSettings = Pick<Task, "strictness" | "reviewBelow" | "explain">;
export type MarkedAnswer = TableAnswer & { score: number };
type GradedMarking = Marking & Required<Pick<Marking, "grade">>;

export function isMarked(answer: TableAnswer): answer is MarkedAnswer {
  return answer.score !== undefined;
}

/** Grades one question's answers in the light of the marked ones, however many and however long. Each text is graded once. */
export function questionGrader(
  grader: Grader,
  question: TableQuestion,
  marked: readonly Example[],
  settings: TaskSettings,
): (answer: string) => Promise<Grade> {
  const fits = ({ answer }: Example): boolean => answer.length <= LIMITS.textCharacters;
  const own = question.examples ?? [];
  const precedents = new Precedents(
    { ...taskOf(question), ...settings, examples: own.filter(fits) },
    marked.filter(fits),
  );
  const overlong = new Map([...own, ...marked].flatMap((each) => (fits(each) ? [] : [[each.answer, each.score]])));

  const grade = async (answer: string): Promise<Grade> => {
    if (answer.length <= LIMITS.textCharacters) {
      const { task, settle } = precedents.for(answer);
      return settle(await grader.grade(task, answer));
    }
    const start = await grader.grade(precedents.task, answer.slice(0, LIMITS.textCharacters));
    const flags = [...new Set([...start.flags, "too_long" as const])];
    const score = overlong.get(answer);
    if (score === undefined) return { ...start, flags, needsReview: true };
    return { ...start, flags, score, expected: score, confidence: 1, needsReview: false };
  };

  const grades = new Map<string, Promise<Grade>>();
  return (answer) =>
    getOrMake(grades, answer, () => grade(answer)).catch((error) => {
      throw error instanceof TaskError ? new UserError(`question ${quoted(question.id)}: ${error.message}`) : error;
    });
}

/** Several at once, to keep both judges busy. The first goes alone, and encodes the examples for the rest. */
export async function gradeTogether(
  gradeOf: (answer: string) => Promise<Grade>,
  answers: readonly TableAnswer[],
  onAnswer?: () => void,
): Promise<Grade[]> {
  if (answers.length > 0) await gradeOf(answers[0].answer);
  const concurrency = 2 * availableParallelism() + CALLS_AT_ONCE;
  return pMap(answers, ({ answer }) => gradeOf(answer).finally(onAnswer), { concurrency });
}

/** A marked answer keeps its mark, and serves as an example for the rest unless it is for that student only. */
export async function gradeAnswers(
  grader: Grader,
  questions: readonly TableQuestion[],
  settings: TaskSettings,
  onAnswer?: () => void,
): Promise<GradedMarking[]> {
  const markings: GradedMarking[] = [];
  for (const question of questions) {
    const teaching = question.answers.filter(isMarked).filter(({ studentOnly }) => !studentOnly);
    const gradeOf = questionGrader(grader, question, teaching, settings);
    const grades = await gradeTogether(gradeOf, question.answers, onAnswer);
    for (const [at, answer] of question.answers.entries()) {
      const { score, confidence, needsReview, flags, feedback } = grades[at];
      // The teacher has seen what the grader cannot.
      const settled = isMarked(answer) && flags.includes("unseen") && { confidence: 1, needsReview: false };
      const grade = {
        score: answer.score ?? score,
        confidence,
        needsReview,
        flags,
        ...(feedback && { feedback }),
        ...settled,
      };
      markings.push({ question, answer, grade });
    }
  }
  return markings;
}
