import type { Question } from "../../../shared/api/questions.ts";
import { shortId } from "../../../shared/question-ids.ts";

/** The service takes 200 characters; this leaves room for a prefix, or for " (2)". */
const LONGEST_NAME = 150;

/** The text as the service takes it for a quiz or a student. Empty if nothing is left. */
export function asName(text: string): string {
  const name = text
    .slice(0, LONGEST_NAME)
    .replace(/[\s\p{Cc}\p{Cs}]+/gu, " ")
    .trim();
  return /^\.\.?$/.test(name) ? `(${name})` : name;
}

/** Ids are shared by all quizzes, so each upload's start in their own way. */
export function uploadPrefix(draftId: string): string {
  return `upload-${draftId}-`;
}

export function uploadedId(draftId: string, startedAt: number, place: number, idInFile: string): string {
  return `${uploadPrefix(draftId)}${startedAt.toString(36)}-${place}:${asName(idInFile)}`;
}

export function titleOf({ id, question }: Pick<Question, "id" | "question">): string {
  return question?.trim() || `Question ${shortId(id)}`;
}
