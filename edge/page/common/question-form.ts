import type { QuestionSettings } from "../../../shared/api/questions.ts";
import { UserError } from "../../../shared/errors.ts";
import { LIMITS } from "../../../shared/grader/limits.ts";
import { mostPoints } from "../../../shared/grader/rubric/scheme/items.ts";
import type { Strictness } from "../../../shared/grader/types.ts";
import { type EntryForm, entriesOf, mostTyped, rubricOf } from "../rubric/rubric-form.ts";
import { typedNumber } from "./wording.ts";

type Fields = Pick<
  QuestionSettings,
  "question" | "references" | "keyPoints" | "maxScore" | "step" | "strictness" | "rubric" | "showFeedback"
>;

/** A question's fields as they are being typed. */
export interface QuestionForm {
  question: string;
  references: string[];
  keyPoints: string;
  /** With a rubric, empty for the most that it can earn. */
  maxScore: string;
  step: string;
  strictness: Strictness;
  rubric?: EntryForm[];
  showFeedback?: QuestionSettings["showFeedback"];
}

export function formOf({
  question = "",
  references,
  keyPoints = [],
  maxScore,
  step,
  strictness,
  rubric,
  showFeedback = "never",
}: Fields): QuestionForm {
  return {
    question,
    references: references.length > 0 ? references : [""],
    keyPoints: keyPoints.join("\n"),
    maxScore: rubric && maxScore === mostPoints(rubric) ? "" : String(maxScore),
    step: String(step ?? ""),
    strictness: strictness ?? "normal",
    rubric: entriesOf(rubric),
    showFeedback,
  };
}

/** What the question is out of, or NaN while that is mistyped. */
export function scaleOf({ maxScore, rubric }: QuestionForm): number {
  return rubric?.length && !maxScore.trim() ? mostTyped(rubric) : typedNumber(maxScore);
}

/** Not `??` or `--`, which may be the answer to a question about code. */
export function isPlaceholder(reference: string): boolean {
  return /^([?._-]{3,}|…+)$/.test(reference.replace(/\s/g, ""));
}

/** Throws a `UserError` in the form's own words, where the service's would name its fields as a program does. */
export function fieldsOf(form: QuestionForm): Fields {
  const references = form.references.filter((text) => text.trim());
  const keyPoints = form.keyPoints.split("\n").filter((line) => line.trim());
  const rubric = form.rubric?.length ? rubricOf(form.rubric) : undefined;
  const maxScore = scaleOf(form);
  const step = form.step.trim() && !rubric ? typedNumber(form.step) : undefined;
  if (references.length === 0 && !rubric) throw new UserError("Write a model answer.");
  const placeholder = references.find(isPlaceholder);
  if (placeholder) throw new UserError(`Write a model answer in place of “${placeholder.trim()}”.`);
  if (!(maxScore > 0)) throw new UserError("“Out of” must be a number above 0.");
  if (step !== undefined && !(step > 0 && step <= maxScore))
    throw new UserError(`“In steps of” must be a number above 0 and at most ${maxScore}.`);
  if (keyPoints.length > LIMITS.keyPoints) throw new UserError(`Keep to ${LIMITS.keyPoints} key points.`);
  const { question, strictness } = form;
  const showFeedback = form.showFeedback === "never" ? undefined : form.showFeedback;
  return {
    question,
    references,
    keyPoints: keyPoints.length ? keyPoints : undefined,
    maxScore,
    step,
    strictness,
    rubric,
    showFeedback,
  };
}
