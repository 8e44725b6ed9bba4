import type { VNode } from "preact";
import type { AnswerTable } from "../../../shared/tables/answer-table.ts";
import { counted, quoted } from "../../../shared/tables/messages.ts";
import { LineField, TextField } from "../common/fields.tsx";
import { useFirstOf } from "../common/parts.tsx";
import { titleOf } from "../quizzes/names.ts";
import type { QuestionEdit } from "./kept-files.ts";
import { type Edits, editKey, questionsIn, referencesOf } from "./plan.ts";

export function QuestionList({
  table,
  edits,
  onEdit,
}: {
  table: AnswerTable;
  edits: Edits;
  onEdit(edits: Edits): void;
}): VNode {
  const [shown, more] = useFirstOf(questionsIn(table));
  return (
    <section class="card stack" aria-labelledby="questions-title">
      <h2 id="questions-title">Questions</h2>
      {shown.map((question) => {
        const { references, maxScore, answers } = question;
        const key = editKey(question);
        const change = (edit: QuestionEdit): void => onEdit({ ...edits, [key]: { ...edits[key], ...edit } });
        const sample = answers.find(({ answer }) => answer.trim());
        return (
          <fieldset key={key} class="question-edit">
            <legend dir="auto">{titleOf(question)}</legend>
            <small class="quiet">
              {counted(answers.length, "answer")}
              {sample && `, such as ${quoted(sample.answer)}`}{" "}
              {referencesOf(question, edits).length === 0 && <span class="tag doubtful">Needs a model answer</span>}
            </small>
            <TextField
              label="Model answer"
              hint={references.length > 1 ? `The file gives ${references.length - 1} more.` : undefined}
              value={edits[key]?.reference ?? references[0] ?? ""}
              onChange={(reference) => change({ reference })}
            />
            <LineField
              label="Out of"
              inputMode="decimal"
              value={edits[key]?.maxScore ?? String(maxScore)}
              onChange={(text) => change({ maxScore: text })}
            />
          </fieldset>
        );
      })}
      {more}
    </section>
  );
}
