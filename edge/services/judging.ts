import type { JudgeOptions } from "../../shared/grader/judge/judge.ts";
import { CALLS_AT_ONCE } from "../../shared/grader/judge/remote/remote-judge.ts";
import type { Grade } from "../../shared/grader/types.ts";
import type { Bindings, RegradeMessage } from "../bindings.ts";
import { logFailure } from "../log.ts";
import { courseIn } from "../storage/course.ts";
import { nextAwaiting, openJudging, passJudgingOn, saveJudged, takeJudging } from "../storage/judging.ts";
import { findQuestion, type StoredQuestion } from "../storage/questions.ts";
import { StoredVerdicts } from "../storage/verdicts.ts";
import { remoteJudgeIfAny, remotePauseMs } from "./remote-judge.ts";
import type { StoredGrader } from "./stored-grader.ts";

/** A message that has brought no step for this long is taken to be lost. */
export const STALLED_MS = 30_000;
/** Each step costs three operations of the queue, and its grades show only at its end. */
const STEP_ALLOWANCE_MS = 2000;
const STEP_ANSWERS = 16;
/** The queue sits out a pause that the remote judge asks for, unless it is longer, in waits too short to seem stalled. */
const REMOTE_PAUSE_MS = { longest: 120_000, oneWait: 15_000 };

type StoredJudges = JudgeOptions & { store: StoredVerdicts };

/** Judges who read nothing new. An answer without a stored verdict awaits them. */
export function knownVerdicts(db: D1Database, env: Bindings, question: StoredQuestion): StoredJudges {
  const store = new StoredVerdicts(db, question.key);
  return { store, scope: courseIn(question.key), remote: remoteJudgeIfAny(env), allowanceMs: 0 };
}

/**
 * Follows the storing of grades: keeps their verdicts, and has the queue bring those that are lacking. The answers are
 * safe by now, so a failure here is only logged: the next answer or look summons the judges again.
 */
export async function afterGrading(
  db: D1Database,
  env: Bindings,
  question: StoredQuestion,
  { store }: StoredJudges,
  answers: readonly { number: number }[],
  grades: readonly (Pick<Grade, "awaitsJudge"> | undefined)[],
): Promise<void> {
  try {
    await store.flush(answers);
    if (grades.some((grade) => grade?.awaitsJudge)) await summonJudges(db, env.REGRADE_QUEUE, question);
  } catch (error) {
    logFailure("Summoning the judges", error);
  }
}

/** Sees that the queue is going through the quiz's answers that await a judge. One message at a time does so. */
export async function summonJudges(
  db: D1Database,
  queue: Queue<RegradeMessage> | undefined,
  { quizKey }: StoredQuestion,
): Promise<void> {
  const job = await openJudging(db, quizKey ?? "", Date.now() - STALLED_MS);
  if (job) await queue?.send({ job, isJudging: true });
}

export interface NextStep {
  body: RegradeMessage;
  delaySeconds: number;
}

/** Returns the next step, if one should follow. */
export async function judgingStep(
  db: D1Database,
  grader: StoredGrader,
  env: Bindings,
  { job }: RegradeMessage,
  isRetry: boolean,
): Promise<NextStep | undefined> {
  const taken = await takeJudging(db, job, isRetry);
  if (!taken) return undefined;
  const question = taken.question !== null && (await findQuestion(db, taken.question));
  const pauseMs = question && question.settings.judge === "remote" ? await remotePauseMs(env) : 0;
  const waitMs = pauseMs > REMOTE_PAUSE_MS.longest ? 0 : Math.min(pauseMs, REMOTE_PAUSE_MS.oneWait);
  if (question && waitMs === 0) await judgeSome(db, grader, env, question);
  const next = await passJudgingOn(db, job);
  if (next === undefined) return undefined;
  return { body: { job: next, isJudging: true }, delaySeconds: Math.ceil(waitMs / 1000) };
}

async function judgeSome(db: D1Database, grader: StoredGrader, env: Bindings, question: StoredQuestion): Promise<void> {
  const due = await nextAwaiting(db, question.key, question.settings.judge === "remote" ? CALLS_AT_ONCE : STEP_ANSWERS);
  if (due.length === 0 || !(await grader.prepare(db, question))) return;
  const judges = { ...knownVerdicts(db, env, question), allowanceMs: STEP_ALLOWANCE_MS };
  const grades = await grader.gradeSome(db, question, due, judges);
  const answers = due.slice(0, grades.length);
  // A step that brought nothing would be repeated for ever.
  const hasMoved = (await judges.store.flush(due)) || grades.some((grade) => !grade?.awaitsJudge);
  await saveJudged(db, question, answers, hasMoved ? grades : []);
}
