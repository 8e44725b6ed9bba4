import type { Answer } from "../../../shared/api/answers.ts";
import type { Question } from "../../../shared/api/questions.ts";
import { roundTo } from "../../../shared/numbers.ts";
import { shortId } from "../../../shared/question-ids.ts";
import type { AnswerTable } from "../../../shared/tables/answer-table.ts";
import type { TableAnswer } from "../../../shared/tables/table-question.ts";
import { type Marking, markedRows } from "../../../shared/tables/writing/marked-rows.ts";
import type { OutputCell } from "../../../shared/tables/writing/write-csv.ts";
import type { Upload } from "../upload/kept-files.ts";
import { rowIdOf } from "../upload/plan.ts";

export interface StoredAnswers {
  question: Question;
  answers: Answer[];
}

const PLAIN_HEADER = ["student", "question_id", "question", "reference", "answer", "score", "max_score"];
/** Added only where some answer needs them. */
const PLAIN_EXTRAS: { name: string; cellOf(row: { question: Question; answer: Answer }): unknown }[] = [
  { name: "student_name", cellOf: ({ answer }) => answer.studentName !== answer.student && answer.studentName },
  { name: "pooled", cellOf: ({ question }) => question.pooled },
];

/** The teacher's own table with the marks, if `upload` has a row for every answer; else a plain one. */
export function markedTable(stored: readonly StoredAnswers[], upload: Upload | undefined): OutputCell[][] {
  const { table, markings } = (upload && inOwnTable(stored, upload)) ?? inPlainTable(stored);
  return markedRows(table, markings, {
    totals: true,
    finalScores: true,
    questions: stored.map(({ question }) => question),
  });
}

interface Placed {
  table: AnswerTable;
  markings: Marking[];
}

/** Marks are rounded as on the screen: after a change of scale, 2 of 3 is 6.667 of 10. */
function markingOf(question: Question, answer: Answer, place: TableAnswer): Marking {
  const { mark, grade, studentOnly, items, comment, feedback } = answer;
  const rounded = (score: number): number =>
    score === place.score ? score : Math.min(question.maxScore, roundTo(score, 3));
  return {
    question,
    task: question,
    feedback,
    answer: { ...place, score: mark === null ? undefined : rounded(mark), studentOnly, items, comment },
    grade: grade
      ? { ...grade, score: rounded(grade.score), needsReview: grade.needsReview && mark === null, feedback: undefined }
      : undefined,
  };
}

function inOwnTable(stored: readonly StoredAnswers[], { table, questions }: Upload): Placed | undefined {
  const markings: Marking[] = [];
  for (const { question, answers } of stored) {
    const places = new Map(
      questions.find(({ id }) => id === question.id)?.answers.map((place) => [rowIdOf(place), place]),
    );
    for (const answer of answers) {
      const place = places.get(answer.rowId ?? "");
      if (!place) return undefined;
      markings.push(markingOf(question, answer, place));
    }
  }
  return { table, markings };
}

function inPlainTable(stored: readonly StoredAnswers[]): Placed {
  // In the order of attempts, so that the last row is the one that counts when the file is read again.
  const all = stored.flatMap(({ question, answers }) =>
    answers.toSorted((a, b) => a.attempt - b.attempt).map((answer) => ({ question, answer })),
  );
  // Where students answer for themselves, an attempt is a go at the question, and not at the whole quiz.
  const answeredLive = new Set(all.flatMap(({ question, answer }) => (answer.rowId === null ? question : [])));
  const extras = PLAIN_EXTRAS.filter(({ cellOf }) => all.some(cellOf));
  const header = [...PLAIN_HEADER, ...extras.map(({ name }) => name)];
  const rows = all.map(({ question, answer }, i) => ({
    number: i + 2,
    cells: [
      ...[answer.student ?? "", shortId(question.id), question.question ?? "", question.references[0] ?? ""],
      ...[answer.answer, "", String(question.maxScore)],
      ...extras.map(({ cellOf }) => String(cellOf({ question, answer }) || "")),
    ],
  }));
  const columns = header.map((name, index) => ({ name, header: name, index }));
  return {
    table: {
      name: "",
      header,
      rows,
      questions: [],
      withoutReference: [],
      answerColumns: [],
      reading: { format: "csv", layout: "answer-table", columns, skipped: [], warnings: [] },
    },
    markings: all.map(({ question, answer }, row) =>
      markingOf(question, answer, {
        row,
        answer: answer.answer,
        student: answer.student ?? undefined,
        attempt: answeredLive.has(question) ? undefined : answer.attempt,
      }),
    ),
  };
}
