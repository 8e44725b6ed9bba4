import { createRoute } from "@hono/zod-openapi";
import { Answer, AnswerList, type MarkChange, MarkRequest, MarksRequest } from "../../shared/api/answers.ts";
import { IfRevisionQuery } from "../../shared/api/fields.ts";
import type { App, AppContext } from "../bindings.ts";
import { courseOf, jsonBody, MARKER, params, replies } from "../http/route-parts.ts";
import { markAnswers } from "../services/mark-answers.ts";
import type { StoredGrader } from "../services/stored-grader.ts";

const path = "/v1/answers/{id}/mark";

const mark = createRoute({
  ...MARKER,
  method: "put",
  path,
  operationId: "markAnswer",
  summary: "Give the teacher's mark",
  description:
    "The mark is final, and unless it is `studentOnly` an example for the question from the next request on.",
  request: { params, body: jsonBody(MarkRequest) },
  responses: replies("The marked answer.", Answer),
});

const unmark = createRoute({
  ...MARKER,
  method: "delete",
  path,
  operationId: "unmarkAnswer",
  summary: "Remove the teacher's mark",
  request: { params, query: IfRevisionQuery },
  responses: replies("The answer, with the grade and status that it had before.", Answer),
});

const markMany = createRoute({
  ...MARKER,
  method: "post",
  path: "/v1/marks",
  operationId: "markAnswers",
  summary: "Give or remove many marks, all or none",
  request: { body: jsonBody(MarksRequest) },
  responses: replies("The answers, in order.", AnswerList),
});

export function addMarkRoutes(app: App, grader: StoredGrader): void {
  const markOne = async (c: AppContext, change: MarkChange): Promise<Answer> =>
    (await markAnswers(courseOf(c), grader, [change], { isList: false, by: c.var.caller.name }))[0];

  app.openapi(mark, async (c) => c.json(await markOne(c, { ...c.req.valid("param"), ...c.req.valid("json") }), 200));

  app.openapi(unmark, async (c) =>
    c.json(await markOne(c, { ...c.req.valid("param"), ...c.req.valid("query"), score: null }), 200),
  );

  app.openapi(markMany, async (c) =>
    c.json(
      {
        items: await markAnswers(courseOf(c), grader, c.req.valid("json").marks, {
          isList: true,
          by: c.var.caller.name,
        }),
      },
      200,
    ),
  );
}
