import type { Answer } from "../../../shared/api/answers.ts";
import type { Question } from "../../../shared/api/questions.ts";
import type { AnswerTable } from "../../../shared/tables/answer-table.ts";
import type { TableAnswer } from "../../../shared/tables/table-question.ts";
import { type Marking, markedRows } from "../../../shared/tables/writing/marked-rows.ts";
import type { OutputCell } from "../../../shared/tables/writing/write-csv.ts";
import { idInFile } from "../quizzes/names.ts";
import type { Upload } from "../upload/kept-files.ts";
import { rowIdOf } from "../upload/plan.ts";

export interface StoredAnswers {
  question: Question;
  answers: Answer[];
}

const PLAIN_HEADER = ["student", "question_id", "question", "reference", "answer", "score", "max_score"];

/** The teacher's own table with the marks, if `upload` has a row for every answer; else a plain one. */
export function markedTable(stored: readonly StoredAnswers[], upload: Upload | undefined): OutputCell[][] {
  const { table, markings } = (upload && inOwnTable(stored, upload)) ?? inPlainTable(stored);
  return markedRows(table, markings, { totals: true, finalScores: true });
}

interface Placed {
  table: AnswerTable;
  markings: Marking[];
}

function markingOf(question: Question, { mark, grade }: Answer, place: TableAnswer): Marking {
  return {
    question,
    task: question,
    answer: { ...place, score: mark ?? undefined },
    grade: grade ? { ...grade, needsReview: grade.needsReview && mark === null } : undefined,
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
  const all = stored.flatMap(({ question, answers }) => answers.map((answer) => ({ question, answer })));
  const rows = all.map(({ question: { id, question = "", references, maxScore }, answer }, i) => ({
    number: i + 2,
    cells: [answer.student ?? "", idInFile(id), question, references[0], answer.answer, "", String(maxScore)],
  }));
  const columns = PLAIN_HEADER.map((name, index) => ({ name, header: name, index }));
  return {
    table: {
      name: "",
      header: PLAIN_HEADER,
      rows,
      questions: [],
      withoutReference: [],
      answerColumns: [],
      reading: { format: "csv", layout: "answer-table", columns, skipped: [], warnings: [] },
    },
    markings: all.map(({ question, answer }, row) =>
      markingOf(question, answer, { row, answer: answer.answer, student: answer.student ?? undefined }),
    ),
  };
}
