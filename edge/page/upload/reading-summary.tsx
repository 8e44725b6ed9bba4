import type { VNode } from "preact";
import { LIMITS } from "../../../shared/grader/limits.ts";
import { type AnswerTable, LAYOUT_NAMES } from "../../../shared/tables/answer-table.ts";
import { counted, quoted, rowsWarning, shortened } from "../../../shared/tables/messages.ts";
import { Scrolling, Warning } from "../common/parts.tsx";
import { titleOf } from "../quizzes/names.ts";
import { isOverlong, questionsIn } from "./plan.ts";
import { COLUMN_LABELS } from "./reading-choices.tsx";

const ROWS_SHOWN = 4;
const COLUMNS_SHOWN = 40;
const CELL_CHARACTERS = 70;

export function ReadingSummary({ table }: { table: AnswerTable }): VNode {
  const { layout, sheet, skipped, warnings } = table.reading;
  const questions = questionsIn(table);
  const answers = questions.flatMap((question) => question.answers);
  const students = new Set(answers.flatMap(({ student }) => student ?? [])).size;
  const marked = answers.filter(({ score }) => score !== undefined).length;
  const notes = [
    ...warnings,
    ...skipped.map((question) => `${quoted(titleOf(question))} is skipped: ${question.reason}.`),
    ...rowsWarning(
      `Only the first ${LIMITS.textCharacters.toLocaleString("en")} characters are sent, so read the whole answer in your file`,
      answers.filter(isOverlong).map(({ row }) => table.rows[row]),
    ),
    ...(students || table.answerColumns.length ? [] : ["No column names the students, so there will be no totals."]),
  ];
  return (
    <>
      <p role="status">
        <strong>
          {counted(answers.length, "answer")} to {counted(questions.length, "question")}
          {students > 0 && ` from ${counted(students, "student")}`}.
        </strong>{" "}
        {marked > 0 &&
          `You have marked ${marked.toLocaleString("en")} already, and the grader learns from your marks. `}
        <span class="quiet">
          Read as {LAYOUT_NAMES[layout]}
          {sheet && `, from the sheet ${quoted(sheet)}`}.
        </span>
      </p>
      <FirstRows table={table} />
      <Warning text={notes} />
    </>
  );
}

function FirstRows({ table: { header, rows, reading } }: { table: AnswerTable }): VNode {
  const labels = new Map(
    reading.columns.map(({ index, name }) => [index, COLUMN_LABELS.get(name.replace(/_\d+$/, ""))]),
  );
  const indexes = [...header.keys()].slice(0, COLUMNS_SHOWN);
  return (
    <Scrolling label="The first rows">
      <table class="rows">
        <thead>
          <tr>
            {indexes.map((i) => (
              <th key={i} scope="col">
                <span class={labels.get(i) ? "tag settled" : "tag"}>{labels.get(i) ?? "Kept as it is"}</span>
                {shortened(header[i], CELL_CHARACTERS)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, ROWS_SHOWN).map(({ number, cells }) => (
            <tr key={number}>
              {indexes.map((i) => (
                <td key={i} dir="auto">
                  {shortened(cells[i] ?? "", CELL_CHARACTERS)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scrolling>
  );
}
