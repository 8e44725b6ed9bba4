import { createRoute } from "@hono/zod-openapi";
import * as z from "zod";
import { PAGE_QUERY, pageOf } from "../../shared/api/fields.ts";
import { Changes, ChangesQuery, GradebookQuery, Total } from "../../shared/api/gradebook.ts";
import type { App } from "../bindings.ts";
import { courseOf, MARKER, PROBLEMS, params, replies } from "../http/route-parts.ts";
import { gradebookFile } from "../services/gradebook-file.ts";
import { listTotals } from "../services/totals.ts";
import { listChanges } from "../storage/changes.ts";

const totals = createRoute({
  ...MARKER,
  method: "get",
  path: "/v1/quizzes/{id}/totals",
  operationId: "listTotals",
  summary: "List each student's total for a quiz",
  description: "The last attempt at each question counts.",
  request: { params, query: z.strictObject(PAGE_QUERY) },
  responses: replies("A page of totals, by student.", pageOf(Total)),
});

const gradebook = createRoute({
  ...MARKER,
  method: "get",
  path: "/v1/quizzes/{id}/gradebook",
  operationId: "getGradebook",
  summary: "Get a quiz's totals as the file that Moodle or Canvas imports",
  request: { params, query: GradebookQuery },
  responses: {
    200: {
      description: "One row for each student. The header `Earthmark-Left-Out` counts those who await review.",
      content: { "text/csv": { schema: z.string() } },
    },
    ...PROBLEMS,
  },
});

const changes = createRoute({
  ...MARKER,
  method: "get",
  path: "/v1/changes",
  operationId: "listChanges",
  summary: "List the results that are new or changed since a cursor",
  request: { query: ChangesQuery },
  responses: replies("Each such answer once, as it stands now.", Changes),
});

export function addGradebookRoutes(app: App): void {
  app.openapi(totals, async (c) =>
    c.json(await listTotals(courseOf(c), c.req.valid("param").id, c.req.valid("query")), 200),
  );

  app.openapi(gradebook, async (c) => {
    const { csv, leftOut } = await gradebookFile(courseOf(c), c.req.valid("param").id, c.req.valid("query"));
    return c.body(csv, 200, {
      "Content-Type": "text/csv; charset=utf-8",
      "Earthmark-Left-Out": String(leftOut),
      "Content-Disposition": 'attachment; filename="gradebook.csv"',
    });
  });

  app.openapi(changes, async (c) => c.json(await listChanges(courseOf(c), c.req.valid("query")), 200));
}
