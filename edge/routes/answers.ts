import { createRoute } from "@hono/zod-openapi";
import * as z from "zod";
import { Answer, AnswerList, AnswersQuery, ImportRequest } from "../../shared/api/answers.ts";
import { pageOf } from "../../shared/api/fields.ts";
import type { App } from "../bindings.ts";
import { databaseOf, jsonBody, params, replies, TEACHER } from "../http/route-parts.ts";
import { importAnswers } from "../services/import-answers.ts";
import type { StoredGrader } from "../services/stored-grader.ts";
import { getQuestion } from "../storage/questions.ts";
import { listAnswers } from "../storage/read-answers.ts";
import { deleteStudent } from "../storage/students.ts";

const list = createRoute({
  ...TEACHER,
  method: "get",
  path: "/v1/questions/{id}/answers",
  operationId: "listAnswers",
  summary: "List a question's answers, least confident first",
  description: "`status=pending` gives the review queue.",
  request: { params, query: AnswersQuery },
  responses: replies("A page of answers.", pageOf(Answer)),
});

const importChunk = createRoute({
  ...TEACHER,
  method: "post",
  path: "/v1/questions/{id}/import",
  operationId: "importAnswers",
  summary: "Grade and store a chunk of answers",
  description:
    "Safe to repeat: a `rowId` that is stored already is left as it is, mark and all. Any judge reads them in the background.",
  request: { params, body: jsonBody(ImportRequest) },
  responses: replies("The rows as stored, in order.", AnswerList),
});

const forgetStudent = createRoute({
  ...TEACHER,
  method: "delete",
  path: "/v1/students/{id}",
  operationId: "deleteStudent",
  summary: "Delete one student's answers, marks, examples and verdicts",
  request: { params },
  responses: replies("How many answers there were.", z.object({ deleted: z.int() })),
});

export function addAnswerRoutes(app: App, grader: StoredGrader): void {
  app.openapi(list, async (c) => {
    const db = databaseOf(c);
    const { id } = await getQuestion(db, c.req.valid("param").id);
    return c.json(await listAnswers(db, id, c.req.valid("query")), 200);
  });

  app.openapi(importChunk, async (c) => {
    const items = await importAnswers(
      databaseOf(c),
      grader,
      c.env,
      c.req.valid("param").id,
      c.req.valid("json").answers,
    );
    return c.json({ items }, 200);
  });

  app.openapi(forgetStudent, async (c) =>
    c.json({ deleted: await deleteStudent(databaseOf(c), c.req.valid("param").id) }, 200),
  );
}
