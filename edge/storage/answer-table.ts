import type { ExportQuery } from "../../shared/api/answers.ts";
import { type OutputCell, writeCsv } from "../../shared/tables/writing/write-csv.ts";
import { notFound } from "../http/problems.ts";
import { type AnswerRow, SELECT_ANSWERS, toAnswer } from "./answer-rows.ts";
import { type QuestionRow, type StoredQuestion, toStoredQuestion } from "./questions.ts";

/** Large, since a request may make only so many queries; small enough for memory if every answer is the longest. */
const ROWS_A_QUERY = 1000;
/** Each line repeats its question's references, so lines are written a few at a time. */
const ROWS_A_PIECE = 25;
const CHOSEN = "(?1 IS NULL OR q.id = ?1) AND (?2 IS NULL OR q.quiz = ?2)";

/** The chosen answers as an answer table, in pieces of CSV. `score` holds teachers' marks only. */
export async function openAnswerTable(
  db: D1Database,
  { question, quiz }: ExportQuery,
): Promise<AsyncGenerator<string>> {
  const choice = [question ?? null, quiz ?? null];
  const { results } = await db
    .prepare(`SELECT * FROM questions q WHERE ${CHOSEN}`)
    .bind(...choice)
    .all<QuestionRow>();
  if (results.length === 0 && question) throw notFound(quiz ? "question in that quiz" : "question", question);
  if (results.length === 0 && quiz) throw notFound("quiz", quiz);
  return writeTable(db, choice, new Map(results.map((row) => [row.id, toStoredQuestion(row)])));
}

async function* writeTable(
  db: D1Database,
  choice: (string | null)[],
  questions: Map<string, StoredQuestion>,
): AsyncGenerator<string> {
  const referenceCount = [...questions.values()].reduce(
    (most, each) => Math.max(most, each.settings.references.length),
    1,
  );
  const references = Array.from({ length: referenceCount }, (_, i) => (i === 0 ? "reference" : `reference_${i + 1}`));
  const header = [
    ...["question_id", "question", ...references, "key_points", "step", "max_score", "quiz"],
    ...["student", "attempt", "answer_id", "row_id", "received_at", "answer", "score", "status"],
    ...["auto_score", "confidence", "needs_review", "flags", "model", "question_version"],
  ];
  // Without the byte-order mark, Excel misreads anything beyond ASCII.
  yield `\ufeff${writeCsv([header])}`;

  const query = db.prepare(
    `${SELECT_ANSWERS} WHERE ${CHOSEN} AND a.number > ?3 ORDER BY a.number LIMIT ${ROWS_A_QUERY}`,
  );
  for (let after = 0; ; ) {
    const { results } = await query.bind(...choice, after).all<AnswerRow>();
    for (let at = 0; at < results.length; at += ROWS_A_PIECE) {
      const lines = results.slice(at, at + ROWS_A_PIECE).flatMap((row) => {
        // A question made since the export began is left for the next one.
        const question = questions.get(row.question_id);
        return question ? [[...questionCells(question, referenceCount), ...answerCells(row, question)]] : [];
      });
      yield writeCsv(lines);
    }
    if (results.length < ROWS_A_QUERY) return;
    after = results[ROWS_A_QUERY - 1].number;
  }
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

function answerCells(row: AnswerRow, { settings }: StoredQuestion): OutputCell[] {
  const { student, attempt, id, rowId, receivedAt, answer, mark, status, grade } = toAnswer({
    ...row,
    max_score: settings.maxScore,
  });
  return [
    ...[student, attempt, id, rowId, receivedAt, answer, mark, status],
    ...[grade?.score, grade?.confidence, grade?.needsReview ?? true, grade?.flags.join(" ")],
    ...[grade?.model, grade?.questionVersion],
  ];
}
