import { createRoute } from "@hono/zod-openapi";
import * as z from "zod";
import { PAGE_QUERY, pageOf } from "../../shared/api/fields.ts";
import { Link, LinksRequest, Sitting, SittingRequest } from "../../shared/api/links.ts";
import type { App } from "../bindings.ts";
import { tokenSecretOf } from "../http/api-key.ts";
import { limitAddress } from "../http/rate-limits.ts";
import { courseOf, DELETED, databaseOf, jsonBody, params, replies, STUDENT, TEACHER } from "../http/route-parts.ts";
import { openLink } from "../services/sittings.ts";
import { NotFoundError } from "../storage/errors.ts";
import { addLinks, deleteLink, listLinks } from "../storage/links.ts";
import { getQuiz } from "../storage/questions.ts";

const path = "/v1/quizzes/{id}/links";

const add = createRoute({
  ...TEACHER,
  method: "post",
  path,
  operationId: "createLinks",
  summary: "Make the class's link to the quiz page, or one for each student",
  description: "Whoever has a link keeps it.",
  request: { params, body: jsonBody(LinksRequest) },
  responses: replies("The links.", z.object({ items: z.array(Link) })),
});

const list = createRoute({
  ...TEACHER,
  method: "get",
  path,
  operationId: "listLinks",
  summary: "List a quiz's links",
  request: { params, query: z.strictObject(PAGE_QUERY) },
  responses: replies("A page of links: the class's, then by student.", pageOf(Link)),
});

const revoke = createRoute({
  ...TEACHER,
  method: "delete",
  path: "/v1/links/{id}",
  operationId: "revokeLink",
  summary: "Revoke a link, by its secret",
  description: "The answers stay. A page that is open keeps its token, for eight hours at most.",
  request: { params },
  responses: DELETED,
});

const sit = createRoute({
  ...STUDENT,
  security: [],
  method: "post",
  path: "/v1/sittings",
  operationId: "openLink",
  summary: "Exchange a link for the quiz's questions and the student's token",
  request: { body: jsonBody(SittingRequest) },
  responses: replies("The quiz.", Sitting),
});

export function addLinkRoutes(app: App): void {
  app.openapi(add, async (c) => {
    const [course, quiz] = [courseOf(c), c.req.valid("param").id];
    await getQuiz(course, quiz);
    return c.json({ items: await addLinks(course, quiz, c.req.valid("json")) }, 200);
  });

  app.openapi(list, async (c) => {
    const [course, quiz] = [courseOf(c), c.req.valid("param").id];
    await getQuiz(course, quiz);
    return c.json(await listLinks(course, quiz, c.req.valid("query")), 200);
  });

  app.openapi(revoke, async (c) => {
    const { id } = c.req.valid("param");
    if (!(await deleteLink(courseOf(c), id))) throw new NotFoundError("link", id);
    return c.body(null, 204);
  });

  app.openapi(sit, async (c) => {
    await limitAddress(c, "link");
    return c.json(await openLink(databaseOf(c), tokenSecretOf(c), c.req.valid("json")), 200);
  });
}
