import type { Regrade } from "../../shared/api/questions.ts";
import type { Grade, Grader } from "../../shared/grader/types.ts";
import type { Bindings, RegradeMessage } from "../bindings.ts";
import { logFailure } from "../log.ts";
import { scoringStep, summonScoring } from "../lti/scores.ts";
import type { Course } from "../storage/course.ts";
import { NotFoundError } from "../storage/errors.ts";
import { findJudging } from "../storage/judging.ts";
import { findQuestion, getQuestion } from "../storage/questions.ts";
import {
  type DueText,
  findJob,
  finishStep,
  isRunning,
  nextAnswers,
  noteNudge,
  noteWork,
  startJob,
  toProgress,
} from "../storage/regrades.ts";
import { afterGrading, judgingStep, knownVerdicts, STALLED_MS, summonJudges } from "./judging.ts";
import { StoredGrader } from "./stored-grader.ts";

// Each step costs three operations of the queue. Others' requests get their turns within it.
const STEP_ANSWERS = 200;
const STEP_CHARACTERS = 40_000;
const RETRY_SECONDS = 5;

export async function startRegrade(
  course: Course,
  queue: Queue<RegradeMessage>,
  questionId: string,
  tolerance = 0,
): Promise<Regrade> {
  const job = await startJob(course.db, course.key(questionId), tolerance);
  if (!job) throw new NotFoundError("question", questionId);
  if (isRunning(job)) await queue.send({ job: job.job });
  return toProgress(job);
}

export async function followRegrade(
  course: Course,
  queue: Queue<RegradeMessage> | undefined,
  questionId: string,
): Promise<Regrade> {
  const { db } = course;
  const question = await getQuestion(course, questionId);
  const job = await findJob(db, "question_id", question.key);
  const judging = job && isRunning(job) ? null : await findJudging(db, question);
  if (judging) {
    await summonJudges(db, queue, question);
    const { unmarked: total, awaiting: awaitingJudge, movedAt } = judging;
    const stalled = (movedAt !== null && Date.now() - movedAt > STALLED_MS) || undefined;
    return { status: "running", total, done: total - awaitingJudge, failed: job?.failed ?? 0, awaitingJudge, stalled };
  }
  if (!job) return { status: "done", total: 0, done: 0, failed: 0 };
  if (!isRunning(job) || Date.now() - job.updated_at <= STALLED_MS) return toProgress(job);
  // A message is lost when its retries run out, and when the local server stops. A spare one does no harm.
  if (Date.now() - job.nudged_at > STALLED_MS) {
    await noteNudge(db, job);
    await queue?.send({ job: job.job });
  }
  return { ...toProgress(job), stalled: true };
}

/**
 * The worker's `queue` handler. Each message does one step of a regrade or of judging, and sends the message for the next.
 * @example export default { fetch: createApp({ grader }).fetch, queue: createRegradeConsumer(grader) };
 */
export function createRegradeConsumer(
  grader: Grader,
): (batch: MessageBatch<RegradeMessage>, env: Bindings) => Promise<void> {
  const storedGrader = new StoredGrader(grader);
  return async ({ messages }, env) => {
    const { DB, REGRADE_QUEUE } = env;
    if (!DB || !REGRADE_QUEUE) throw new Error("Regrading needs the bindings DB and REGRADE_QUEUE.");
    for (const message of messages) {
      try {
        const { body, attempts } = message;
        const next = body.isScoring
          ? await scoringStep(DB, body, attempts > 1)
          : body.isJudging
            ? await judgingStep(DB, storedGrader, env, body, attempts > 1)
            : (await regradeStep(DB, storedGrader, env, body.job)) && { body, delaySeconds: 0 };
        if (next) await REGRADE_QUEUE.send(next.body, { delaySeconds: next.delaySeconds });
        await summonScoring(env);
        message.ack();
      } catch (error) {
        logFailure("Regrading", error);
        message.retry({ delaySeconds: RETRY_SECONDS });
      }
    }
  };
}

/**
 * Tells whether another step should follow. The place is read from the database, not the message, so a message
 * that comes twice only does the next step; and of two that do the same step at once, one is stored and goes on.
 */
async function regradeStep(db: D1Database, grader: StoredGrader, env: Bindings, jobId: string): Promise<boolean> {
  const job = await findJob(db, "job", jobId);
  const question = job && isRunning(job) && (await findQuestion(db, job.question_id));
  if (!question) return false;
  if (!(await grader.prepare(db, question))) {
    await noteWork(db, job);
    return true;
  }
  const due = withinBudget(await nextAnswers(db, job, STEP_ANSWERS));
  const judges = knownVerdicts(db, env, question);
  const grades = (await grader.gradeSome(db, question, due, judges)).map((grade, i) =>
    grade?.awaitsJudge && due[i].hasJudgeFailed ? withoutJudge(grade) : grade,
  );
  const advanced = await finishStep(db, job, question, due.slice(0, grades.length), grades);
  await afterGrading(db, env, question, judges, due, grades);
  return advanced !== undefined && isRunning(advanced);
}

function withinBudget(answers: DueText[]): DueText[] {
  let characters = 0;
  return answers.filter(({ answer }) => {
    const fits = characters < STEP_CHARACTERS;
    characters += answer.length;
    return fits;
  });
}

/** Else each of a teacher's marks would send every answer to a failing judge again, until the day's calls were spent. */
function withoutJudge({ awaitsJudge, ...grade }: Grade): Grade {
  return { ...grade, needsReview: true, flags: [...new Set([...grade.flags, "judge_unavailable" as const])] };
}
