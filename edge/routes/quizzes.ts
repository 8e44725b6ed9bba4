import { createRoute } from "@hono/zod-openapi";
import * as z from "zod";
import { PAGE_QUERY, pageOf } from "../../shared/api/fields.ts";
import { Quiz } from "../../shared/api/questions.ts";
import type { App } from "../bindings.ts";
import { DELETED, databaseOf, params, replies, TEACHER } from "../http/route-parts.ts";
import { NotFoundError } from "../storage/errors.ts";
import { listQuizzes } from "../storage/overviews.ts";
import { deleteQuiz } from "../storage/questions.ts";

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

export function addQuizRoutes(app: App, model: string): void {
  app.openapi(list, async (c) => c.json(await listQuizzes(databaseOf(c), model, c.req.valid("query")), 200));

  app.openapi(remove, async (c) => {
    const { id } = c.req.valid("param");
    if (!(await deleteQuiz(databaseOf(c), id))) throw new NotFoundError("quiz", id);
    return c.body(null, 204);
  });
}
