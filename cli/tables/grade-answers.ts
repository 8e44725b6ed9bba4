import { availableParallelism } from "node:os";
import pMap from "p-map";
import { groupBy } from "../../shared/collections.ts";
import { TaskError, UserError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/grader/limits.ts";
import { prepareText } from "../../shared/grader/read/prepare.ts";
import type { Example, Grade, Grader, Task } from "../../shared/grader/types.ts";
import { seededRandom, shuffled } from "../../shared/random.ts";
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
  const all = [...marked, ...(question.examples ?? [])].map(({ answer, score }) => ({ answer, score }));
  const usable = all.filter(({ answer }) => answer.length <= LIMITS.textCharacters);
  const task: Task = { ...taskOf(question), ...settings, examples: atMostTheLimit(usable) };
  // An answer equal to an example gets its mark, even where that example did not fit into the task.
  const equals = groupBy(usable.length > LIMITS.examples ? usable : [], ({ answer }) => prepareText(answer).key);
  const overlong = new Map(
    all.flatMap(({ answer, score }) => (answer.length > LIMITS.textCharacters ? [[answer, score]] : [])),
  );

  const grade = async (answer: string): Promise<Grade> => {
    if (answer.length <= LIMITS.textCharacters) {
      const examples = equals.size ? equals.get(prepareText(answer).key) : undefined;
      return grader.grade(examples ? { ...task, examples: atMostTheLimit(examples) } : task, answer);
    }
    const start = await grader.grade(task, answer.slice(0, LIMITS.textCharacters));
    const flags = [...new Set([...start.flags, "too_long" as const])];
    const score = overlong.get(answer);
    if (score === undefined) return { ...start, flags, needsReview: true };
    return { ...start, flags, score, expected: score, confidence: 1, needsReview: false };
  };

  const grades = new Map<string, Promise<Grade>>();
  return async (answer) => {
    try {
      const result = grades.get(answer) ?? grade(answer);
      grades.set(answer, result);
      return await result;
    } catch (error) {
      throw error instanceof TaskError ? new UserError(`question ${quoted(question.id)}: ${error.message}`) : error;
    }
  };
}

function atMostTheLimit(examples: Example[]): Example[] {
  return examples.length <= LIMITS.examples ? examples : shuffled(examples, seededRandom(1)).slice(0, LIMITS.examples);
}

/** Several at once, to keep the judge busy on every core. The first goes alone, and encodes the examples for the rest. */
export async function gradeTogether(
  gradeOf: (answer: string) => Promise<Grade>,
  answers: readonly TableAnswer[],
  onAnswer?: () => void,
): Promise<Grade[]> {
  if (answers.length > 0) await gradeOf(answers[0].answer);
  return pMap(answers, ({ answer }) => gradeOf(answer).finally(onAnswer), { concurrency: 2 * availableParallelism() });
}

/** A marked answer keeps its mark, and serves as an example for the rest. */
export async function gradeAnswers(
  grader: Grader,
  questions: readonly TableQuestion[],
  settings: TaskSettings,
  onAnswer?: () => void,
): Promise<GradedMarking[]> {
  const markings: GradedMarking[] = [];
  for (const question of questions) {
    const gradeOf = questionGrader(grader, question, question.answers.filter(isMarked), settings);
    const grades = await gradeTogether(gradeOf, question.answers, onAnswer);
    for (const [at, answer] of question.answers.entries()) {
      const { score, confidence, needsReview, flags } = grades[at];
      // The teacher has seen what the grader cannot.
      const settled = isMarked(answer) && flags.includes("unseen") && { confidence: 1, needsReview: false };
      const grade = { score: answer.score ?? score, confidence, needsReview, flags, ...settled };
      markings.push({ question, answer, grade });
    }
  }
  return markings;
}
