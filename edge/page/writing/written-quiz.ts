import type { Question, QuestionInput } from "../../../shared/api/questions.ts";
import { UserError } from "../../../shared/errors.ts";
import { fieldsOf, formOf, type QuestionForm } from "../common/question-form.ts";
import { usualJudge } from "../judges/choice.ts";
import { asName } from "../quizzes/names.ts";
import { hasStatus, messageOf, service } from "../service/session.ts";
import { newDraftId } from "../upload/kept-files.ts";
import { freeName } from "../upload/send.ts";

const PREFIX = "written-";

/** A quiz as it is being typed. */
export interface WrittenQuiz {
  id: string;
  title: string;
  questions: QuestionForm[];
}

export const BLANK_QUESTION = formOf({ references: [], maxScore: 5 });

export function blankQuiz(): WrittenQuiz {
  return { id: newDraftId(), title: "", questions: [BLANK_QUESTION] };
}

/** Makes it closed, and with its marks withheld. Returns its name. */
export async function createWrittenQuiz({ id, title, questions }: WrittenQuiz): Promise<string> {
  if (!asName(title)) throw new UserError("Give the quiz a name.");
  const checked = questions.map(checkedFields);
  const [quiz, judge] = [await freeName(asName(title), `${PREFIX}${id}_`), await usualJudge()];
  // Each try has its own ids, or a second tab with this draft would rewrite the quiz that the first has handed out.
  const thisTry = `${id}_${newDraftId()}`;
  for (const [place, fields] of checked.entries()) {
    try {
      const settings = { ...fields, quiz, judge, access: "closed", reveal: "nothing" } as const;
      await service().putQuestion(writtenId(thisTry, place), settings);
    } catch (error) {
      if (!hasStatus(error, 413, 422)) throw error;
      if (place > 0) await service().deleteQuiz(quiz);
      throw inQuestion(place, error);
    }
  }
  return quiz;
}

/** It is open, and its marks released, as the quiz's last question is. The same `draftId` adds it only once. */
export async function addWrittenQuestion(
  draftId: string,
  form: QuestionForm,
  others: readonly Question[],
): Promise<void> {
  const place = others.length;
  const { quiz, judge, access, maxAttempts, reveal, showFeedback } = others[place - 1];
  // `points` would need key points that are written for students.
  const settings = {
    quiz,
    judge,
    access,
    maxAttempts,
    showFeedback,
    reveal: reveal === "points" ? "score" : reveal,
  } as const;
  await service().putQuestion(writtenId(draftId, place), { ...checkedFields(form, place), ...settings });
}

function writtenId(tag: string, place: number): string {
  return `${PREFIX}${tag}-${place}:${place + 1}`;
}

function checkedFields(form: QuestionForm, place: number): QuestionInput {
  try {
    if (!form.question.trim()) throw new UserError("Write the question.");
    return fieldsOf(form);
  } catch (error) {
    throw inQuestion(place, error);
  }
}

function inQuestion(place: number, error: unknown): UserError {
  return new UserError(`Question ${place + 1}: ${messageOf(error)}`);
}
