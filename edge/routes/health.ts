import { createRoute } from "@hono/zod-openapi";
import { Health } from "../../shared/api/grading.ts";
import type { Grader } from "../../shared/grader/types.ts";
import type { App } from "../bindings.ts";
import { replies } from "../http/route-parts.ts";
import { hasRemoteJudge } from "../services/remote-judge.ts";
import { databaseState } from "../storage/readiness.ts";

/** Anyone may ask, and so could use up the database's reads. */
const TRUSTED_MS = 10_000;

const health = createRoute({
  tags: ["Grading"],
  security: [],
  method: "get",
  path: "/v1/health",
  operationId: "health",
  summary: "Tell that the service is up, with which model, and which of its parts are ready",
  responses: replies("It is up.", Health),
});

export function addHealthRoute(app: App, grader: Grader): void {
  const readyAt = new WeakMap<D1Database, number>();
  const stateOf = async (db: D1Database): Promise<Health["database"]> => {
    if (Date.now() - (readyAt.get(db) ?? 0) < TRUSTED_MS) return "ready";
    const state = await databaseState(db);
    if (state === "ready") readyAt.set(db, Date.now());
    return state;
  };
  const readyIf = (has: unknown) => (has ? "ready" : "none");

  app.openapi(health, async (c) => {
    const { DB, REGRADE_QUEUE } = c.env;
    const parts: Health = {
      status: "ok",
      model: grader.model,
      database: DB ? await stateOf(DB) : "none",
      queue: readyIf(REGRADE_QUEUE),
      localJudge: grader.hasJudgeFailed ? "failing" : readyIf(grader.judgedModel),
      remoteJudge: readyIf(hasRemoteJudge(c.env)),
    };
    return c.json(parts, 200);
  });
}
