import { createRoute } from "@hono/zod-openapi";
import * as z from "zod";
import { Name } from "../../shared/api/fields.ts";
import { Prompt, Result, Submission } from "../../shared/api/student.ts";
import type { App } from "../bindings.ts";
import { fieldProblem, ProblemError } from "../http/problems.ts";
import { databaseOf, jsonBody, params, replies, STUDENT } from "../http/route-parts.ts";
import { identifyStudent, requireAccess, requireTokenFor } from "../http/student-access.ts";
import type { StoredGrader } from "../services/stored-grader.ts";
import { toResult } from "../services/student-view.ts";
import { NotFoundError } from "../storage/errors.ts";
import { getQuestion } from "../storage/questions.ts";
import { findAnswers, findLastAttempt } from "../storage/read-answers.ts";
import { hashOf, keyText } from "../storage/values.ts";
import { addAttempt } from "../storage/write-answers.ts";

const prompt = createRoute({
  ...STUDENT,
  method: "get",
  path: "/v1/questions/{id}/prompt",
  operationId: "getPrompt",
  summary: "Read a question as a student may see it",
  request: { params },
  responses: replies("Its text and scale.", Prompt),
});

const idempotencyKey = Name.optional().meta({ description: "A random id. A retry with it is the same attempt." });

const submit = createRoute({
  ...STUDENT,
  method: "post",
  path: "/v1/questions/{id}/answers",
  operationId: "submitAnswer",
  summary: "Grade and store a student's answer",
  request: { params, headers: z.object({ "idempotency-key": idempotencyKey }), body: jsonBody(Submission) },
  responses: replies("It is stored.", Result),
});

const result = createRoute({
  ...STUDENT,
  method: "get",
  path: "/v1/answers/{id}/result",
  operationId: "getResult",
  summary: "Read one's own result later, even once the question is closed",
  description: "An answer sent with a token needs a token of the same student. For another, its id is the credential.",
  request: { params },
  responses: replies("The result as it stands now.", Result),
});

export function addStudentRoutes(app: App, grader: StoredGrader): void {
  app.openapi(prompt, async (c) => {
    const [db, claims] = [databaseOf(c), await identifyStudent(c)];
    const stored = await getQuestion(db, c.req.valid("param").id);
    requireAccess(stored, claims);
    const { question = "", maxScore, maxAttempts } = stored.settings;
    const last = claims && (await findLastAttempt(db, stored.id, claims.sub));
    const seen = { id: stored.id, question, maxScore, maxAttempts };
    return c.json(last ? { ...seen, last: toResult(last, stored.settings) } : seen, 200);
  });

  app.openapi(submit, async (c) => {
    const [db, claims] = [databaseOf(c), await identifyStudent(c)];
    const question = await getQuestion(db, c.req.valid("param").id);
    requireAccess(question, claims);
    const key = c.req.valid("header")["idempotency-key"];
    const retryKey = key && (await hashOf([claims?.sub, key]));
    const text = await keyText(c.req.valid("json").answer);
    const [grade] = await grader.grade(db, question, [text]);
    const stored = await addAttempt(db, question, { ...text, student: claims?.sub, retryKey, grade });
    if (!stored) {
      const { maxAttempts } = question.settings;
      if (maxAttempts === undefined) throw new NotFoundError("question", question.id);
      throw new ProblemError(409, `No attempts are left: this question allows ${maxAttempts}.`);
    }
    if (stored.answer !== text.answer) {
      throw fieldProblem("Idempotency-Key", "It was used for another answer. Make a new one for each attempt.");
    }
    return c.json(toResult(stored, question.settings), 200);
  });

  app.openapi(result, async (c) => {
    const [db, claims] = [databaseOf(c), await identifyStudent(c)];
    const { id } = c.req.valid("param");
    const row = (await findAnswers(db, [id])).get(id);
    // An imported answer without a student is nobody's own.
    if (!row || (row.student === null && row.row_id !== null)) throw new NotFoundError("answer", id);
    const question = await getQuestion(db, row.question_id);
    if (row.student !== null) {
      requireTokenFor(question, claims);
      if (claims?.sub !== row.student) throw new NotFoundError("answer", id);
    }
    return c.json(toResult(row, question.settings), 200);
  });
}
