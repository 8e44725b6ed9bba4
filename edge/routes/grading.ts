import { createRoute } from "@hono/zod-openapi";
import * as z from "zod";
import { BatchRequest, Grade, GradeRequest, Health } from "../../shared/api/grading.ts";
import type { Grader } from "../../shared/grader/types.ts";
import type { App } from "../bindings.ts";
import { requireApiKeyUnlessOpen } from "../http/api-key.ts";
import { jsonBody, replies, type Security } from "../http/route-parts.ts";

const GRADING = {
  tags: ["Grading"],
  description: "Stores nothing. Needs no key where `OPEN_GRADING` is true.",
  security: [{ apiKey: [] }] as Security,
  middleware: [requireApiKeyUnlessOpen],
};

const health = createRoute({
  tags: ["Grading"],
  security: [],
  method: "get",
  path: "/v1/health",
  operationId: "health",
  summary: "Tell that the service is up, and with which model",
  responses: replies("It is up.", Health),
});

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
  app.openapi(health, (c) => c.json({ status: "ok" as const, model: grader.model }, 200));

  app.openapi(grade, async (c) => {
    const { answer, ...task } = c.req.valid("json");
    return c.json(await grader.grade(task, answer), 200);
  });

  app.openapi(gradeBatch, async (c) => {
    const { answers, ...task } = c.req.valid("json");
    return c.json({ results: await grader.gradeBatch(task, answers) }, 200);
  });
}
