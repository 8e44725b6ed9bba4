import { createRoute } from "@hono/zod-openapi";
import { Judges } from "../../shared/api/judges.ts";
import type { Grader } from "../../shared/grader/types.ts";
import type { App } from "../bindings.ts";
import { MARKER, replies } from "../http/route-parts.ts";
import { describeRemoteJudge } from "../services/remote-judge.ts";

const judges = createRoute({
  ...MARKER,
  method: "get",
  path: "/v1/judges",
  operationId: "getJudges",
  summary: "Tell which judges are set up, and how much the remote one has been used today",
  responses: replies("The judges.", Judges),
});

export function addJudgesRoute(app: App, grader: Grader): void {
  app.openapi(judges, async (c) =>
    c.json({ local: grader.judgedModel !== undefined, remote: await describeRemoteJudge(c.env) }, 200),
  );
}
