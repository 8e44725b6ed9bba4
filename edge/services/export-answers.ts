import type { ExportQuery } from "../../shared/api/answers.ts";
import { writeRubric } from "../../shared/grader/rubric/scheme/plain-form.ts";
import { FINAL_FEEDBACK } from "../../shared/tables/writing/added-columns.ts";
import { type OutputCell, writeCsv } from "../../shared/tables/writing/write-csv.ts";
import { logFailure } from "../log.ts";
import { type AnswerRow, toAnswer } from "../storage/answer-rows.ts";
import type { Course } from "../storage/course.ts";
import { NotFoundError } from "../storage/errors.ts";
import { answersInPages } from "../storage/export.ts";
import { findQuestions, type StoredQuestion } from "../storage/questions.ts";

/** Each line repeats its question's references, so lines are written a few at a time. */
const ROWS_A_PIECE = 25;
/** The status has been sent by then. The open quotation mark tells a program, and the words a person. */
const CUT_SHORT = '"EXPORT FAILED. Rows are missing from this file, so export it again.\n';

export interface AnswerExport {
  rows: number;
  /** Throws after a last piece that says so, unless it has given that many rows. */
  pieces: AsyncGenerator<string>;
}

/** The chosen answers as an answer table, in pieces of CSV. `score` holds teachers' marks only. */
export async function openAnswerTable(course: Course, choice: ExportQuery): Promise<AnswerExport> {
  const { question, quiz } = choice;
  const questions = await findQuestions(course, choice);
  if (questions.length === 0 && question)
    throw new NotFoundError(quiz ? "question in that quiz" : "question", question);
  if (questions.length === 0 && quiz) throw new NotFoundError("quiz", quiz);
  const { count, pages } = await answersInPages(course.db, questions);
  async function* pieces(): AsyncGenerator<string> {
    try {
      const written = yield* writeTable(pages, new Map(questions.map((each) => [each.key, each])));
      if (written !== count) throw new Error("Answers were deleted or moved during the export.");
    } catch (error) {
      logFailure("Exporting", error);
      yield CUT_SHORT;
      throw new Error("The export was cut short.");
    }
  }
  return { rows: count, pieces: pieces() };
}

/** Returns how many answers it wrote. */
async function* writeTable(
  pages: AsyncIterable<AnswerRow[]>,
  questions: Map<string, StoredQuestion>,
): AsyncGenerator<string, number> {
  const referenceCount = [...questions.values()].reduce(
    (most, each) => Math.max(most, each.settings.references.length),
    1,
  );
  const references = Array.from({ length: referenceCount }, (_, i) => (i === 0 ? "reference" : `reference_${i + 1}`));
  const header = [
    ...["question_id", "question", ...references, "key_points", "step", "max_score", "quiz"],
    ...["student", "attempt", "answer_id", "row_id", "received_at", "answer", "score", "status"],
    ...["auto_score", "confidence", "needs_review", "flags", "model", "question_version"],
    ...["student_name", "student_only", "pooled", "rubric", "ticked_items", FINAL_FEEDBACK],
  ];
  // Without the byte-order mark, Excel misreads anything beyond ASCII.
  yield `\ufeff${writeCsv([header])}`;

  const rubrics = new Map(
    [...questions].map(([id, { settings }]) => [id, settings.rubric && writeRubric(settings.rubric)]),
  );
  let written = 0;
  for await (const results of pages) {
    for (let at = 0; at < results.length; at += ROWS_A_PIECE) {
      const lines = results.slice(at, at + ROWS_A_PIECE).flatMap((row) => {
        const question = questions.get(row.question_id);
        return question
          ? [[...questionCells(question, referenceCount), ...answerCells(row, question, rubrics.get(question.key))]]
          : [];
      });
      written += lines.length;
      yield writeCsv(lines);
    }
  }
  return written;
}

function questionCells({ id, settings }: StoredQuestion, referenceCount: number): OutputCell[] {
  const { question, references, keyPoints, step, maxScore, quiz } = settings;
  const pointLines = keyPoints?.map((point) => point.replace(/[\r\n]+/g, " ")).join("\n");
  return [
    id,
    question,
    ...Array.from({ length: referenceCount }, (_, i) => references[i]),
    pointLines,
    step,
    maxScore,
    quiz,
  ];
}

function answerCells(row: AnswerRow, { settings }: StoredQuestion, rubric: string | undefined): OutputCell[] {
  const stored = toAnswer({ ...row, max_score: settings.maxScore }, settings.rubric);
  const { student, attempt, id, rowId, receivedAt, answer, mark, status, grade, studentName, studentOnly } = stored;
  return [
    ...[student, attempt, id, rowId, receivedAt, answer, mark, status],
    ...[grade?.score, grade?.confidence, grade?.needsReview ?? true, grade?.flags.join(" ")],
    ...[grade?.model, grade?.questionVersion],
    ...[studentName, studentOnly || undefined, settings.pooled, rubric, row.ticks, stored.feedback?.join("\n")],
  ];
}
