import type { Bindings } from "../bindings.ts";
import type { AnswerRow } from "../storage/answer-rows.ts";
import { ConflictError, InvalidFieldError, NotFoundError } from "../storage/errors.ts";
import type { StoredQuestion } from "../storage/questions.ts";
import { findLastAttempt } from "../storage/read-answers.ts";
import { keyText } from "../storage/values.ts";
import { addAttempt } from "../storage/write-answers.ts";
import { afterGrading, knownVerdicts } from "./judging.ts";
import { SILENT } from "./remote-judge.ts";
import type { StoredGrader } from "./stored-grader.ts";

/** The local judge reads the answer first, and then such examples as it has yet to. Past this, the queue goes on. */
const ALLOWANCE_MS = 1500;

interface Attempt {
  answer: string;
  student?: string;
  studentName?: string;
  retryKey?: string;
  /** The last attempt that the student has seen. */
  ifAttempt?: number;
  /** Leaves all grading to the queue, for a caller whose earlier tries may have run out of CPU time. */
  isDeferred?: boolean;
}

/** Grades and stores a student's answer, or finds that it is stored already. */
export async function submitAttempt(
  db: D1Database,
  grader: StoredGrader,
  env: Bindings,
  question: StoredQuestion,
  { answer, student, studentName, retryKey, ifAttempt, isDeferred }: Attempt,
): Promise<AnswerRow> {
  const text = await keyText(answer);
  const findRival = async () =>
    student === undefined || ifAttempt === undefined ? null : findLastAttempt(db, question.key, student);
  const before = await findRival();
  if (before?.answer === text.answer) return before;

  const judges = knownVerdicts(db, env, question);
  let [grade] = isDeferred
    ? []
    : await grader.grade(db, question, [text], { ...judges, remote: SILENT, allowanceMs: ALLOWANCE_MS });
  // The remote judge is left to the queue, so that no student waits for it and only a stored answer is paid for.
  if (grade && question.settings.judge === "remote") [grade] = await grader.grade(db, question, [text], judges);
  const { maxAttempts = Number.MAX_SAFE_INTEGER } = question.settings;
  // The insertion holds the limit, so the database decides between two tabs.
  const limit = Math.min(maxAttempts, (ifAttempt ?? maxAttempts) + 1);
  const stored = await addAttempt(db, question, { ...text, student, studentName, retryKey, grade, isDeferred }, limit);
  if (stored) await afterGrading(db, env, question, judges, [stored], [isDeferred ? { awaitsJudge: true } : grade]);
  if (stored && stored.answer !== text.answer) {
    throw new InvalidFieldError("Idempotency-Key", "It was used for another answer. Make a new one for each attempt.");
  }
  // A retry finds its own attempt, which may have been replaced since.
  if (stored && stored.attempt > (before?.attempt ?? 0)) return stored;

  const rival = await findRival();
  if (rival?.answer === text.answer) return rival;
  if (rival && rival.attempt < maxAttempts) {
    throw new ConflictError(`Attempt ${rival.attempt} has been stored since. The prompt shows it.`, {
      field: "ifAttempt",
    });
  }
  if (question.settings.maxAttempts === undefined) throw new NotFoundError("question", question.id);
  throw new ConflictError(`No attempts are left: this question allows ${maxAttempts}.`);
}
