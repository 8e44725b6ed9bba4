import type { Regrade } from "../../shared/api/questions.ts";
import { TooMuchWorkError } from "../../shared/errors.ts";
import type { Grader } from "../../shared/grader/types.ts";
import type { Bindings, RegradeMessage } from "../bindings.ts";
import { logFailure } from "../log.ts";
import { NotFoundError } from "../storage/errors.ts";
import { findQuestion, getQuestion } from "../storage/questions.ts";
import {
  findJob,
  finishStep,
  isRunning,
  type NumberedText,
  nextAnswers,
  noteNudge,
  startJob,
  toProgress,
} from "../storage/regrades.ts";
import { StoredGrader } from "./stored-grader.ts";

// A step is short, because the students' requests wait for it if they share its isolate.
const STEP_ANSWERS = 100;
const STEP_CHARACTERS = 20_000;
const RETRY_SECONDS = 5;
const STALLED_MS = 30_000;

export async function startRegrade(db: D1Database, queue: Queue<RegradeMessage>, questionId: string): Promise<Regrade> {
  const job = await startJob(db, questionId);
  if (!job) throw new NotFoundError("question", questionId);
  if (isRunning(job)) await queue.send({ job: job.job });
  return toProgress(job);
}

export async function followRegrade(
  db: D1Database,
  queue: Queue<RegradeMessage> | undefined,
  questionId: string,
): Promise<Regrade> {
  const job = await findJob(db, "question_id", (await getQuestion(db, questionId)).id);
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
 * The worker's `queue` handler. Each message does one step of a regrade, and sends the message for the next.
 * @example export default { fetch: createApp({ grader }).fetch, queue: createRegradeConsumer(grader) };
 */
export function createRegradeConsumer(
  grader: Grader,
): (batch: MessageBatch<RegradeMessage>, env: Bindings) => Promise<void> {
  const storedGrader = new StoredGrader(grader);
  return async ({ messages }, { DB, REGRADE_QUEUE }) => {
    if (!DB || !REGRADE_QUEUE) throw new Error("Regrading needs the bindings DB and REGRADE_QUEUE.");
    for (const message of messages) {
      try {
        if (await regradeStep(DB, storedGrader, message.body.job)) await REGRADE_QUEUE.send(message.body);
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
async function regradeStep(db: D1Database, grader: StoredGrader, jobId: string): Promise<boolean> {
  const job = await findJob(db, "job", jobId);
  const question = job && isRunning(job) && (await findQuestion(db, job.question_id));
  if (!question) return false;
  let answers = withinBudget(await nextAnswers(db, job, STEP_ANSWERS));
  const grades = await grader.grade(db, question, answers).catch((error: unknown) => {
    if (!(error instanceof TooMuchWorkError)) throw error;
    answers = answers.slice(0, 1);
    return grader.grade(db, question, answers);
  });
  const advanced = await finishStep(db, job, question, answers, grades);
  return advanced !== undefined && isRunning(advanced);
}

function withinBudget(answers: NumberedText[]): NumberedText[] {
  let characters = 0;
  return answers.filter(({ answer }) => {
    const fits = characters < STEP_CHARACTERS;
    characters += answer.length;
    return fits;
  });
}
