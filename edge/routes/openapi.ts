import type { App } from "../bindings.ts";

const PATH = "/openapi.json";

export function addOpenApiRoute(app: App): void {
  app.openAPIRegistry.registerComponent("securitySchemes", "apiKey", {
    type: "http",
    scheme: "bearer",
    description:
      "The secret `EARTHMARK_API_KEY`, or a course's key. A marker's opens the routes whose `x-right` is `mark`. None may reach a student's browser.",
  });
  app.openAPIRegistry.registerComponent("securitySchemes", "studentToken", {
    type: "http",
    scheme: "bearer",
    bearerFormat: "JWT",
    description:
      "HS256 with `EARTHMARK_TOKEN_SECRET`. Claims: `sub`, `exp`, `quiz` or `questions`, and perhaps `course` and `studentName`.",
  });

  const info = { title: "Earthmark", version: "1", description: "Grades short free-text answers." };
  let document: object | undefined;
  app.get(PATH, (c) => {
    document ??= app.getOpenAPI31Document({ openapi: "3.1.0", info });
    // The app may be mounted below a path of another.
    const url = c.req.path.slice(0, -PATH.length) || "/";
    return c.json({ ...document, servers: [{ url }] }, 200, { "Access-Control-Allow-Origin": "*" });
  });
}
