import { createRoute } from "@hono/zod-openapi";
import * as z from "zod";
import { PAGE_QUERY, pageOf } from "../../shared/api/fields.ts";
import { CopyRequest, Quiz, QuizChange } from "../../shared/api/questions.ts";
import { SpotCheck, SpotCheckQuery } from "../../shared/api/spot-check.ts";
import type { App } from "../bindings.ts";
import { courseOf, DELETED, jsonBody, MARKER, params, replies, TEACHER } from "../http/route-parts.ts";
import { changeQuiz, copyQuiz } from "../services/edit-quiz.ts";
import { NotFoundError } from "../storage/errors.ts";
import { describeQuiz, listQuizzes, type Models } from "../storage/overviews.ts";
import { getQuiz } from "../storage/questions.ts";
import { findSpotCheck } from "../storage/spot-check.ts";
import { deleteQuiz } from "../storage/write-questions.ts";

const list = createRoute({
  ...MARKER,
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

const change = createRoute({
  ...TEACHER,
  method: "patch",
  path: "/v1/quizzes/{id}",
  operationId: "changeQuiz",
  summary: "Open or close all of a quiz's questions, and release or withhold their marks",
  request: { params, body: jsonBody(QuizChange) },
  responses: replies("The quiz.", Quiz),
});

const copy = createRoute({
  ...TEACHER,
  method: "post",
  path: "/v1/quizzes/{id}/copy",
  operationId: "copyQuiz",
  summary: "Make a closed quiz with the same questions and what their marks taught, and no students",
  request: { params, body: jsonBody(CopyRequest) },
  responses: replies("The new quiz.", Quiz),
});

const spotCheck = createRoute({
  ...MARKER,
  method: "get",
  path: "/v1/quizzes/{id}/spot-check",
  operationId: "getSpotCheck",
  summary: "Estimate how many of the confident marks that nobody has read are off",
  request: { params, query: SpotCheckQuery },
  responses: replies("The estimate, and what it rests on.", SpotCheck),
});

export function addQuizRoutes(app: App, models: Models): void {
  app.openapi(list, async (c) => c.json(await listQuizzes(courseOf(c), models, c.req.valid("query")), 200));

  app.openapi(spotCheck, async (c) => {
    const [course, quiz] = [courseOf(c), c.req.valid("param").id];
    await getQuiz(course, quiz);
    return c.json(await findSpotCheck(course, quiz, c.req.valid("query").atLeast), 200);
  });

  app.openapi(change, async (c) => {
    const [course, quiz] = [courseOf(c), c.req.valid("param").id];
    await changeQuiz(course, quiz, c.req.valid("json"));
    return c.json(await describeQuiz(course, models, quiz), 200);
  });

  app.openapi(copy, async (c) => {
    const [course, { to }] = [courseOf(c), c.req.valid("json")];
    await copyQuiz(course, c.req.valid("param").id, to);
    return c.json(await describeQuiz(course, models, to), 200);
  });

  app.openapi(remove, async (c) => {
    const { id } = c.req.valid("param");
    if (!(await deleteQuiz(courseOf(c), id))) throw new NotFoundError("quiz", id);
    return c.body(null, 204);
  });
}
