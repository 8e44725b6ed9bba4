import { createRoute } from "@hono/zod-openapi";
import * as z from "zod";
import { ExportQuery } from "../../shared/api/answers.ts";
import type { App } from "../bindings.ts";
import { courseOf, MARKER, PROBLEMS } from "../http/route-parts.ts";
import { openAnswerTable } from "../services/export-answers.ts";

const exportAnswers = createRoute({
  ...MARKER,
  method: "get",
  path: "/v1/export",
  operationId: "exportAnswers",
  summary: "Export a question, a quiz or everything as an answer table",
  request: { query: ExportQuery },
  responses: {
    200: {
      description:
        "One row for each answer, oldest first. It is whole if it has as many as the header `Earthmark-Rows` says.",
      content: { "text/csv": { schema: z.string() } },
    },
    ...PROBLEMS,
  },
});

export function addExportRoute(app: App): void {
  app.openapi(exportAnswers, async (c) => {
    const { rows, pieces } = await openAnswerTable(courseOf(c), c.req.valid("query"));
    const encoder = new TextEncoder();
    const body = new ReadableStream<Uint8Array>({
      async pull(controller) {
        const { done, value } = await pieces.next();
        if (done) controller.close();
        else controller.enqueue(encoder.encode(value));
      },
    });
    return c.body(body, 200, {
      "Content-Type": "text/csv; charset=utf-8",
      "Earthmark-Rows": String(rows),
      "Content-Disposition": 'attachment; filename="answers.csv"',
    });
  });
}
