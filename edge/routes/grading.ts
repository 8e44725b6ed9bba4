import { createRoute } from "@hono/zod-openapi";
import * as z from "zod";
import { BatchRequest, Grade, GradeRequest } from "../../shared/api/grading.ts";
import type { JudgeOptions } from "../../shared/grader/judge/judge.ts";
import type { Grader, Task } from "../../shared/grader/types.ts";
import type { App, AppContext } from "../bindings.ts";
import { callerOf, requireKeyUnlessOpen, requireRight } from "../http/api-key.ts";
import { fieldProblem } from "../http/problems.ts";
import { jsonBody, replies, type Security } from "../http/route-parts.ts";
import { remoteJudgeOf } from "../services/remote-judge.ts";

const GRADING = {
  tags: ["Grading"],
  description: "Stores nothing. Needs no key where `OPEN_GRADING` is true, unless `judge` is `remote`.",
  security: [{ apiKey: [] }] as Security,
  "x-right": "mark",
  middleware: [requireKeyUnlessOpen],
};

const grade = createRoute({
  ...GRADING,
  method: "post",
  path: "/v1/grade",
  operationId: "grade",
  summary: "Grade one answer",
  request: { body: jsonBody(GradeRequest) },
  responses: replies("Its grade.", Grade),
});

const gradeBatch = createRoute({
  ...GRADING,
  method: "post",
  path: "/v1/grade/batch",
  operationId: "gradeBatch",
  summary: "Grade many answers to one question",
  request: { body: jsonBody(BatchRequest) },
  responses: replies("Their grades, in order.", z.object({ results: z.array(Grade) })),
});

export function addGradingRoutes(app: App, grader: Grader): void {
  app.openapi(grade, async (c) => {
    const { answer, ...task } = c.req.valid("json");
    return c.json(await grader.grade(task, answer, await judgesFor(c, task)), 200);
  });

  app.openapi(gradeBatch, async (c) => {
    const { answers, ...task } = c.req.valid("json");
    return c.json({ results: await grader.gradeBatch(task, answers, await judgesFor(c, task)) }, 200);
  });
}

async function judgesFor(c: AppContext, { judge }: Task): Promise<JudgeOptions> {
  if (judge !== "remote") return {};
  const caller = await callerOf(c);
  if (!caller)
    throw fieldProblem("judge", '"remote" needs the API key. Send it in the header Authorization: Bearer KEY.', 401);
  requireRight(caller, "teach");
  return { remote: remoteJudgeOf(c.env), scope: caller.course };
}
