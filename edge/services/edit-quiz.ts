import type { QuestionSettings, QuizChange } from "../../shared/api/questions.ts";
import { newSecret } from "../../shared/hexadecimal.ts";
import { shortId } from "../../shared/question-ids.ts";
import { saveCopies } from "../storage/copies.ts";
import type { Course } from "../storage/course.ts";
import { ConflictError } from "../storage/errors.ts";
import { getQuiz } from "../storage/questions.ts";
import { saveSettings } from "../storage/write-questions.ts";
import { inOrder } from "./edit-question.ts";

/** Leaves room for the prefix in an id's 200 characters. */
const LONGEST_ID = 170;

/** Changes every question of the quiz, or none. */
export async function changeQuiz(course: Course, quiz: string, change: QuizChange): Promise<void> {
  const questions = await getQuiz(course, quiz);
  const changed = questions.map((each) => ({ ...each, settings: withChange(each.settings, change) }));
  // Else a question was edited in between.
  if (!(await saveSettings(course, changed))) await changeQuiz(course, quiz, change);
}

/** A setting that already does what is asked stays, such as `open` access, or a `reveal` of `points`. */
function withChange(settings: QuestionSettings, { isOpen, isReleased }: QuizChange): QuestionSettings {
  const changed = { ...settings };
  if (isOpen === false) changed.access = "closed";
  if (isOpen && changed.access === "closed") changed.access = "token";
  if (isReleased === false) changed.reveal = "nothing";
  if (isReleased && changed.reveal === "nothing") changed.reveal = "score";
  if (isReleased !== undefined) changed.showFeedback = isReleased ? "immediately" : undefined;
  return inOrder(changed);
}

/** The copy is closed, and its marks are not released. */
export async function copyQuiz(course: Course, quiz: string, to: string): Promise<void> {
  const tag = newSecret().slice(0, 10);
  const copies = (await getQuiz(course, quiz)).map((original, place) => ({
    original,
    id: `copy-${tag}-${place}:${shortId(original.id).slice(0, LONGEST_ID).toWellFormed()}`,
    settings: withChange(
      { ...original.settings, quiz: to, expectedRows: undefined, pooled: undefined },
      { isOpen: false, isReleased: false },
    ),
  }));
  if (!(await saveCopies(course, to, copies)))
    throw new ConflictError("There is a quiz of that name already. Choose another.", { field: "to" });
}
