import { createRoute } from "@hono/zod-openapi";
import { Regrade } from "../../shared/api/questions.ts";
import type { App, AppContext, RegradeMessage } from "../bindings.ts";
import { ProblemError } from "../http/problems.ts";
import { databaseOf, json, PROBLEMS, params, replies, TEACHER } from "../http/route-parts.ts";
import { NotFoundError } from "../storage/errors.ts";
import { getQuestion } from "../storage/questions.ts";
import { findJob, isRunning, startJob, toProgress, touchJob } from "../storage/regrades.ts";

const path = "/v1/questions/{id}/regrade";
const STALLED_MILLISECONDS = 30_000;

const start = createRoute({
  ...TEACHER,
  method: "post",
  path,
  operationId: "startRegrade",
  summary: "Grade a question's unmarked answers again, in the background",
  description: "It takes the place of a regrade that is still running.",
  request: { params },
  responses: { 202: { description: "Its progress so far.", ...json(Regrade) }, ...PROBLEMS },
});

const progress = createRoute({
  ...TEACHER,
  method: "get",
  path,
  operationId: "getRegrade",
  summary: "Ask how far the latest regrade has come",
  request: { params },
  responses: replies("Its progress; `done` with a total of 0 if there never was one.", Regrade),
});

export function addRegradeRoutes(app: App): void {
  app.openapi(start, async (c) => {
    const { id } = c.req.valid("param");
    const [db, queue] = [databaseOf(c), queueOf(c)];
    const job = await startJob(db, id);
    if (!job) throw new NotFoundError("question", id);
    if (isRunning(job)) await queue.send({ job: job.job });
    return c.json(toProgress(job), 202);
  });

  app.openapi(progress, async (c) => {
    const db = databaseOf(c);
    const { id } = await getQuestion(db, c.req.valid("param").id);
    const job = await findJob(db, "question_id", id);
    if (!job) return c.json({ status: "done" as const, total: 0, done: 0, failed: 0 }, 200);
    // A message is lost when its retries run out, and when the local server stops. A spare one does no harm.
    if (isRunning(job) && Date.now() - job.updated_at > STALLED_MILLISECONDS) {
      await touchJob(db, job);
      await queueOf(c).send({ job: job.job });
    }
    return c.json(toProgress(job), 200);
  });
}

function queueOf(c: AppContext): Queue<RegradeMessage> {
  if (c.env.REGRADE_QUEUE) return c.env.REGRADE_QUEUE;
  throw new ProblemError(501, "This deployment has no queue. Bind one as REGRADE_QUEUE, as wrangler.toml does.");
}
