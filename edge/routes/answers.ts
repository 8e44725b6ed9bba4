import { createRoute } from "@hono/zod-openapi";
import * as z from "zod";
import { Answer, AnswerList, AnswersQuery, ImportRequest } from "../../shared/api/answers.ts";
import { pageOf } from "../../shared/api/fields.ts";
import { MarkEvent, StudentAnswersQuery } from "../../shared/api/history.ts";
import type { App } from "../bindings.ts";
import { courseOf, jsonBody, MARKER, params, replies, TEACHER } from "../http/route-parts.ts";
import { importAnswers } from "../services/import-answers.ts";
import type { StoredGrader } from "../services/stored-grader.ts";
import { historyOf } from "../storage/history.ts";
import { getQuestion } from "../storage/questions.ts";
import { getAnswers, listAnswers } from "../storage/read-answers.ts";
import { deleteStudent, listAnswersOf } from "../storage/students.ts";

const list = createRoute({
  ...MARKER,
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

const history = createRoute({
  ...MARKER,
  method: "get",
  path: "/v1/answers/{id}/history",
  operationId: "getHistory",
  summary: "List every score that an answer has had, with who or what gave it",
  request: { params },
  responses: replies("Oldest first.", z.object({ items: z.array(MarkEvent) })),
});

const listOfStudent = createRoute({
  ...MARKER,
  method: "get",
  path: "/v1/students/{id}/answers",
  operationId: "listStudentAnswers",
  summary: "List one student's answers, oldest first",
  request: { params, query: StudentAnswersQuery },
  responses: replies("A page of answers.", pageOf(Answer)),
});

const forgetStudent = createRoute({
  ...TEACHER,
  method: "delete",
  path: "/v1/students/{id}",
  operationId: "deleteStudent",
  summary: "Delete one student's answers, marks and links, and their words in copies of quizzes",
  request: { params },
  responses: replies("How many answers there were.", z.object({ deleted: z.int() })),
});

export function addAnswerRoutes(app: App, grader: StoredGrader): void {
  app.openapi(list, async (c) => {
    const course = courseOf(c);
    const { key } = await getQuestion(course, c.req.valid("param").id);
    return c.json(await listAnswers(course.db, key, c.req.valid("query")), 200);
  });

  app.openapi(importChunk, async (c) => {
    const items = await importAnswers(
      courseOf(c),
      grader,
      c.env,
      c.req.valid("param").id,
      c.req.valid("json").answers,
      c.var.caller.name,
    );
    return c.json({ items }, 200);
  });

  app.openapi(history, async (c) => {
    const course = courseOf(c);
    const [answer] = await getAnswers(course, [c.req.valid("param").id]);
    return c.json({ items: await historyOf(course.db, answer) }, 200);
  });

  app.openapi(listOfStudent, async (c) =>
    c.json(await listAnswersOf(courseOf(c), c.req.valid("param").id, c.req.valid("query")), 200),
  );

  app.openapi(forgetStudent, async (c) =>
    c.json({ deleted: await deleteStudent(courseOf(c), c.req.valid("param").id) }, 200),
  );
}
