import { createRoute } from "@hono/zod-openapi";
import { Regrade, RegradeQuery } from "../../shared/api/questions.ts";
import type { App } from "../bindings.ts";
import { courseOf, json, MARKER, PROBLEMS, params, queueOf, replies } from "../http/route-parts.ts";
import { followRegrade, startRegrade } from "../services/regrade.ts";

const path = "/v1/questions/{id}/regrade";

const start = createRoute({
  ...MARKER,
  method: "post",
  path,
  operationId: "startRegrade",
  summary: "Grade a question's unmarked answers again, in the background",
  description: "It takes the place of a regrade that is still running.",
  request: { params, query: RegradeQuery },
  responses: { 202: { description: "Its progress so far.", ...json(Regrade) }, ...PROBLEMS },
});

const progress = createRoute({
  ...MARKER,
  method: "get",
  path,
  operationId: "getRegrade",
  summary: "Ask how far the latest regrade and the judges have come",
  request: { params },
  responses: replies("Its progress; `done` with a total of 0 if there never was one.", Regrade),
});

export function addRegradeRoutes(app: App): void {
  app.openapi(start, async (c) =>
    c.json(await startRegrade(courseOf(c), queueOf(c), c.req.valid("param").id, c.req.valid("query").tolerance), 202),
  );

  app.openapi(progress, async (c) =>
    c.json(await followRegrade(courseOf(c), c.env.REGRADE_QUEUE, c.req.valid("param").id), 200),
  );
}
