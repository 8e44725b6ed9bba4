import { createRoute } from "@hono/zod-openapi";
import { IfRevisionQuery, pageOf } from "../../shared/api/fields.ts";
import { Question, QuestionInput, QuestionsQuery } from "../../shared/api/questions.ts";
import type { Grader } from "../../shared/grader/types.ts";
import type { App } from "../bindings.ts";
import { courseOf, DELETED, jsonBody, MARKER, params, queueOf, replies, TEACHER } from "../http/route-parts.ts";
import { putQuestion, removeQuestion } from "../services/edit-question.ts";
import { remoteJudgeOf } from "../services/remote-judge.ts";
import { describeQuestion, listQuestions } from "../storage/overviews.ts";

const path = "/v1/questions/{id}";

const list = createRoute({
  ...MARKER,
  method: "get",
  path: "/v1/questions",
  operationId: "listQuestions",
  summary: "List questions, oldest first",
  request: { query: QuestionsQuery },
  responses: replies("A page of questions.", pageOf(Question)),
});

const read = createRoute({
  ...MARKER,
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
  description:
    "Its answers and marks stay, and follow a change of `maxScore` or of ticked items' points. Their grades stay until a regrade.",
  request: { params, body: jsonBody(QuestionInput) },
  responses: replies("The question as stored.", Question),
});

const remove = createRoute({
  ...TEACHER,
  method: "delete",
  path,
  operationId: "deleteQuestion",
  summary: "Delete a question with its answers and marks",
  request: { params, query: IfRevisionQuery },
  responses: DELETED,
});

export function addQuestionRoutes(app: App, grader: Grader): void {
  app.openapi(list, async (c) => c.json(await listQuestions(courseOf(c), grader, c.req.valid("query")), 200));

  app.openapi(read, async (c) => c.json(await describeQuestion(courseOf(c), grader, c.req.valid("param").id), 200));

  app.openapi(put, async (c) => {
    const { id, version, revision, counts, ifRevision, ...settings } = c.req.valid("json");
    // Each throws if the deployment lacks it.
    if (settings.judge === "remote") remoteJudgeOf(c.env);
    if (settings.judge && settings.judge !== "off") queueOf(c);
    const write = { ifRevision, by: c.var.caller.name };
    return c.json(await putQuestion(courseOf(c), grader, c.req.valid("param").id, settings, write), 200);
  });

  app.openapi(remove, async (c) => {
    await removeQuestion(courseOf(c), grader, c.req.valid("param").id, c.req.valid("query").ifRevision);
    return c.body(null, 204);
  });
}
