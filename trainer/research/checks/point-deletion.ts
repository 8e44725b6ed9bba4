import type { Grader } from "../../../shared/grader/types.ts";

/** Each point as the teacher wants it, and as a full answer gives it. */
export interface MultiPointQuestion {
  question: string;
  points: { wanted: string; given: string }[];
}

export interface DeletionTally {
  deletions: number;
  /** Deletions after which that point, and no other, is missing. */
  exact: number;
  /** Deletions after which that point still counts as covered. */
  overlooked: number;
}

/** Takes each point in turn out of a full answer, and sees what the explanation then misses. */
export async function deleteEachPoint(
  grader: Grader,
  questions: readonly MultiPointQuestion[],
): Promise<DeletionTally> {
  const tally = { deletions: 0, exact: 0, overlooked: 0 };
  for (const { question, points } of questions) {
    const keyPoints = points.map(({ wanted }) => wanted);
    const answers = points.map((deleted) =>
      points.flatMap((point) => (point === deleted ? [] : [`${point.given}.`])).join(" "),
    );
    const task = { question, references: [`${keyPoints.join(". ")}.`], keyPoints, explain: true };
    (await grader.gradeBatch(task, answers)).forEach(({ points: judged = [] }, deleted) => {
      tally.deletions++;
      if (judged.every(({ status }, i) => (status === "missing") === (i === deleted))) tally.exact++;
      if (judged[deleted].status === "covered") tally.overlooked++;
    });
  }
  return tally;
}
