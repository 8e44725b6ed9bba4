import { createRoute, z } from "@hono/zod-openapi";
import { ContextRequest, isLoopback, originsOf, Platform, PlatformInput, Scores } from "../../shared/api/platforms.ts";
import type { App } from "../bindings.ts";
import { ProblemError } from "../http/problems.ts";
import { ADMITTER, courseOf, DELETED, jsonBody, MARKER, params, replies, TEACHER } from "../http/route-parts.ts";
import { expectScores, summonScoring } from "../lti/scores.ts";
import { ensureSigningKey } from "../lti/signing.ts";
import { NotFoundError } from "../storage/errors.ts";
import { deletePlatform, listPlatforms, savePlatform, setContext } from "../storage/platforms.ts";
import { getQuiz } from "../storage/questions.ts";
import { describeScores, retryFailures } from "../storage/seats.ts";

const add = createRoute({
  ...ADMITTER,
  method: "post",
  path: "/v1/platforms",
  operationId: "registerPlatform",
  summary: "Let an LTI 1.3 platform launch this course's quizzes, or change its addresses",
  request: { body: jsonBody(PlatformInput) },
  responses: replies("Its id.", z.object({ id: z.string() })),
});

const list = createRoute({
  ...ADMITTER,
  method: "get",
  path: "/v1/platforms",
  operationId: "listPlatforms",
  summary: "List the course's platforms",
  responses: replies("All of them.", z.object({ items: z.array(Platform) })),
});

const remove = createRoute({
  ...ADMITTER,
  method: "delete",
  path: "/v1/platforms/{id}",
  operationId: "deletePlatform",
  summary: "Stop a platform's launches and scores. The answers stay",
  request: { params },
  responses: DELETED,
});

const allow = createRoute({
  ...ADMITTER,
  method: "put",
  path: "/v1/platforms/{id}/contexts",
  operationId: "allowContext",
  summary: "Allow or bar one of a platform's courses",
  request: { params, body: jsonBody(ContextRequest) },
  responses: replies("As it is now.", ContextRequest),
});

const scores = createRoute({
  ...MARKER,
  method: "get",
  path: "/v1/quizzes/{id}/scores",
  operationId: "getScores",
  summary: "Tell how far a quiz's totals have reached the platforms",
  request: { params },
  responses: replies("The counts and the failures.", Scores),
});

const resend = createRoute({
  ...TEACHER,
  method: "post",
  path: "/v1/quizzes/{id}/scores",
  operationId: "resendScores",
  summary: "Try the failed scores again now",
  request: { params },
  responses: replies("The counts and the failures.", Scores),
});

export function addPlatformRoutes(app: App): void {
  app.openapi(add, async (c) => {
    const [course, input] = [courseOf(c), c.req.valid("json")];
    if (originsOf(input).some(isLoopback) && !isLoopback(c.req.url))
      throw new ProblemError(422, "Only a service on your own machine takes a platform on localhost.");
    await ensureSigningKey(course);
    const id = await savePlatform(course, input);
    await expectScores(c.env);
    return c.json({ id }, 200);
  });

  app.openapi(list, async (c) => c.json({ items: await listPlatforms(courseOf(c)) }, 200));

  app.openapi(remove, async (c) => {
    const { id } = c.req.valid("param");
    if (!(await deletePlatform(courseOf(c), id))) throw new NotFoundError("platform", id);
    return c.body(null, 204);
  });

  app.openapi(allow, async (c) => {
    const context = c.req.valid("json");
    if (!(await setContext(courseOf(c), c.req.valid("param").id, context)))
      throw new NotFoundError("context", context.id);
    return c.json(context, 200);
  });

  app.openapi(scores, async (c) => {
    const [course, quiz] = [courseOf(c), c.req.valid("param").id];
    await getQuiz(course, quiz);
    await summonScoring(c.env);
    return c.json(await describeScores(course, quiz), 200);
  });

  app.openapi(resend, async (c) => {
    const [course, quiz] = [courseOf(c), c.req.valid("param").id];
    await getQuiz(course, quiz);
    await retryFailures(course, quiz);
    return c.json(await describeScores(course, quiz), 200);
  });
}
