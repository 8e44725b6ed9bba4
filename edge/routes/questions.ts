import { createRoute } from "@hono/zod-openapi";
import { pageOf } from "../../shared/api/fields.ts";
import { Question, QuestionInput, QuestionsQuery } from "../../shared/api/questions.ts";
import type { Grader } from "../../shared/grader/types.ts";
import type { App } from "../bindings.ts";
import { DELETED, databaseOf, jsonBody, params, replies, TEACHER } from "../http/route-parts.ts";
import { NotFoundError } from "../storage/errors.ts";
import { describeQuestion, listQuestions } from "../storage/overviews.ts";
import { deleteQuestions, saveQuestion, taskOf } from "../storage/questions.ts";

const path = "/v1/questions/{id}";

const list = createRoute({
  ...TEACHER,
  method: "get",
  path: "/v1/questions",
  operationId: "listQuestions",
  summary: "List questions, oldest first",
  request: { query: QuestionsQuery },
  responses: replies("A page of questions.", pageOf(Question)),
});

const read = createRoute({
  ...TEACHER,
  method: "get",
  path,
  operationId: "getQuestion",
  summary: "Read a question",
  request: { params },
  responses: replies("The question.", Question),
});

const put = createRoute({
  ...TEACHER,
  method: "put",
  path,
  operationId: "putQuestion",
  summary: "Make or replace a question",
  description: "Its answers and marks stay, and follow a change of `maxScore`. Their grades stay until a regrade.",
  request: { params, body: jsonBody(QuestionInput) },
  responses: replies("The question as stored.", Question),
});

const remove = createRoute({
  ...TEACHER,
  method: "delete",
  path,
  operationId: "deleteQuestion",
  summary: "Delete a question with its answers and marks",
  request: { params },
  responses: DELETED,
});

export function addQuestionRoutes(app: App, grader: Grader): void {
  const { model } = grader;

  app.openapi(list, async (c) => c.json(await listQuestions(databaseOf(c), model, c.req.valid("query")), 200));

  app.openapi(read, async (c) => c.json(await describeQuestion(databaseOf(c), model, c.req.valid("param").id), 200));

  app.openapi(put, async (c) => {
    const db = databaseOf(c);
    const { id } = c.req.valid("param");
    const { id: _id, version, counts, ...settings } = c.req.valid("json");
    // A question that cannot be graded is refused now, to its teacher, not found out by its first student.
    await grader.grade(taskOf(settings), settings.references[0]);
    await saveQuestion(db, id, settings);
    return c.json(await describeQuestion(db, model, id), 200);
  });

  app.openapi(remove, async (c) => {
    const { id } = c.req.valid("param");
    if (!(await deleteQuestions(databaseOf(c), "id", id))) throw new NotFoundError("question", id);
    return c.body(null, 204);
  });
}
