import type { Answer } from "../../../shared/api/answers.ts";
import type { Flag } from "../../../shared/grader/types.ts";
import { roundTo } from "../../../shared/numbers.ts";

export const FLAG_WORDS: Record<Flag, string> = {
  judges_disagree: "The large model gives it high marks, and both of Earthmark's own models reject it.",
  judge_unavailable: "A judge gave no verdict on it, so the mark was made without.",
  blank: "The answer is blank.",
  no_attempt: "It makes no attempt at the question.",
  copied_question: "It only repeats the question.",
  gibberish: "It seems to be random letters.",
  keyword_list: "It lists terms without saying anything about them.",
  contradiction: "It may contradict the model answer.",
  number_mismatch: "A number, sign or unit differs from the model answer's.",
  addresses_grader: "Part of it speaks to the marker. That part was left out of the mark.",
  unseen: "It holds a picture, a file or an error that the grader cannot see. Look at it where it was handed in.",
  too_long: "The text is longer than the grader reads.",
  unsupported_language: "It may not be in English, the only language that the grader knows.",
};

export function markText(score: number): string {
  return String(roundTo(score, 3));
}

/** The name, with the id that tells namesakes apart. */
export function studentOf({ student, studentName }: Partial<Pick<Answer, "student" | "studentName">>): string {
  return studentName && student && studentName !== student
    ? `${studentName} (${student})`
    : (student ?? studentName ?? "");
}

export function dateText(time: string): string {
  return new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" });
}

export function timeText(time: string): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

export function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

/** What "agreed" and "sure" allow for, as a share of full marks. */
export const LEEWAY = 0.2;

export function leeway(maxScore: number): string {
  return `within ${markText(LEEWAY * maxScore)} ${maxScore === 5 ? "mark" : "marks"}`;
}

/** A number as a teacher types it, with a decimal point or comma. NaN for anything else. */
export function typedNumber(text: string): number {
  return /^(\d+[.,]?\d*|[.,]\d+)$/.test(text.trim()) ? Number(text.replace(",", ".")) : Number.NaN;
}
