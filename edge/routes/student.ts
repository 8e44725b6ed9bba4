import { createRoute } from "@hono/zod-openapi";
import * as z from "zod";
import { Name } from "../../shared/api/fields.ts";
import { Prompt, PromptQuery, Result, Submission, type TokenClaims } from "../../shared/api/student.ts";
import type { App } from "../bindings.ts";
import { fieldProblem } from "../http/problems.ts";
import { jsonBody, params, replies, STUDENT } from "../http/route-parts.ts";
import { identifyStudent, requireAccess, requireTokenFor } from "../http/student-access.ts";
import type { StoredGrader } from "../services/stored-grader.ts";
import { toResult } from "../services/student-view.ts";
import { submitAttempt } from "../services/submit-attempt.ts";
import type { AnswerRow } from "../storage/answer-rows.ts";
import { type Course, idIn } from "../storage/course.ts";
import { NotFoundError } from "../storage/errors.ts";
import { getQuestion, type StoredQuestion } from "../storage/questions.ts";
import { findAnswers, findLastAttempt } from "../storage/read-answers.ts";
import { hashOf } from "../storage/values.ts";

const prompt = createRoute({
  ...STUDENT,
  method: "get",
  path: "/v1/questions/{id}/prompt",
  operationId: "getPrompt",
  summary: "Read a question as a student may see it",
  description: "A closed question is shown only to a student who has answered it.",
  request: { params, query: PromptQuery },
  responses: replies("Its text and scale.", Prompt),
});

const idempotencyKey = Name.optional().meta({ description: "A random id. A retry with it is the same attempt." });

const prefer = z
  .string()
  .optional()
  .meta({ description: "`respond-async` stores the answer at once, as `pending`, and grades it on the queue." });

const submit = createRoute({
  ...STUDENT,
  method: "post",
  path: "/v1/questions/{id}/answers",
  operationId: "submitAnswer",
  summary: "Grade and store a student's answer",
  request: { params, headers: z.object({ "idempotency-key": idempotencyKey, prefer }), body: jsonBody(Submission) },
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
    const { course, claims } = await identifyStudent(c);
    const stored = await getQuestion(course, c.req.valid("param").id);
    const last = await findOwnAnswer(course, stored, claims, c.req.valid("query").answerId);
    const { question = "", maxScore, maxAttempts, access } = stored.settings;
    // Whoever answered while the question was open may still read it, with their answer and its mark.
    const closed = access === "closed" && last ? true : undefined;
    if (!closed) requireAccess(stored, claims);
    else if (claims) requireTokenFor(stored, claims);
    const own = last && { last: toResult(last, stored.settings), lastAnswer: last.answer };
    return c.json({ id: stored.id, question, maxScore, maxAttempts, ...own, closed }, 200);
  });

  app.openapi(submit, async (c) => {
    const { course, claims } = await identifyStudent(c);
    const question = await getQuestion(course, c.req.valid("param").id);
    requireAccess(question, claims);
    const { answer, ifAttempt } = c.req.valid("json");
    if (ifAttempt !== undefined && !claims) throw fieldProblem("ifAttempt", "It needs the student's token.");
    const key = c.req.valid("header")["idempotency-key"];
    const retryKey = key && (await hashOf([claims?.sub, key]));
    const stored = await submitAttempt(course.db, grader, c.env, question, {
      answer,
      student: claims?.sub,
      studentName: claims?.studentName,
      retryKey,
      ifAttempt,
      isDeferred: Boolean(c.env.REGRADE_QUEUE) && c.req.valid("header").prefer?.includes("respond-async"),
    });
    return c.json(toResult(stored, question.settings), 200);
  });

  app.openapi(result, async (c) => {
    const { course, claims } = await identifyStudent(c);
    const { id } = c.req.valid("param");
    const row = (await findAnswers(course, [id])).get(id);
    // An imported answer without a student is nobody's own.
    if (!row || (row.student === null && row.row_id !== null)) throw new NotFoundError("answer", id);
    const question = await getQuestion(course, idIn(row.question_id));
    if (row.student !== null) {
      requireTokenFor(question, claims);
      if (claims?.sub !== row.student) throw new NotFoundError("answer", id);
    }
    return c.json(toResult(row, question.settings), 200);
  });
}

async function findOwnAnswer(
  course: Course,
  { key }: StoredQuestion,
  claims: TokenClaims | undefined,
  answerId: string | undefined,
): Promise<AnswerRow | null> {
  if (claims) return findLastAttempt(course.db, key, claims.sub);
  const row = answerId === undefined ? undefined : (await findAnswers(course, [answerId])).get(answerId);
  return row?.question_id === key && row.student === null && row.row_id === null ? row : null;
}
