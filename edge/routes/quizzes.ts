import { createRoute } from "@hono/zod-openapi";
import * as z from "zod";
import { PAGE_QUERY, pageOf } from "../../shared/api/fields.ts";
import { Quiz } from "../../shared/api/questions.ts";
import { SpotCheck, SpotCheckQuery } from "../../shared/api/spot-check.ts";
import type { App } from "../bindings.ts";
import { DELETED, databaseOf, params, replies, TEACHER } from "../http/route-parts.ts";
import { NotFoundError } from "../storage/errors.ts";
import { listQuizzes, type Models } from "../storage/overviews.ts";
import { deleteQuiz, findQuestions } from "../storage/questions.ts";
import { findSpotCheck } from "../storage/spot-check.ts";

const list = createRoute({
  ...TEACHER,
  method: "get",
  path: "/v1/quizzes",
  operationId: "listQuizzes",
  summary: "List quizzes by name, with how far marking has come",
  description: "A quiz exists while a question names it.",
  request: { query: z.strictObject(PAGE_QUERY) },
  responses: replies("A page of quizzes.", pageOf(Quiz)),
});

const remove = createRoute({
  ...TEACHER,
  method: "delete",
  path: "/v1/quizzes/{id}",
  operationId: "deleteQuiz",
  summary: "Delete a quiz's questions with their answers and marks",
  request: { params },
  responses: DELETED,
});

const spotCheck = createRoute({
  ...TEACHER,
  method: "get",
  path: "/v1/quizzes/{id}/spot-check",
  operationId: "getSpotCheck",
  summary: "Estimate how many of the confident marks that nobody has read are off",
  request: { params, query: SpotCheckQuery },
  responses: replies("The estimate, and what it rests on.", SpotCheck),
});

export function addQuizRoutes(app: App, models: Models): void {
  app.openapi(list, async (c) => c.json(await listQuizzes(databaseOf(c), models, c.req.valid("query")), 200));

  app.openapi(spotCheck, async (c) => {
    const [db, quiz] = [databaseOf(c), c.req.valid("param").id];
    if ((await findQuestions(db, { quiz })).length === 0) throw new NotFoundError("quiz", quiz);
    return c.json(await findSpotCheck(db, quiz, c.req.valid("query").atLeast), 200);
  });

  app.openapi(remove, async (c) => {
    const { id } = c.req.valid("param");
    if (!(await deleteQuiz(databaseOf(c), id))) throw new NotFoundError("quiz", id);
    return c.body(null, 204);
  });
}
