import type { VNode } from "preact";
import { itemsOf } from "../../../shared/grader/rubric/scheme/items.ts";
import { counted, quoted } from "../../../shared/tables/messages.ts";
import type { TableQuestion } from "../../../shared/tables/table-question.ts";
import { LineField, TextField } from "../common/fields.tsx";
import { useFirstOf } from "../common/parts.tsx";
import { titleOf } from "../quizzes/names.ts";
import type { QuestionEdit, Upload } from "./kept-files.ts";
import { type Edits, editKey, editOf, isReady } from "./plan.ts";

interface Props {
  questions: readonly TableQuestion[];
  edits: Edits;
  refusals?: Upload["refusals"];
  onEdit(edits: Edits): void;
}

export function QuestionList({ questions, edits, refusals, onEdit }: Props): VNode {
  const [shown, more] = useFirstOf(questions);
  return (
    <>
      {shown.map((question) => {
        const { references, rubric, maxScore, answers } = question;
        const [key, edit] = [editKey(question), editOf(question, edits)];
        const change = (typed: QuestionEdit): void => onEdit({ ...edits, [key]: { ...edit, ...typed } });
        const sample = answers.find(({ answer }) => answer.trim());
        return (
          <fieldset key={key} class="ruled question-edit">
            <legend dir="auto">{titleOf(question)}</legend>
            <small class="quiet">
              {counted(answers.length, "answer")}
              {sample && `, such as ${quoted(sample.answer)}`}{" "}
              {!isReady(question, edits) && <span class="tag doubtful">Needs a model answer</span>}
              {rubric && <span class="tag settled">Rubric of {counted(itemsOf(rubric).length, "item")}</span>}
            </small>
            <TextField
              label="Model answer"
              hint={
                refusals?.[key] ?? (references.length > 1 ? `The file gives ${references.length - 1} more.` : undefined)
              }
              value={edit.reference ?? references[0] ?? ""}
              onChange={(reference) => change({ reference })}
            />
            <LineField
              label="Out of"
              inputMode="decimal"
              value={edit.maxScore ?? String(maxScore)}
              onChange={(text) => change({ maxScore: text })}
            />
          </fieldset>
        );
      })}
      {more}
    </>
  );
}
