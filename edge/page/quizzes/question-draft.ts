import type { Question } from "../../../shared/api/questions.ts";
import { formOf, type QuestionForm } from "../common/question-form.ts";
import { keysStarting, recall, remember } from "../service/browser-storage.ts";

type Field = keyof QuestionForm;

/** An edit that is not saved yet. */
export interface QuestionDraft {
  form: QuestionForm;
  /** The question as it stood when the edit began. */
  base: QuestionForm;
}

export function differences(a: QuestionForm, b: QuestionForm): Field[] {
  return (Object.keys(b) as Field[]).filter((field) => JSON.stringify(a[field]) !== JSON.stringify(b[field]));
}

/** The fields that the teacher changed, over the question as it stands now. */
export function rebased({ form, base }: QuestionDraft, question: Question): QuestionDraft {
  const current = formOf(question);
  const typed = differences(base, form).map((field) => [field, form[field]]);
  return { form: { ...current, ...Object.fromEntries(typed) }, base: current };
}

export function recallDraft(question: Question): QuestionDraft {
  const base = formOf(question);
  const form = { ...base, ...recall<QuestionForm>(releasedKey(question)) };
  return recall<QuestionDraft>(`edit-v2.${question.id}`) ?? { form, base };
}

export function keepDraft(question: Question, draft: QuestionDraft | undefined): void {
  const hasChanges = draft && differences(draft.base, draft.form).length > 0;
  if (remember(`edit-v2.${question.id}`, hasChanges ? draft : undefined)) remember(releasedKey(question), undefined);
}

/** Every draft in this browser, the release's too. */
export function keptDrafts(): { key: string; questionId: string }[] {
  return keysStarting("edit").map((key) => ({ key, questionId: key.replace(/^edit(-v2|\.\d+)\./, "") }));
}

/** Release 0.1 kept the form alone, under the version that it began from. */
function releasedKey({ version, id }: Question): string {
  return `edit.${version}.${id}`;
}
