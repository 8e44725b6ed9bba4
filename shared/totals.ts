import { sum } from "./numbers.ts";

export interface TotalledQuestion {
  id: string;
  maxScore: number;
  /** Only some students were given it, as when it is drawn from a pool. */
  pooled?: boolean;
}

export interface TotalledAnswer {
  questionId: string;
  /** The teacher's mark, else the grader's. */
  score: number;
  isPending: boolean;
  attempt?: number;
  /** Whether `attempt` numbers a go at the whole quiz, as a file's does. Else it counts goes at this question. */
  isAttemptAtQuiz: boolean;
}

export interface StudentTotal {
  score: number;
  provisionalScore: number;
  maxScore: number;
  answered: number;
  pending: number;
}

/**
 * One student's total, for the service, the page and `grade` alike. A question that was not answered counts as 0, and a
 * pooled one that was not given is left out.
 */
export function totalOf(questions: readonly TotalledQuestion[], answers: readonly TotalledAnswer[]): StudentTotal {
  const counted = countedAnswers(questions, answers);
  const answered = new Set(counted.map(({ questionId }) => questionId));
  const given = questions.filter(({ id, pooled }) => !pooled || answered.has(id));
  const settled = counted.filter(({ isPending }) => !isPending);
  return {
    score: tidySum(settled.map(({ score }) => score)),
    provisionalScore: tidySum(counted.map(({ score }) => score)),
    maxScore: tidySum(given.map(({ maxScore }) => maxScore)),
    answered: counted.length,
    pending: counted.length - settled.length,
  };
}

/** Those of one student's answers that count: at each question the highest attempt, and of equals the later. */
export function countedAnswers<Answer extends TotalledAnswer>(
  questions: readonly TotalledQuestion[],
  answers: readonly Answer[],
): Answer[] {
  const inOrder = answers.toSorted((a, b) => (a.attempt ?? 0) - (b.attempt ?? 0));
  const last = new Map(inOrder.map((answer) => [answer.questionId, answer]));
  const lastAtQuiz = inOrder.findLast(({ isAttemptAtQuiz }) => isAttemptAtQuiz)?.attempt;
  return questions.flatMap(({ id, pooled }) => {
    const answer = last.get(id);
    // Each attempt at a quiz draws its own questions from the pool.
    return answer && (!pooled || !answer.isAttemptAtQuiz || answer.attempt === lastAtQuiz) ? [answer] : [];
  });
}

function tidySum(values: number[]): number {
  return Number(sum(values).toPrecision(12));
}
