import type { VNode } from "preact";
import type { Question } from "../../../shared/api/questions.ts";
import { ChoiceField, type Choices } from "../common/fields.tsx";
import { Warning } from "../common/parts.tsx";
import { type QuestionForm, scaleOf } from "../common/question-form.ts";
import { markText } from "../common/wording.ts";
import { type EntryForm, entriesOf, itemsIn, mostTyped } from "./rubric-form.ts";

const FEEDBACK_CHOICES: Choices = [
  ["never", "Never"],
  ["immediately", "As soon as it is graded"],
  ["marked", "Once you have marked the answer"],
  ["closed", "Once the question is closed"],
];

interface Props {
  /** As it is stored. */
  question: Question;
  form: QuestionForm;
}

export function FeedbackTiming({
  question,
  form,
  onChange,
}: Props & { onChange(change: Partial<QuestionForm>): void }): VNode | null {
  const mayHaveFeedback = form.rubric?.length || question.counts.marked > 0 || question.access !== "closed";
  if (!mayHaveFeedback && !question.showFeedback) return null;
  return (
    <ChoiceField
      label="Students see feedback"
      hint="On a quiz's own site, and in the file for Moodle. Your other downloads always have it."
      choices={FEEDBACK_CHOICES}
      value={form.showFeedback ?? "never"}
      onChange={(when) => onChange({ showFeedback: when as QuestionForm["showFeedback"] })}
    />
  );
}

/** What saving the rubric will do to the question's worth, and to the marks that are given. */
export function RubricEffects({ question, form }: Props): VNode {
  const [before, after] = [entriesOf(question.rubric), form.rubric ?? []];
  const [oldIds, newIds] = [before, after].map((entries) => itemsIn(entries).map(({ id }) => id));
  const worthOf = (entries: EntryForm[]): string =>
    JSON.stringify(entries.map(({ any, items }) => [any, items.map(({ id, points }) => [id, points])]));
  const maxScore = scaleOf(form);
  const isRescaled = after.length > 0 && maxScore > 0 && maxScore !== question.maxScore;
  const mayBeTicked = question.counts.marked > 0 && before.length > 0;
  const keepsTicks = mayBeTicked && oldIds.some((id) => newIds.includes(id));
  const isReworded = itemsIn(after).some(({ id, text }) =>
    itemsIn(before).some((item) => item.id === id && item.text !== text),
  );
  const effects = [
    isRescaled && `The question will be out of ${markText(maxScore)}, not ${markText(question.maxScore)}.`,
    after.length > 0 &&
      maxScore > mostTyped(after) &&
      `The items earn ${markText(mostTyped(after))} at most, so nobody can get full marks by them.`,
    keepsTicks && worthOf(before) !== worthOf(after) && "Marks that you gave by ticks follow the new points.",
    keepsTicks &&
      newIds.some((id) => !oldIds.includes(id)) &&
      "Answers that you have ticked will count as lacking a new item, until you open them and tick it.",
    keepsTicks && isReworded && "A reworded item keeps its ticks. For another idea, remove it and add a new one.",
    mayBeTicked && !keepsTicks && "No item of the saved rubric is left, so your ticks will go. Their marks stay.",
    isRescaled && question.counts.marked > 0 && "A mark that you typed keeps its share of full marks.",
  ].filter(Boolean);
  return <Warning text={effects.join(" ")} />;
}
