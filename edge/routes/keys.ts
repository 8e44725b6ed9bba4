import { createRoute } from "@hono/zod-openapi";
import * as z from "zod";
import { PAGE_QUERY, pageOf } from "../../shared/api/fields.ts";
import { Caller, CourseKey, KeyRequest, NewKey } from "../../shared/api/keys.ts";
import type { App } from "../bindings.ts";
import { fieldProblem } from "../http/problems.ts";
import { ADMITTER, DELETED, databaseOf, jsonBody, MARKER, params, replies } from "../http/route-parts.ts";
import { NotFoundError } from "../storage/errors.ts";
import { addKey, deleteKey, listKeys } from "../storage/keys.ts";

const caller = createRoute({
  ...MARKER,
  method: "get",
  path: "/v1/me",
  operationId: "getCaller",
  summary: "Tell whose key this is",
  responses: replies("Its course, role and name.", Caller),
});

const add = createRoute({
  ...ADMITTER,
  method: "post",
  path: "/v1/keys",
  operationId: "createKey",
  summary: "Make a key for a course: the owner for any, a teacher for their own",
  request: { body: jsonBody(KeyRequest) },
  responses: replies("The key.", NewKey),
});

const list = createRoute({
  ...ADMITTER,
  method: "get",
  path: "/v1/keys",
  operationId: "listKeys",
  summary: "List the course's keys, or for the owner every course's",
  request: { query: z.strictObject(PAGE_QUERY) },
  responses: replies("A page of keys, without their secrets.", pageOf(CourseKey)),
});

const revoke = createRoute({
  ...ADMITTER,
  method: "delete",
  path: "/v1/keys/{id}",
  operationId: "revokeKey",
  summary: "Revoke a key",
  request: { params },
  responses: DELETED,
});

export function addKeyRoutes(app: App): void {
  app.openapi(caller, (c) => c.json(c.var.caller, 200));

  app.openapi(add, async (c) => {
    const [{ role, course }, fields] = [c.var.caller, c.req.valid("json")];
    if (role !== "owner" && fields.course !== course)
      throw fieldProblem("course", `This key makes keys only for its own course, ${JSON.stringify(course)}.`, 403);
    return c.json(await addKey(databaseOf(c), fields), 200);
  });

  app.openapi(list, async (c) => c.json(await listKeys(databaseOf(c), c.var.caller, c.req.valid("query")), 200));

  app.openapi(revoke, async (c) => {
    const { id } = c.req.valid("param");
    if (!(await deleteKey(databaseOf(c), c.var.caller, id))) throw new NotFoundError("key", id);
    return c.body(null, 204);
  });
}
